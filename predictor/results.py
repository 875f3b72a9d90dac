"""The values that queries return. Offsets are Python indices into the caller's own text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import wrap
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

# The type of an edit's replacement. A bare `Edit` may have none, and an `Edit[str]` has one.
if TYPE_CHECKING:
    import typing_extensions  # type checkers have it; Python's TypeVar has no default before 3.13

    Replacement_co = typing_extensions.TypeVar(
        "Replacement_co", bound=str | None, default=str | None, covariant=True
    )
else:
    Replacement_co = TypeVar("Replacement_co", covariant=True)

EditKind = Literal[
    "spelling", "real-word", "split", "join", "doubled", "capital", "dialect", "rewrite", "unknown"
]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A whole word or phrase that would replace text[start:end].

    Attributes:
        text: The word or phrase, in the letter case that fits.
        start, end: The span that it replaces, which is empty for a next word.
        probability: How likely it is here.
    """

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
    rescorer: float | None = None  # log10 P(text | the words on both sides), after a second look


class Features(Mapping[str, float]):
    """The numbers that the ranker was given for one reading, by name."""

    def __init__(self, names: Sequence[str] = (), row: Any = ()) -> None:
        self._names, self._row = names, row

    def __getitem__(self, name: str) -> float:
        if name not in self._names:
            raise KeyError(name)
        return float(self._row[self._names.index(name)])

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __reduce__(self) -> tuple[type[Features], tuple[Sequence[str], list[float]]]:
        return Features, (self._names, list(map(float, self._row[: len(self._names)])))

    def __deepcopy__(self, memo: object) -> dict[str, float]:
        """A plain dict, so that what `dataclasses.asdict` makes of a result is ready for JSON."""
        return self._as_dict()

    def __repr__(self) -> str:
        return f"Features({self._as_dict()})"

    def _as_dict(self) -> dict[str, float]:
        return dict(zip(self._names, map(float, self._row), strict=False))


@dataclass(frozen=True, slots=True)
class Edit(Generic[Replacement_co]):
    """A change to text[start:end] or, from `check`, a doubt about it.

    Attributes:
        start, end, original: The span, and what stands there.
        replacement: What was most likely meant; None for a doubt with no likely candidate.
            The edits of a `Correction` always have one, which their type `Edit[str]` says.
        confidence: The probability that the replacement is what was meant.
        kind: The kind of error, such as "spelling" or "real-word".
        alternatives: The next best replacements.
        sure: Whether `correct` makes the change.
        readings: All that was weighed, with the text as typed first.
        features: What the ranker was told about the likeliest candidate, by name.
        wrong: The probability that the original is wrong, whatever was meant.
        plain: Whether it mends a plain slip, and not what may be a rare word or a name.
    """

    start: int
    end: int
    original: str
    replacement: Replacement_co
    confidence: float
    kind: EditKind
    alternatives: tuple[str, ...] = ()
    sure: bool = True
    readings: tuple[Reading, ...] = field(default=(), repr=False)
    features: Mapping[str, float] = field(default_factory=Features, repr=False, compare=False)
    wrong: float = field(default=1.0, repr=False, compare=False)
    plain: bool = field(default=True, repr=False, compare=False)

    def moved(self, by: int) -> Edit[Replacement_co]:
        """The same edit in a text that has `by` more characters before it."""
        return replace(self, start=self.start + by, end=self.end + by)

    def explain(self) -> str:
        """A table of the readings that were weighed, and the named features of the best one."""
        width = max(len(text) for text in ["reading", *(each.text for each in self.readings)])
        lines = [f"{'reading':{width}}  probability  channel  language model  rescorer"]
        lines += [
            f"{each.text:{width}}  {each.probability:11.3f}  {each.channel:7.2f}"
            f"  {each.language_model:14.2f}"
            + ("" if each.rescorer is None else f"  {each.rescorer:8.2f}")
            for each in self.readings
        ]
        if shown := [f"{name}={value:.3g}" for name, value in self.features.items() if value]:
            lines += ["", *wrap(" ".join(["features that are not zero:", *shown]), 100)]
        return "\n".join(lines) if self.readings else f"{self.kind}: a rule that was asked for"


class ProtectedSpan(NamedTuple):
    """A part of a text that must not change, and why."""

    start: int
    end: int
    reason: str


@dataclass(frozen=True, slots=True)
class Correction:
    """The corrected text, and the edits that turn the input into it.

    `spared` has the words of the input that look wrong, but are protected.
    """

    text: str
    edits: list[Edit[str]]
    spared: Sequence[ProtectedSpan] = field(default=(), repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Finding:
    """A word of a document that is probably wrong, and whether it is safe to fix.

    Attributes:
        start, end, original: The span, which lies within one line, and what stands there. For a
            word in the file's name, the span is empty and at the start of the text.
        line, column: Where it starts, in characters. Both are counted from 0.
        replacement, alternatives, confidence, kind: As in `Edit`.
        identifier: The name in code that the word is a part of, if it is not in prose.
        level: "error" if the word is likely to be wrong, or "doubt".
        message: The finding as one sentence.
        fixable: Whether the replacement is safe to make with nobody watching.
        reason: Why it is not, in plain words. None if it is.
        unsafely_fixable: Whether it is not safe, but may be made if a person reads the change.
        protected: Whether it is in text that no fix may change, such as a string.
    """

    start: int
    end: int
    original: str
    line: int
    column: int
    replacement: str | None
    alternatives: tuple[str, ...]
    confidence: float
    kind: EditKind
    identifier: str | None
    level: Literal["error", "doubt"]
    message: str
    fixable: bool
    reason: str | None
    unsafely_fixable: bool = False
    protected: bool = False

    @property
    def is_in_file_name(self) -> bool:
        """Whether the word is in the name of the file, and not in its text."""
        return self.start == self.end

    @property
    def suggestions(self) -> list[str]:
        """The replacement, if there is one, and then the alternatives."""
        return [each for each in (self.replacement, *self.alternatives) if each]


def apply_edits(text: str, edits: Iterable[Edit | Finding]) -> str:
    """The text with each edit's replacement put in.

    Args:
        text: The text that the edits were found in.
        edits: Edits or findings in the order of the text, none of which overlap.

    >>> apply_edits("teh cat", [Edit(0, 3, "teh", "the", 0.99, "spelling")])
    'the cat'
    """
    parts: list[str] = []
    done = 0
    for edit in edits:
        if edit.replacement is not None and not getattr(edit, "is_in_file_name", False):
            parts += text[done : edit.start], edit.replacement
            done = edit.end
    return "".join([*parts, text[done:]])


def without_overlaps(edits: Iterable[Edit]) -> list[Edit]:
    """The edits in the order of the text. Of two that overlap, a sure one stays, or the first."""
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit.start):
        if not kept or kept[-1].end <= edit.start:
            kept.append(edit)
        elif edit.sure and not kept[-1].sure:
            kept[-1] = edit
    return kept
