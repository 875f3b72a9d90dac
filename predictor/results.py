"""The values that queries return. Offsets are Python indices into the caller's own text."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

EditKind = Literal["spelling", "real-word", "split", "join", "capital", "dialect", "unknown"]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A whole word or phrase, cased to fit, that would replace text[start:end]."""

    text: str
    start: int
    end: int
    probability: float


@dataclass(frozen=True, slots=True)
class Reading:
    """One thing that the writer may have meant, and the two terms of the noisy channel for it."""

    text: str
    probability: float
    channel: float  # log10 P(typed | text)
    language_model: float  # log10 P(text, and the words just after it | the words before it)


@dataclass(frozen=True, slots=True)
class Edit:
    """A change to text[start:end], or from `check`, a doubt about it.

    `confidence` is the probability that `replacement` is what was meant. `sure` says whether
    `correct` makes the change. `alternatives` are the next best replacements.
    """

    start: int
    end: int
    original: str
    replacement: str | None
    confidence: float
    kind: EditKind
    alternatives: tuple[str, ...] = ()
    sure: bool = True
    readings: tuple[Reading, ...] = field(default=(), repr=False)  # the typed one first

    def moved(self, by: int) -> Edit:
        """The same edit in a text that has `by` more characters before it."""
        return replace(self, start=self.start + by, end=self.end + by)

    def explain(self) -> str:
        """A table of the readings that were weighed."""
        width = max(len(text) for text in ["reading", *(each.text for each in self.readings)])
        lines = [f"{'reading':{width}}  probability  channel  language model"]
        lines += [
            f"{each.text:{width}}  {each.probability:11.3f}  {each.channel:7.2f}"
            f"  {each.language_model:14.2f}"
            for each in self.readings
        ]
        return "\n".join(lines) if self.readings else f"{self.kind}: a rule that was asked for"


@dataclass(frozen=True, slots=True)
class Correction:
    """The corrected text, and the edits that turn the input into it."""

    text: str
    edits: list[Edit]


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text with each edit's replacement. The edits are in order and do not overlap."""
    parts: list[str] = []
    done = 0
    for edit in edits:
        if edit.replacement is not None:
            parts += text[done : edit.start], edit.replacement
            done = edit.end
    return "".join([*parts, text[done:]])


Verdict = Literal["correct", "replace", "suggest", "unknown"]


@dataclass(frozen=True, slots=True)
class QueryCorrection:
    """The best reading of a query, the edits that lead to it, and what to do with it.

    The verdict is "replace" (search for `text`) or "suggest" (offer it as "did you mean"). With no
    edits it is "correct", or "unknown" if the query has a word that the model does not know.
    """

    text: str
    edits: list[Edit]
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class QuerySuggestion:
    """A whole query, with its share of the log, or the model's probability of its last word."""

    text: str
    probability: float
    source: Literal["log", "model"]
