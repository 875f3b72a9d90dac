"""Changes that are made only on request: capitals, and British or American spelling."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from predictor.errors import InputError
from predictor.lm.vocabulary import BOS, UNK
from predictor.results import Edit, apply_edits
from predictor.spelling.corrector import Corrector
from predictor.spelling.speller import Speller
from predictor.text.case import capitalised, styled_like, with_capitals
from predictor.text.tokens import sentences

DIALECTS = {"american": -1, "british": 1}
_NEARLY_ALWAYS = 0.9


def with_conventions(
    corrector: Corrector,
    text: str,
    threshold: float | None,
    doubts: bool,
    capitals: bool,
    dialect: str | None,
) -> list[Edit]:
    """The corrector's edits, and those that the corrected text then needs."""
    if dialect is not None and dialect not in DIALECTS:
        raise InputError(f"there is no dialect called {dialect!r}; choose american or british")
    lean = DIALECTS.get(dialect or "", 0)
    if lean and not corrector.speller.twins[0]:
        raise InputError("only the bundled English model knows British from American spelling")
    edits = corrector.edits(text, threshold, doubts, lean)
    sure = [edit for edit in edits if edit.sure]
    found = {edit.start: edit for edit in edits}
    passed = shift = 0  # a position in the corrected text is `shift` past that in the input
    for extra in _conventional(corrector.speller, apply_edits(text, sure), capitals, lean):
        while (
            passed < len(sure)
            and sure[passed].start + shift + len(sure[passed].replacement or "") <= extra.start
        ):
            shift += len(sure[passed].replacement or "") - len(sure[passed].original)
            passed += 1
        extra = replace(extra, start=extra.start - shift, end=extra.end - shift)
        if passed < len(sure) and sure[passed].start <= extra.start:
            edit = found[sure[passed].start]
            inner = replace(extra, start=extra.start - edit.start, end=extra.end - edit.start)
            found[edit.start] = replace(
                edit, replacement=apply_edits(edit.replacement or "", [inner])
            )
        elif extra.confidence >= (threshold or 0):
            found[extra.start] = extra
    return [found[start] for start in sorted(found)]


def _conventional(speller: Speller, text: str, capitals: bool, lean: int) -> Iterator[Edit]:
    twins = speller.twins[lean > 0] if lean else {}
    for sentence in sentences(text):
        previous = BOS
        for token in sentence:
            word = speller.words.get(token.key, UNK)
            if token.kind == "word":
                new, confidence = token.text, 1.0
                is_name = token.text[0].isupper() and previous != BOS  # Pearl Harbor
                if word in twins and not is_name:
                    new = styled_like(new, speller.words.word(twins[word]))
                respelt = new != token.text
                if capitals and new.islower():
                    if previous == BOS and sentence[-1].text[0] in ".!?":
                        new = capitalised(new)
                    if casing := speller.casing:
                        share = float(casing.capitalised[word]) / 255
                        pattern = casing.pattern(previous, word)
                        if share >= _NEARLY_ALWAYS or pattern != casing.usual[word]:
                            new, confidence = (
                                with_capitals(new, pattern),
                                max(share, _NEARLY_ALWAYS),
                            )
                if new != token.text:
                    kind = "dialect" if respelt else "capital"
                    yield Edit(token.start, token.end, token.text, new, confidence, kind)  # type: ignore[arg-type]
            previous = word
