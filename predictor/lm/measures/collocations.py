"""Words that go together."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from predictor.errors import InputError
from predictor.files.documents import read_documents
from predictor.files.text_io import Paths
from predictor.lm.encoded_texts import Texts
from predictor.lm.estimation.parameters import check_choice
from predictor.lm.estimation.pipeline import word_counter
from predictor.lm.measures.information import event_information, pmi
from predictor.lm.measures.pair_counts import Pairs, count_pairs
from predictor.text.characters import fold

RANKINGS = ("information", "pmi", "count")
WIDEST_WINDOW = 100  # tokens; few sentences are longer


@dataclass(frozen=True)
class Collocation:
    """`information` is the mutual information of the two words' presence. Both are in bits."""

    first: str
    second: str
    count: int
    pmi: float
    information: float


class Cooccurrences:
    """How often each word follows another within `window` tokens of one sentence.

    Punctuation takes up a place in the window, but is in no pair.
    """

    def __init__(
        self,
        paths: Paths,
        window: int = 1,
        *,
        tokenizer: str = "default",
        encoding: str | None = None,
    ) -> None:
        if not 1 <= window <= WIDEST_WINDOW:
            raise InputError(
                f"the window is at least 1, for adjacent words, and at most {WIDEST_WINDOW},"
                f" not {window}"
            )
        lines = list(read_documents(paths, "line", encoding))
        self._model = word_counter(lines, tokenizer)
        words = self._model.vocabulary
        is_word = np.array([word[0].isalnum() for word in words])
        pairs = count_pairs(Texts.encode(self._model.internals.scorer, lines).ids, window)
        kept = is_word[pairs.first] & is_word[pairs.second]
        self._pairs = first, second, counts = Pairs(*(column[kept] for column in pairs))
        self._as_first = np.bincount(first, counts, len(words))
        self._as_second = np.bincount(second, counts, len(words))
        self._total = float(counts.sum())

    def pmi(self, first: str, second: str) -> float:
        """PMI(first, second), in that order. It is -inf for a pair that never occurs."""
        x, y = self._id(first), self._id(second)
        both = self._pairs.counts[(self._pairs.first == x) & (self._pairs.second == y)].sum()
        if not both:
            return -np.inf
        return float(pmi(both, self._as_first[x], self._as_second[y], self._total))

    def mutual_information(self) -> float:
        """I(first; second) = sum of P(x, y) PMI(x, y): what a word tells of the one after it."""
        first, second, counts = self._pairs
        if not self._total:
            return 0.0
        values = pmi(counts, self._as_first[first], self._as_second[second], self._total)
        return float(counts @ values / self._total)

    def collocations(
        self, k: int = 20, *, by: str = "information", min_count: int = 3, word: str | None = None
    ) -> list[Collocation]:
        """The k pairs, with `word` if one is given, that most exceed chance. Best first."""
        check_choice("ranking", by, RANKINGS)
        kept = self._pairs.counts >= min_count
        if word is not None:
            kept &= (self._pairs.first == self._id(word)) | (self._pairs.second == self._id(word))
        if not kept.any():
            return []
        first, second, counts = (column[kept] for column in self._pairs)
        table = counts, self._as_first[first], self._as_second[second], self._total
        scores = {"count": counts, "pmi": pmi(*table), "information": event_information(*table)}
        ranked = np.argsort(-scores[by], kind="stable")
        words = self._model.vocabulary
        return [
            Collocation(
                words[first[at]], words[second[at]], *(s[at].item() for s in scores.values())
            )
            for at in ranked[scores["pmi"][ranked] > 0][: max(k, 0)]
        ]

    def _id(self, word: str) -> int:
        token = word if self._model.internals.verbatim else fold(word)
        if token not in self._model.vocabulary:
            raise InputError(f"{word!r} is not in the text; ask about a single word that is")
        return self._model.vocabulary.id(token)
