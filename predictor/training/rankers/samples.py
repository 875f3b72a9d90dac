"""A text with its errors marked: what a ranker is fitted on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(slots=True)
class Sample:
    """A text as it was typed.

    Attributes:
        meant: For the start of each error, its end and the folded words that were meant.
        unclear: The starts of the words that are not known to be right or wrong.
        source: The kind of text that it is, by which a fit weighs it.
        vouched: The words that its surroundings vouch for, with their uses.
        own: The words that its writer has added. They count only beside `vouched`.
    """

    text: str
    meant: dict[int, tuple[int, str]] = field(default_factory=dict)
    unclear: frozenset[int] = frozenset()
    source: str = "simulated"
    vouched: Mapping[str, int] | None = None
    own: Sequence[str] = ()

    @classmethod
    def of_word(cls, typed: str, meant: str, source: str = "simulated") -> Sample:
        """A text that is all one error."""
        return cls(typed, {0: (len(typed), meant)}, source=source)

    def corrected(self) -> str:
        """The text as it was meant, with the right words in lower case."""
        text = self.text
        for start, (end, meant) in sorted(self.meant.items(), reverse=True):
            text = text[:start] + meant + text[end:]
        return text

    def is_labelled(self, start: int) -> bool:
        """Whether the word that starts there is known to be right, or opens an error."""
        is_inside = any(first < start < end for first, (end, _) in self.meant.items())
        return start not in self.unclear and not is_inside
