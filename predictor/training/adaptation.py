"""Adaptation: a general model and a domain's text become one model that knows both."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.files.catalogues import Entry
from predictor.files.text_io import FilePath
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.arrays.unpacked_model import require_plain_back_off
from predictor.lm.estimation.counting import NgramCounter
from predictor.lm.estimation.pipeline import Trainer
from predictor.lm.model import LanguageModel
from predictor.lm.transforms.blending import blend, held_out_probabilities
from predictor.lm.transforms.case_merging import blend_casing
from predictor.lm.transforms.interpolation import fit_mixture_weights
from predictor.lm.vocabulary import EOS, SPECIALS
from predictor.queries.opening import catalogue_of, general_model, is_for_search, language_model
from predictor.spelling.channel.rules import Channel
from predictor.spelling.speller import Speller
from predictor.text.arguments import each_text
from predictor.text.tokens import tokenize
from predictor.training.lexicon_extension import extend_lexicon
from predictor.training.log_privacy import MIN_QUERY_COUNT, frequent, harmless_queries
from predictor.training.search_index import SearchData, answered, with_search_index
from predictor.training.text_typos import typos_in

Lines = Mapping[str, int]  # each distinct line, and how many times it counts

FOLDS, ENOUGH_TOKENS = 10, 5_000
PRIOR_TOKENS = 5  # made-up tokens that only one model explains keep its weight off 0 and 1
# Held-out domain text cannot show that people write other things too. With more than half of the
# weight, a narrow domain makes the corrector damage general text.
MAX_WEIGHT = 0.5


def adapt(
    base: LanguageModel,
    text: Iterable[str],
    *,
    catalogue: bool = False,
    log: Lines | None = None,
    min_query_count: int = MIN_QUERY_COUNT,
    trusted: Iterable[str] | None = None,
    weight: float | None = None,
    held_out: Iterable[str] | None = None,
) -> LanguageModel:
    """Adapt a general model to a domain. This is `train(base=)` for text that is in memory.

    Args:
        base: The general model.
        text: The domain's lines.
        catalogue: Whether to index the lines for search. A `log` implies it, unless there are
            `trusted` words. Either way, the base keeps its own catalogue.
        log: Search queries and their counts, as for `train(queries=)`. Rare and personal queries
            are dropped, and typos are corrected, before anything is learned.
        min_query_count: A query that was logged fewer times leaves no trace in the model.
        trusted: The only words that may be added to the base's. By default the words of the text
            and the log are added, less their typos. With no text, these serve as the text.
        weight: The domain's share, between 0 and 1. By default it is fitted.
        held_out: Lines to fit the weight to. By default it is fitted by cross-validation.

    >>> from predictor import train
    >>> base = train(counts={"coffee machine": 3})
    >>> "nespresso" in adapt(base, ["Nespresso coffee machine"]).vocabulary
    True
    """
    queries = frequent((log or {}).items(), min_query_count)
    lines = Counter(text if isinstance(text, Mapping) else each_text(text, "text"))
    words, vocabulary = None, None
    if trusted is not None:
        terms = Counter(trusted if isinstance(trusted, Mapping) else each_text(trusted, "trusted"))
        lines, words = lines or terms, _tokens(base, terms)
        vocabulary = words | {w for w in _tokens(base, [*lines, *queries]) if w in base.vocabulary}
    trainer = Trainer(
        tokenizer=base.tokenizer, vocabulary=vocabulary, language=base.internals.language
    )
    unseen = None if held_out is None else list(each_text(held_out, "held_out"))
    entries = [Entry((line,)) for line in lines]
    is_search = catalogue or (log is not None and trusted is None)
    search = SearchData(entries) if is_search else None
    adaptation = Adaptation(base, trainer, search, weight, unseen, trusted=words)
    return adaptation.model(lines or None, queries)


def without_base(
    model: LanguageModel, search: SearchData, log: Lines, language: str
) -> LanguageModel:
    """Add its catalogue to a model that has no base. It leans on a language's model instead."""
    general = language_model(language)
    speller = Speller.of(general)
    typos = typos_in(model, speller, blatant=False) if _has_lexicon(model) else set()
    counts, queries = search.counted(general, model.vocabulary[EOS + 1 :], typos), {}
    counts.language = language
    if log:
        catalogue = counts.catalogue({})
        harmless, new_words = harmless_queries(log, search.lines(), speller, catalogue)
        queries = answered(harmless, catalogue)
        for word in sorted(new_words):
            counts.add_words([word])
    return with_search_index(model, None, counts, queries)


@dataclass(frozen=True)
class Adaptation:
    """How to adapt a base model. Both `adapt` and `train` end in the method `model`."""

    base: LanguageModel
    trainer: Trainer  # makes the domain's own model
    search: SearchData | None = None  # the text as a catalogue, if it is one
    weight: float | None = None  # the domain's share, or None to fit it
    held_out: Sequence[str] | None = None  # lines to fit the weight to
    channel: Channel | None = None  # an error model to use in place of the base's
    saved_counts: Sequence[FilePath] = ()  # files of counts that belong to the domain's text
    trusted: set[str] | None = None  # the words for the lexicon; by default the text's, less typos

    def model(self, text: Lines | None, log: Lines) -> LanguageModel:
        """The base, adapted to a domain's text and to the frequent queries of its log."""
        require_plain_back_off(self.base, "be adapted")
        if self.weight is not None and not 0 < self.weight < 1:
            raise InputError(f"the domain's weight must be above 0 and below 1, not {self.weight}")
        if self.base.internals.mixture:
            warnings.warn(
                "only the n-grams of the base are adapted; enrich the result", stacklevel=1
            )
        # 1. Mix in the text, less its typos. The result is a draft that knows its words.
        speller = Speller.of(general_model(self.base)) if _has_lexicon(self.base) else None
        draft, written, trusted, typos = self.base, Counter(text), set[str](), set[str]()
        if text is not None or not (log or (self.search and self.search.rules is not None)):
            domain = self._domain_model(written)
            if self.trusted is None and speller:
                typos = typos_in(domain, speller)
                domain = self._without(typos, domain, written)
            trusted = set(domain.vocabulary) if self.trusted is None else self.trusted
            weight = self.weight or self._fitted_weight(domain, written)
            draft = _merged(self.base, domain, weight, trusted, written, self.channel)
        # 2. Count the catalogue's entries and phrases. Unless the text is one, they are the base's.
        counts = None
        if self.search:
            counts = self.search.counted(self.base, trusted, typos)
        elif is_for_search(self.base):
            counts = SearchData().counted(self.base, (), ())
        # 3. Take the secrets and the typos out of the log, with the catalogue's help.
        model, queries, new_words, catalogue = draft, Counter[str](), set[str](), None
        if log:
            public = self.search.lines() if self.search else written
            catalogue = counts.catalogue({}) if counts else catalogue_of(draft)
            speller = speller or Speller.of(draft)
            queries, new_words = harmless_queries(log, public, speller, catalogue)
        # A query that no entry answers may be private, so it teaches only its new words, singly.
        offered, learned = answered(queries, catalogue if counts else None), Counter[str]()
        for query, times in queries.items():
            words = (token.key for token in tokenize(query) if token.key in new_words)
            learned.update(dict.fromkeys([query] if query in offered else words, times))
        # 4. Mix in the text and the queries. At their full counts these would drown the text.
        if learned:
            lines = written + Counter({line: n.bit_length() for line, n in learned.items()})
            domain = self._without(typos, self._domain_model(lines), lines)
            weight = self.weight or self._fitted_weight(domain, lines)
            model = _merged(self.base, domain, weight, trusted | new_words, written, self.channel)
        # 5. Index the catalogue, and the queries with their full counts.
        return with_search_index(model, self.base, counts, offered)

    def _domain_model(self, lines: Lines) -> LanguageModel:
        model = self.trainer.train(self.saved_counts, lines)
        return LanguageModel(model.pack(budget=self.trainer.budget))

    def _without(self, typos: Set[str], domain: LanguageModel, lines: Lines) -> LanguageModel:
        """The domain's model, trained again with its typos read as unknown words if it has any."""
        if not typos:
            return domain
        words = set(domain.vocabulary[len(SPECIALS) :]) - typos
        return replace(self, trainer=replace(self.trainer, vocabulary=words))._domain_model(lines)

    def _fitted_weight(self, domain: LanguageModel, lines: Lines) -> float:
        """The domain's weight by EM, on the held-out lines or else by cross-validation."""
        rows = [np.tile(np.eye(2), (PRIOR_TOKENS, 1))]
        if self.held_out is None:
            rows += self._cross_validated(lines)
        else:
            rows.append(held_out_probabilities(self.base, domain, self.held_out))
        return min(float(fit_mixture_weights(np.concatenate(rows))[1]), MAX_WEIGHT)

    def _cross_validated(self, lines: Lines) -> Iterator[Array]:
        """`held_out_probabilities` for one fold after another, until there are enough tokens."""
        shuffled = sorted(line for line in lines if line.strip())
        Random(0).shuffle(shuffled)
        tokens = 0
        for fold in range(min(FOLDS, len(shuffled)) if len(shuffled) > 1 else 0):
            unseen, seen = shuffled[fold::FOLDS][:ENOUGH_TOKENS], dict(lines)
            for line in unseen:
                del seen[line]
            try:
                rows = held_out_probabilities(self.base, self._domain_model(seen), unseen)
            except InputError:  # the fold held all the words
                continue
            yield rows
            if (tokens := tokens + len(rows)) >= ENOUGH_TOKENS:
                return


def _merged(
    base: LanguageModel,
    domain: LanguageModel,
    weight: float,
    trusted: Iterable[str],
    written: Lines,
    channel: Channel | None = None,
) -> LanguageModel:
    """One model of both, with `trusted` words in its lexicon and the capitals of `written`."""
    require_plain_back_off(domain, "be mixed with a base")
    model = blend(base, domain, weight)
    if base.internals.casing:
        model.sections.update(blend_casing(base, model.words, written))
    if channel or _has_lexicon(base):
        model.add(*extend_lexicon(Speller.of(base), model.words, model.frequencies, trusted))
    if channel:
        model.add(*channel.parts())
    return LanguageModel(model.pack(base.info()["quantized"]))


def _has_lexicon(model: LanguageModel) -> bool:
    """A model of ready tokens has none, unless one was stored with it."""
    return not model.internals.verbatim or "spelling" in model.internals.archive.header


def _tokens(base: LanguageModel, lines: Iterable[str]) -> set[str]:
    """The distinct tokens of some lines, cut as the base model cuts text."""
    counter = NgramCounter(1, base.tokenizer, Budget(), base.internals.language)
    counter.add_text(["\n".join(lines)])
    return set(counter.frequencies()).difference(SPECIALS)
