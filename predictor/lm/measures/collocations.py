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

RANKINGS = ("information", "pmi", "count")
MAX_WINDOW = 100  # tokens; few sentences are longer


@dataclass(frozen=True)
class Collocation:
    """Two words that occur together more often than by chance.

    Attributes:
        first: The earlier word.
        second: The later word.
        count: How often the pair occurs.
        pmi: Its pointwise mutual information, in bits.
        information: The mutual information of the two words' presence, in bits.
    """

    first: str
    second: str
    count: int
    pmi: float
    information: float


class Cooccurrences:
    """Counts how often each word follows another closely in one sentence.

    Punctuation takes up a place in the window, but is in no pair.

    Args:
        paths: Text files or folders.
        window: How many tokens apart the words may be, from 1 (adjacent) to 100.
        tokenizer: "default", "whitespace" for lines of ready tokens, or "characters".
        encoding: The files' encoding. By default it is detected.

    >>> from pathlib import Path
    >>> _ = Path("tea.txt").write_text("I like green tea. We like green tea. I like cake.")
    >>> best = Cooccurrences("tea.txt").collocations(min_count=2, word="tea")[0]
    >>> best.first, best.second, best.count
    ('green', 'tea', 2)
    """

    def __init__(
        self,
        paths: Paths,
        window: int = 1,
        *,
        tokenizer: str = "default",
        encoding: str | None = None,
    ) -> None:
        if not 1 <= window <= MAX_WINDOW:
            raise InputError(
                f"the window is at least 1, for adjacent words, and at most {MAX_WINDOW},"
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

    def __repr__(self) -> str:
        return f"<Cooccurrences: {len(self._pairs.first):,} distinct pairs of words>"

    def pmi(self, first: str, second: str) -> float:
        """The pointwise mutual information of a pair in bits, or -inf if it never occurs.

        Args:
            first: The earlier word. It must be in the text.
            second: The later word. It must be in the text.
        """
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
        """The best pairs among those that occur more often than by chance, best first.

        Args:
            k: The most pairs to return.
            by: What to rank by: "information", "pmi" or "count".
            min_count: Leave out pairs that occur fewer times.
            word: List only the pairs that have this word.
        """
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
        best = ranked[scores["pmi"][ranked] > 0][: max(k, 0)]
        columns = (each[best].tolist() for each in (first, second, *scores.values()))
        return [Collocation(words[x], words[y], *row) for x, y, *row in zip(*columns, strict=True)]

    def _id(self, word: str) -> int:
        token = self._model.internals.key(word)
        if token not in self._model.vocabulary:
            raise InputError(f"{word!r} is not in the text; ask about a single word that is")
        return self._model.vocabulary.id(token)
