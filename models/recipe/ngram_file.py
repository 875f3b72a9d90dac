"""The n-gram file: choose the words, weight the sources for what people type, mix, prune."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np

from models.recipe.wordlists import WordLists
from predictor.array_types import Array
from predictor.files.text_io import list_files, read_text
from predictor.lm.arrays.from_ngram_lists import arrange
from predictor.lm.arrays.levels import rows_of
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.estimation.counting import NgramCounter, split_orders
from predictor.lm.estimation.pipeline import budget_for, smooth
from predictor.lm.estimation.truecasing import learn_casing
from predictor.lm.model import LanguageModel
from predictor.lm.transforms.interpolation import fit_mixture_weights, interpolate
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER
from predictor.text.scanner import scan
from predictor.text.token_fields import CAPITALS
from predictor.text.tokens import tokenize

ORDER = 4
HELD_OUT = 0.012  # the end of each source is kept back, to fit the corrector on
TIERS = (0.15, 0.35, 0.6)  # where the sources, best first, are cut into groups
MIN_COUNT = {"word": 4, "punctuation": 20, "code": 30, "number": 300}
UNCASED = ("clinc150", "natural-questions", "query-wellformedness", "chitchat")

log = logging.getLogger(__name__).info
budget = budget_for(None)


@dataclass
class Source:
    name: str
    text: str
    held_out: str


def read_sources(corpus: Path) -> list[Source]:
    sources = []
    for path in map(Path, list_files(corpus)):
        if path.name != "SOURCES.tsv":
            text = read_text(path)
            cut = text.rfind("\n", 0, int(len(text) * (1 - HELD_OUT))) + 1 or len(text)
            sources.append(Source(path.name.partition(".")[0], text[:cut], text[cut:]))
    return sources


def mixed_model(
    sources: Sequence[Source], typed: list[str], pairs: Iterable[tuple[str, str]], lists: WordLists
) -> UnpackedModel:
    """The unpruned mixture of a model of everything and one of each tier of sources."""
    everything = count_sources(sources, ORDER)
    vocabulary = choose_words(everything.frequencies(), pairs, lists)
    log("%d words", len(vocabulary))
    union = smooth(everything.finish(vocabulary=vocabulary), "kneser-ney", budget)
    parts = [LanguageModel(union.pack(budget=budget))]
    parts += [_train(tier, ORDER, vocabulary) for tier in _tiers(sources, typed, vocabulary)]
    weights = fit_mixture_weights(_probabilities(parts, typed))
    log("weights %s", weights.round(3))
    tables = interpolate(union, parts, weights)
    tables.frequencies[union.frequencies == 0] = 0
    tables.sections = _casing([s for s in sources if s.name not in UNCASED], vocabulary, lists)
    tables.header["provenance"]["licence"] = "CC BY-SA 4.0"
    return tables


def with_typed_text(general: LanguageModel, typed: list[str]) -> UnpackedModel:
    """Mix in a model of the typed text itself: the corpus has no e-mail and no reviews.

    The corrector is fitted on the general model, to which that text is as new as a user's is.
    """
    vocabulary = set(general.vocabulary)

    def model_of(lines: list[str]) -> LanguageModel:
        return _train([Source("typed", "\n".join(lines), "")], ORDER, vocabulary)

    is_held = [number // 100 % 5 == 0 for number in range(len(typed))]
    trial = model_of([line for line, held in zip(typed, is_held, strict=True) if not held])
    weights = fit_mixture_weights(_probabilities([general, trial], list(compress(typed, is_held))))
    log("weights %s", weights.round(3))
    parts = [general, model_of(typed)]
    tables, other = map(UnpackedModel.of, parts)
    orders = zip(rows_of(tables.levels), rows_of(other.levels), strict=True)
    rows = [np.concatenate(both) for both in orders]
    tables.levels = [each.level for each in arrange(len(vocabulary), rows[1:])]
    return replace(interpolate(tables, parts, weights), frequencies=general.frequencies)


def choose_words(
    counts: dict[str, int], pairs: Iterable[tuple[str, str]], lists: WordLists
) -> set[str]:
    """Dictionary words and frequent tokens, less the known misspellings of far commoner words."""
    words = {word for word in lists.size if lists.is_listed(word, 60) and not word.endswith("'s")}
    for token, count in counts.items():
        if count >= min(MIN_COUNT.values()):
            if count >= MIN_COUNT[tokenize(token + " .")[0].kind]:
                words.add(token)
        elif count and lists.is_listed(token, 70) and not token.endswith("'s"):
            words.add(token)
    contractions = [word for word in lists.size if "'" in word and lists.is_listed(word, 50)]
    for typo, meant in [*pairs, *((word.replace("'", ""), word) for word in contractions)]:
        is_rare = counts.get(meant, 0) > 30 * counts.get(typo, 0)
        if is_rare and not lists.is_listed(typo, 70) and (len(typo) > 3 or "'" in meant):
            words.discard(typo)
    return words | {ANY_NUMBER, ANY_CODE}


def _tiers(sources: Sequence[Source], typed: list[str], vocabulary: set[str]) -> list[list[Source]]:
    """Groups of sources, by how well an equal sample of each predicts typed text."""

    def perplexity(source: Source) -> float:
        lines = source.text.split("\n")
        sample = "\n".join(lines[:: max(len(source.text) // 300_000, 1)])[:300_000]
        return _train([Source(source.name, sample, "")], 3, vocabulary).perplexity(typed)

    ranked = sorted(sources, key=perplexity)
    sizes = np.cumsum([len(source.text) for source in ranked])
    tier = np.searchsorted(TIERS, sizes / sizes[-1])
    groups = [[ranked[at] for at in np.flatnonzero(tier == each)] for each in np.unique(tier)]
    for group in groups:
        log("tier: %s", " ".join(source.name for source in group))
    return groups


def count_sources(sources: Iterable[Source], order: int) -> NgramCounter:
    counter = NgramCounter(order, "default", budget)
    counter.add_text(source.text for source in sources)
    return counter


def _train(sources: Iterable[Source], order: int, vocabulary: set[str]) -> LanguageModel:
    tables = smooth(
        count_sources(sources, order).finish(vocabulary=vocabulary), "kneser-ney", budget
    )
    return LanguageModel(tables.pack(budget=budget))


def _probabilities(parts: Sequence[LanguageModel], lines: list[str]) -> Array:
    scores = [[s.logprob for line in lines for s in part.token_scores(line)] for part in parts]
    return 10 ** np.array(scores).T


def _casing(sources: Sequence[Source], vocabulary: set[str], lists: WordLists) -> dict[str, Array]:
    counts = count_sources(sources, 2).finish(vocabulary=vocabulary)
    sections = learn_casing(counts, *split_orders(counts, budget), min_count=6)
    for rare in np.flatnonzero(counts.frequencies < 4).tolist():
        if written := lists.written.get(counts.words.word(rare)):
            pattern = scan(written).rows[0, CAPITALS]
            sections["casing.usual"][rare] = pattern
            sections["casing.capitalised"][rare] = 255 * bool(pattern)
    return sections
