"""What the menu and the ghost text offer."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from predictor.apps.repl.drawing.wrapping import cells
from predictor.apps.terminal import printable

if TYPE_CHECKING:
    from predictor import Edit, Predictor, Suggestion


class Choice(NamedTuple):
    """An entry of the menu: `text` would replace the span from `start` to `end`."""

    text: str
    start: int
    end: int
    probability: float | None

    @property
    def percent(self) -> str:
        if self.probability is None:
            return ""
        return "<1%" if self.probability < 0.01 else f"{min(self.probability, 0.99):.0%}"


class Ghost(NamedTuple):
    """A phrase on offer, and the piece of it that is drawn after the cursor."""

    choice: Choice
    drawn: str  # after the cursor


def completions(predictor: Predictor, text: str, cursor: int, k: int) -> list[Choice]:
    """The likeliest words. Once letters are typed, each has its share among those offered."""
    words = [word for word in predictor.complete(text, k, cursor=cursor) if _is_plain(word.text)]
    total = sum(word.probability for word in words if word.start < cursor) or 1.0
    return [_choice(word, text, cursor, word.probability / total) for word in words]


def phrase(predictor: Predictor, text: str, cursor: int) -> Choice | None:
    found = predictor.complete_phrase(text, cursor=cursor)
    if found and _is_plain(found.text):
        return _choice(found, text, cursor, found.probability)
    return None


def ghost_of(offer: Choice, typed: str, room: int) -> Ghost | None:
    """The ghost text for an offer: as many words as fit in `room` cells, and at least one."""
    while True:
        rest = remainder(offer.text, typed)
        drawn = f" → {offer.text}" if rest is None else rest
        if cells(drawn) <= room or " " not in offer.text:
            return Ghost(offer, drawn) if drawn else None
        offer = offer._replace(text=offer.text.rpartition(" ")[0])


def replacements(doubt: Edit) -> list[Choice]:
    probabilities = {reading.text: reading.probability for reading in doubt.readings}
    return [
        Choice(word, doubt.start, doubt.end, probabilities.get(word))
        for word in (doubt.replacement, *doubt.alternatives)
        if word and _is_plain(word)
    ]


def likely_replacement(doubt: Edit) -> Choice | None:
    return next(iter(replacements(doubt)), None) if doubt.kind != "unknown" else None


def remainder(offered: str, typed: str) -> str | None:
    """What an offer adds to the letters typed, or None if it changes more than their case."""
    return offered[len(typed) :] if offered[: len(typed)].lower() == typed.lower() else None


def _choice(word: Suggestion, text: str, cursor: int, probability: float) -> Choice:
    """A suggestion as a menu entry. Letters after the cursor go only if it ends in them."""
    end = word.end if word.text.endswith(text[cursor : word.end]) else cursor
    return Choice(word.text, word.start, end, probability)


def _is_plain(word: str) -> bool:
    return printable(word) == word
