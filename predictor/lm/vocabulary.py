"""A model's words. Ids are in alphabetical order, so a prefix is a range of ids."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from predictor.lm.wordtable import WordTable
from predictor.text.characters import sort_key

SPECIALS = ("<unk>", "<s>", "</s>")
UNK, BOS, EOS = range(3)
# A model that has these words reads unknown numbers and unknown non-prose as them.
ANY_NUMBER, ANY_CODE = "<number>", "<code>"


def in_id_order(words: Iterable[str]) -> list[str]:
    """The distinct words in the order of their ids: <unk>, <s>, </s>, then alphabetically."""
    return [*SPECIALS, *sorted(sorted(set(words).difference(SPECIALS)), key=sort_key)]


class Vocabulary(Sequence[str]):
    """The tokens of a model by id, with <unk>, <s> and </s> first."""

    def __init__(self, table: WordTable) -> None:
        self.table = table

    def __len__(self) -> int:
        return len(self.table)

    def __repr__(self) -> str:
        shown = [*map(repr, self[:6]), *["..."] * (len(self) > 6)]
        return f"<Vocabulary of {len(self):,} words: {', '.join(shown)}>"

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        ids = range(len(self))[index]
        return self.table.word(ids) if isinstance(ids, int) else list(map(self.table.word, ids))

    def __iter__(self) -> Iterator[str]:
        return map(self.table.word, range(len(self)))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.table.get(word) >= 0

    def id(self, word: str) -> int:
        """The id of a token, or that of <unk>."""
        return self.table.get(word, UNK)

    def starting_with(self, prefix: str, first: int = len(SPECIALS)) -> tuple[int, int]:
        """The ids low <= id < high of the words with a prefix, case and accents aside.

        Args:
            prefix: The first letters.
            first: The id of the first word after the special tokens.
        """
        low, high, key = first, len(self.table), sort_key(prefix)
        low = self.table.first_from(key, low, high)
        return low, self.table.first_from(key + "\U0010ffff", low, high) if key else high
