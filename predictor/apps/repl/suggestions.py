"""What the menu and the ghost text offer."""

from __future__ import annotations

import re
from collections.abc import Mapping
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import category

from predictor.apps.repl.drawing.wrapping import cells
from predictor.apps.terminal import printable

if TYPE_CHECKING:
    from predictor import Edit, Predictor, Suggestion

MIN_NEXT_WORD_PROBABILITY = 0.15  # of the best word, for the menu to open before a letter is typed
MIN_ENTRY_PROBABILITY = 0.02
MIN_NAME_PREFIX, MAX_NAME_LENGTH = 3, 80  # characters of an identifier
_NAME_CHARACTERS = re.compile(r"\w*")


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
    drawn: str


def completions(predictor: Predictor, text: str, cursor: int, k: int) -> list[Choice]:
    """The likeliest words. Once letters are typed, each has its share among those offered."""
    found = predictor.complete(text, k, cursor=cursor)
    words = [word for word in found if _can_offer(word, text, cursor)]
    total = sum(word.probability for word in words if word.start < cursor) or 1.0
    return [_choice(word, text, cursor, word.probability / total) for word in words]


def worth_reading(choices: list[Choice], cursor: int) -> list[Choice]:
    """What a menu shows unasked: the likely entries, if a word is begun or one is very likely."""
    is_open = any(
        choice.start < cursor or (choice.probability or 0) >= MIN_NEXT_WORD_PROBABILITY
        for choice in choices
    )
    return [
        each for each in choices if is_open and (each.probability or 1) >= MIN_ENTRY_PROBABILITY
    ]


def with_identifiers(
    words: list[Choice], identifiers: Mapping[str, int], text: str, cursor: int
) -> list[Choice]:
    """A menu of words, joined by the most used identifiers that start with what is typed.

    They come first, unless the best word also starts with it. Then they come second.
    """
    backwards = _NAME_CHARACTERS.match(text[max(cursor - MAX_NAME_LENGTH, 0) : cursor][::-1])
    typed = backwards[0][::-1] if backwards else ""
    if len(typed) < MIN_NAME_PREFIX or text[cursor : cursor + 1].isalnum():
        return words
    start, listed = cursor - len(typed), {word.text.lower() for word in words} | {typed.lower()}
    fitting = (n for n in identifiers if n.startswith(typed) and n.lower() not in listed)
    names = [Choice(n, start, cursor, None) for n in nlargest(3, fitting, identifiers.__getitem__)]
    ahead = sum(w.start == start and remainder(w.text, typed) is not None for w in words[:1])
    return [*words[:ahead], *names, *words[ahead:]]


def phrase(predictor: Predictor, text: str, cursor: int) -> Choice | None:
    found = predictor.complete_phrase(text, cursor=cursor)
    if found and _can_offer(found, text, cursor):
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


def _can_offer(word: Suggestion, text: str, cursor: int) -> bool:
    """Whether a suggestion is printable, and leaves all typed punctuation where it is."""
    typed, offered = (each.replace("’", "'") for each in (text[word.start : cursor], word.text))
    kept = max((at + 1 for at, key in enumerate(typed) if category(key)[0] in "PS"), default=0)
    return _is_plain(offered) and remainder(offered, typed[:kept]) is not None


def _is_plain(word: str) -> bool:
    return printable(word) == word
