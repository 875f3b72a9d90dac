"""The n-gram file: choose the words, weight the sources for what people type, mix, prune."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from models.recipe.corpus import Source, budget, count_sources
from models.recipe.jargon import Jargon
from models.recipe.labelled import Labelled, Misspellings
from models.recipe.wordlists import WordLists
from predictor.array_types import Array
from predictor.lm.arrays.from_ngram_lists import arrange
from predictor.lm.arrays.levels import rows_of
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.encoded_texts import Texts
from predictor.lm.estimation.counting import split_orders
from predictor.lm.estimation.pipeline import smooth
from predictor.lm.estimation.truecasing import learn_casing
from predictor.lm.model import LanguageModel
from predictor.lm.scorer import logprobs_along
from predictor.lm.transforms.interpolation import Weigher, fit_mixture_weights, interpolate
from predictor.lm.transforms.pruning import fit_size
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER, BOS, SPECIALS
from predictor.text.scanner import scan
from predictor.text.token_fields import CAPITALS
from predictor.text.tokens import tokenize

ORDER = 4
TIERS = (0.15, 0.35, 0.6)  # where the sources, best first, are cut into groups
MIN_COUNT = {"word": 4, "punctuation": 20, "code": 30, "number": 300}
TECHNICAL_SHARE = 0.06  # of what people type, before any of its words are seen
UNCASED = ("clinc150", "natural-questions", "query-wellformedness", "chitchat")
MAIL = "model-written-mail"  # the only source with the greetings and sign-offs of letters
GENERAL_BYTES, BUNDLED_BYTES = 44_500_000, 43_950_000

log = logging.getLogger(__name__).info


class Ngrams(NamedTuple):
    """Two models with one vocabulary. The corrector is fitted with the general one, to which the
    labelled text is as new as a user's is.
    """

    general: LanguageModel
    bundled: LanguageModel  # it has seen the labelled web text too


def build_ngrams(
    sources: Sequence[Source],
    web: Sequence[Labelled],
    code: Sequence[Labelled],
    misspellings: Misspellings,
    lists: WordLists,
    jargon: Jargon,
) -> Ngrams:
    typed, comments = [row.clean for row in web], [row.clean for row in code[::4]]
    mixed = mixed_model(sources, typed, comments, misspellings, lists, jargon)
    general = LanguageModel(fit_size(mixed, True, GENERAL_BYTES))
    del mixed
    bundled = fit_size(with_typed_text(general, sources, typed), True, BUNDLED_BYTES)
    return Ngrams(general, LanguageModel(bundled))


def general_model(ngrams: Ngrams) -> LanguageModel:
    return ngrams.general


def mixed_model(
    sources: Sequence[Source],
    typed: list[str],
    comments: list[str],
    misspellings: Misspellings,
    lists: WordLists,
    jargon: Jargon,
) -> UnpackedModel:
    """The unpruned mixture of a model of everything and one of each group of sources.

    Its weights are fitted to the `typed` text and to programmers' `comments`.
    """
    general = [source for source in sources if source.genre != "technical"]
    technical = [source for source in sources if source.genre == "technical"]
    everything = count_sources(sources, ORDER)
    counts, elsewhere = everything.frequencies(), count_sources(general, 1).frequencies()
    # A word of one project is of no use to the others, and is as often as not a typo.
    shared = {w: n if jargon.spread(w) > 1 else elsewhere.get(w, 0) for w, n in counts.items()}
    shared |= {w: max(n, MIN_COUNT["word"]) for w, n in counts.items() if jargon.in_dictionaries[w]}
    vocabulary = choose_words(shared, misspellings.typing + misspellings.prose, lists)
    log("%d words", len(vocabulary))
    union = smooth(everything.finish(vocabulary=vocabulary), "kneser-ney", budget)
    parts = [LanguageModel(union.pack(budget=budget))]
    groups = [*_tiers(general, typed, vocabulary), technical]
    parts += [_train(group, ORDER, vocabulary) for group in groups]
    weights = [fit_mixture_weights(_probabilities(parts, text)) for text in (typed, comments)]
    log("weights %s", np.round(weights, 3))
    tables = interpolate(
        union, parts, by_kind_of_text(weights, technical_odds(sources, vocabulary))
    )
    tables.frequencies[union.frequencies == 0] = 0
    tables.sections.update(
        _casing([s for s in sources if s.name not in UNCASED], vocabulary, lists)
    )
    tables.header["provenance"]["licence"] = "CC BY-SA 4.0"
    return tables


def technical_odds(sources: Sequence[Source], vocabulary: set[str]) -> Array:
    """For each word, ln P(it | technical text) / P(it | everyday text)."""
    counts = (
        count_sources([s for s in sources if s.genre == genre], 1).finish(vocabulary=vocabulary)
        for genre in ("technical", "everyday")
    )
    technical, everyday = (each.frequencies / each.frequencies.sum() + 2e-7 for each in counts)
    odds = np.log(technical / everyday)
    odds[: len(SPECIALS)] = 0
    return odds


def by_kind_of_text(weights: Sequence[Array], odds: Array) -> Weigher:
    """Bayesian interpolation: after a context, the weights for everyday and for technical text are
    mixed by how likely the context's words make each kind.
    """

    def weigh(contexts: Array) -> Array:
        ratio = TECHNICAL_SHARE / (1 - TECHNICAL_SHARE) * np.exp(odds.take(contexts).sum(axis=1))
        return np.outer(1 / (1 + ratio), weights[0]) + np.outer(ratio / (1 + ratio), weights[1])

    return weigh


def with_typed_text(
    general: LanguageModel, sources: Sequence[Source], typed: list[str]
) -> UnpackedModel:
    """Mix in a model of the typed text itself and of the mail.

    The corpus has no reviews, and so little mail that its formulas would be pruned away.
    """
    vocabulary, mail = set(general.vocabulary), [each for each in sources if each.name == MAIL]

    def model_of(lines: list[str]) -> LanguageModel:
        return _train([*mail, Source("typed", "\n".join(lines) + "\n")], ORDER, vocabulary)

    is_held = [number // 100 % 5 == 0 for number in range(len(typed))]
    trial = model_of([line for line, held in zip(typed, is_held, strict=True) if not held])
    weights = fit_mixture_weights(_probabilities([general, trial], list(compress(typed, is_held))))
    log("weights %s", weights.round(3))
    parts = [general, model_of(typed)]
    tables, other = map(UnpackedModel.of, parts)
    orders = zip(rows_of(tables.levels), rows_of(other.levels), strict=True)
    rows = [np.concatenate(both) for both in orders]
    tables.levels = [each.level for each in arrange(len(vocabulary), rows[1:])]
    weigh = by_kind_of_text([weights, np.array([1.0, 0.0])], technical_odds(sources, vocabulary))
    return replace(interpolate(tables, parts, weigh), frequencies=general.frequencies)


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
        return _train([Source(source.name, sample)], 3, vocabulary).perplexity(typed)

    ranked = sorted(sources, key=perplexity)
    sizes = np.cumsum([len(source.text) for source in ranked])
    tier = np.searchsorted(TIERS, sizes / sizes[-1])
    groups = [[ranked[at] for at in np.flatnonzero(tier == each)] for each in np.unique(tier)]
    for group in groups:
        log("tier: %s", " ".join(source.name for source in group))
    return groups


def _train(sources: Iterable[Source], order: int, vocabulary: set[str]) -> LanguageModel:
    tables = smooth(
        count_sources(sources, order).finish(vocabulary=vocabulary), "kneser-ney", budget
    )
    return LanguageModel(tables.pack(budget=budget))


def _probabilities(parts: Sequence[LanguageModel], lines: list[str]) -> Array:
    """A row for each token, with its probability by each model. They have one vocabulary."""
    ids = Texts.encode(parts[0].internals.scorer, lines).ids
    return (
        10 ** np.array([logprobs_along(part.internals.trie, ids) for part in parts]).T[ids != BOS]
    )


def _casing(sources: Sequence[Source], vocabulary: set[str], lists: WordLists) -> dict[str, Array]:
    """Programmers often write names in lower case, so they decide only for their own words."""
    general = [source for source in sources if source.genre != "technical"]
    outside, counts = (
        count_sources(s, 2).finish(vocabulary=vocabulary) for s in (general, sources)
    )
    sections, with_technical = (
        learn_casing(each, *split_orders(each, budget), min_count=6) for each in (outside, counts)
    )
    for name in ("casing.usual", "casing.capitalised"):
        sections[name] = np.where(outside.frequencies < 10, with_technical[name], sections[name])
    for rare in np.flatnonzero(counts.frequencies < 4).tolist():
        if written := lists.written.get(counts.words.word(rare)):
            pattern = scan(written).rows[0, CAPITALS]
            sections["casing.usual"][rare] = pattern
            sections["casing.capitalised"][rare] = 255 * bool(pattern)
    return sections
