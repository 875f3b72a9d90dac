"""Mix several models into one back-off model, with weights fitted by EM."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from predictor.array_types import Array
from predictor.lm.arrays.disk_arrays import Budget, spans
from predictor.lm.arrays.from_ngram_lists import Listed, arrange
from predictor.lm.arrays.levels import exp10, log10, rows_of, suffix_links
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.model import LanguageModel
from predictor.lm.transforms.pruning import normalised
from predictor.lm.vocabulary import ANY_CODE, ANY_NUMBER, UNK, in_id_order
from predictor.lm.wordtable import WordTable, table_of
from predictor.threads import in_threads


def fit_mixture_weights(probabilities: Array, rounds: int = 100) -> Array:
    """The weights of the columns under which the rows are likeliest.

    Each round of EM sets a weight to the mean share that its part has in explaining a row.
    """
    probabilities = probabilities[probabilities.sum(axis=1) > 0]
    weights = np.full(probabilities.shape[1], 1 / probabilities.shape[1])
    for _ in range(rounds if len(probabilities) else 0):
        weights *= (1 / (probabilities @ weights)) @ probabilities / len(probabilities)
    return weights


def interpolate(
    union: UnpackedModel, parts: Sequence[LanguageModel], weights: Array
) -> UnpackedModel:
    """P(w | h) = sum of weight(i) P_i(w | h) for each n-gram of `union`, and new back-offs.

    The parts have the vocabulary of `union`, and it lists all of their n-grams.
    """

    def mix(rows: Array) -> Array:
        scores = (exp10(part.internals.trie.score_rows(rows)) for part in parts)
        return log10(np.array(sum(map(np.multiply, weights, scores))))

    logprobs = []
    for rows in rows_of(union.levels):
        batches = (rows[span] for span in spans(len(rows), 1 << 18))
        logprobs.append(np.concatenate([np.zeros(0, np.float32), *in_threads(mix, batches)]))
    shares = [part.frequencies / part.frequencies.sum(dtype=np.float64) for part in parts]
    return replace(
        union,
        frequencies=weights @ shares * union.frequencies.sum(dtype=np.float64),
        weights=normalised(union.levels, logprobs, suffix_links(union.levels, Budget())),
    )


# After a word that the domain lacks, the text is probably not of the domain. There, and in the
# unigrams that such contexts back off to, the domain has only this much of its weight.
ELSEWHERE = 0.1
_MIN_SPARE = 1e-4


def ids_in(words: WordTable, model: LanguageModel) -> Array:
    """The id among `words` of each of a model's words."""
    return np.fromiter(map(words.get, model.vocabulary), np.uint32, len(model.vocabulary))


def held_out_probabilities(
    base: LanguageModel, domain: LanguageModel, lines: Iterable[str]
) -> Array:
    """For each token after a word of the domain, a row with what the two parts give it."""
    rows = []
    for line in lines:
        is_mixed = True
        for general, own in zip(base.token_scores(line), domain.token_scores(line), strict=True):
            if is_mixed:
                is_general = general.known or not own.known
                rows.append((10**general.logprob * is_general, 10**own.logprob * own.known))
            is_mixed = own.known
    return np.array(rows).reshape(-1, 2)


def blend(base: LanguageModel, domain: LanguageModel, weight: float) -> UnpackedModel:
    """P(w | h) = (1 - weight) P_base(w | h) + weight P_domain(w | h) for the n-grams of both.

    A part gives zero to a word that it lacks. Back-off weights make each context sum to one.
    """
    words = table_of(in_id_order([*base.vocabulary, *domain.vocabulary]))
    general, own = _Part(base, words), _Part(domain, words)
    own.knows[UNK] = False  # a small text's rate of new words says nothing about the blend's
    arranged = _union([general, own], len(words))
    levels, logprobs = [listed.level for listed in arranged], []
    for listed, rows in zip(arranged, rows_of(levels), strict=True):
        contexts = listed.contexts
        share = weight * np.where(own.knows[rows[:, -2:-1]].any(axis=1), 1, ELSEWHERE)
        mixed = (1 - share) * general.probabilities(rows) + share * own.probabilities(rows)
        totals = np.bincount(contexts, mixed)
        if rows.shape[1] > 1:
            # Rounded probabilities may add up to one, which would rule out every other word.
            totals = np.maximum(totals / (1 - _MIN_SPARE), 1)
        logprobs.append(log10(mixed / totals.take(contexts)))
    shares = (1 - weight) * general.shares() + weight * own.shares()
    uses = base.frequencies.sum(dtype=np.float64) + domain.frequencies.sum(dtype=np.float64)
    return UnpackedModel(
        words,
        shares * uses,
        levels,
        normalised(levels, logprobs, [listed.suffixes for listed in arranged]),
        _header(base, domain, weight),
    )


class _Part:
    """A model, asked in the ids of a larger vocabulary."""

    def __init__(self, model: LanguageModel, words: WordTable) -> None:
        self.model, self.outer = model, ids_in(words, model)
        self.knows = np.zeros(len(words), bool)
        self.knows[self.outer] = True
        self.inner = np.full(len(words), UNK, np.uint32)
        self.inner[self.outer] = np.arange(len(self.outer))
        stand_ins = set(map(model.vocabulary.id, (ANY_NUMBER, ANY_CODE))) - {UNK}
        for lacking in np.flatnonzero(~self.knows).tolist() if stand_ins else []:
            read_as = stand_ins.intersection(
                model.internals.scorer.ids(model.internals.scan(words.word(lacking)))
            )
            self.inner[lacking] = min(read_as, default=UNK)

    def rows(self) -> list[Array]:
        return [self.outer.take(rows) for rows in rows_of(UnpackedModel.of(self.model).levels)]

    def probabilities(self, rows: Array) -> Array:
        """P(last word | the others) for each row."""

        def score(span: slice) -> Array:
            known = self.knows.take(rows[span, -1])
            found = np.zeros(len(known))
            found[known] = exp10(
                self.model.internals.trie.score_rows(self.inner.take(rows[span][known]))
            )
            return found

        return np.concatenate([np.zeros(0), *in_threads(score, spans(len(rows), 1 << 18))])

    def shares(self) -> Array:
        shares = np.bincount(self.outer, self.model.frequencies, len(self.knows)) * self.knows
        return np.asarray(shares / shares.sum())


def _union(parts: Sequence[_Part], size: int) -> list[Listed]:
    listed = [part.rows() for part in parts]
    orders = range(1, max(map(len, listed)))
    return arrange(
        size, [np.concatenate([rows[at] for rows in listed if at < len(rows)]) for at in orders]
    )


def _header(base: LanguageModel, domain: LanguageModel, weight: float) -> dict[str, object]:
    general, own = (model.internals.archive.header["provenance"] for model in (base, domain))
    sizes = {name: general.get(name, 0) + own[name] for name in ("tokens", "sentences")}
    return {
        "tokenizer": base.tokenizer,
        "smoothing": base.smoothing,
        "provenance": {**general, **sizes, "domain_tokens": own["tokens"], "domain_weight": weight},
    }
