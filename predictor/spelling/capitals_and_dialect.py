"""Changes that are made only on request: capitals, and British or American spelling."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import log10

from predictor.errors import InputError
from predictor.lm.vocabulary import BOS, UNK
from predictor.results import Edit, EditKind, apply_edits
from predictor.spelling.corrector import Corrector
from predictor.spelling.speller import Speller
from predictor.text.case import capitalised, styled_like, with_capitals
from predictor.text.tokens import Token, each_sentence

DIALECTS = {"american": -1, "british": 1}
_NEARLY_ALWAYS = 0.985 * 255
_ABBREVIATION = log10(0.4)  # a word that is this often followed by a full stop may be one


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
    inner: defaultdict[int, list[Edit]] = defaultdict(list)  # by the sure edit that they are in
    passed = shift = 0  # a position in the corrected text is `shift` past that in the input
    for extra in _conventional(corrector.speller, apply_edits(text, sure), capitals, lean):
        while (
            passed < len(sure) and sure[passed].end + shift + _growth(sure[passed]) <= extra.start
        ):
            shift += _growth(sure[passed])
            passed += 1
        if passed < len(sure) and sure[passed].start + shift <= extra.start:
            inner[passed].append(extra.moved(-shift - sure[passed].start))
        elif extra.confidence >= (threshold or 0):
            found[extra.start - shift] = extra.moved(-shift)
    for number, extras in inner.items():
        edit = sure[number]
        found[edit.start] = replace(edit, replacement=apply_edits(edit.replacement or "", extras))
    kept: list[Edit] = []
    for _, edit in sorted(found.items()):
        if kept and edit.start < kept[-1].end:  # a doubt about two words gives way
            kept.pop()
        kept.append(edit)
    return [edit for edit in kept if edit.replacement != edit.original]


def _growth(edit: Edit) -> int:
    return len(edit.replacement or "") - len(edit.original)


def _conventional(speller: Speller, text: str, capitals: bool, lean: int) -> Iterator[Edit]:
    twins = speller.twins[lean > 0] if lean else {}
    before: list[Token] = []
    for sentence in each_sentence(text):
        ids = [speller.words.get(token.key, UNK) for token in sentence]
        opens = sentence[-1].text[0] in ".!?" and _is_finished(speller, before, text, sentence[0])
        for at, token in enumerate(sentence):
            if token.kind != "word":
                continue
            new, following = token.text, sentence[min(at + 1, len(sentence) - 1)]
            is_name = new[0].isupper() and (at > 0 or following.text.istitle())  # Pearl Harbor
            if ids[at] in twins and not is_name:
                new = styled_like(new, speller.words.word(twins[ids[at]]))
            kind: EditKind = "capital" if new == token.text else "dialect"
            is_symbol = len(new) == 1 and text[token.end : token.end + 1] in ("-", ")")  # (i)
            if capitals and new.islower() and not is_symbol:
                new = with_capitals(
                    new, _needed_capitals(speller, ids[at - 1] if at else BOS, ids[at])
                )
                new = capitalised(new) if opens and not at else new
            if new != token.text:
                yield Edit(token.start, token.end, token.text, new, 1.0, kind)
        before = sentence


def _is_finished(speller: Speller, sentence: list[Token], text: str, following: Token) -> bool:
    """Whether a sentence has surely ended: not with its line, and not at an abbreviation."""
    if not sentence or text.count("\n", sentence[-1].end, following.start) > 1:
        return True
    if sentence[-1].text != "." or len(sentence) == 1:
        return sentence[-1].text[0] in "!?"
    last, stop = (speller.words.get(token.key, UNK) for token in sentence[-2:])
    return (
        sentence[-2].kind != "word"
        or speller.scorer.trie.context([last]).logprob(stop) < _ABBREVIATION
    )


def _needed_capitals(speller: Speller, previous: int, word: int) -> int:
    """Those of a word that all but always has them, as "London" does and "March" does not, or
    that has them after this previous word: "united States".
    """
    if not (casing := speller.casing):
        return 0
    pattern, usual = casing.pattern(previous, word), casing.usual[word]
    return pattern if pattern != usual or casing.capitalised[word] >= _NEARLY_ALWAYS else 0
