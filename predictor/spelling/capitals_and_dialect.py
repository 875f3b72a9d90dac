"""Changes that are made only on request: capitals, and British or American spelling."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import log10

from predictor.errors import InputError
from predictor.lm.vocabulary import BOS, UNK
from predictor.results import Edit, EditKind, apply_edits, without_overlaps
from predictor.spelling.speller import Speller
from predictor.text.case import capitalised, styled_like, with_capitals
from predictor.text.tokens import Token, each_sentence

DIALECTS = {"american": -1, "british": 1}
_NEARLY_ALWAYS = 0.985 * 255
_ABBREVIATION = log10(0.4)  # a word that is this often followed by a full stop may be one


def dialect_bias_of(speller: Speller, dialect: str | None) -> int:
    """1 for British spelling, -1 for American, and 0 to follow the text."""
    if dialect is not None and dialect not in DIALECTS:
        raise InputError(f"there is no dialect called {dialect!r}; choose american or british")
    if dialect and not speller.variants[0]:
        raise InputError("only the bundled English model knows British from American spelling")
    return DIALECTS.get(dialect or "", 0)


def with_conventions(
    edits: list[Edit], text: str, speller: Speller, capitals: bool, dialect_bias: int
) -> list[Edit]:
    """The edits, and those for capitals and dialect that the corrected text then needs."""
    sure = [edit for edit in edits if edit.sure]
    found = {edit.start: edit for edit in edits}
    inner: defaultdict[int, list[Edit]] = defaultdict(list)  # by the sure edit that they are in
    passed = shift = 0  # a position in the corrected text is `shift` past that in the input
    for extra in _conventional(speller, apply_edits(text, sure), capitals, dialect_bias):
        while (
            passed < len(sure) and sure[passed].end + shift + _growth(sure[passed]) <= extra.start
        ):
            shift += _growth(sure[passed])
            passed += 1
        if passed < len(sure) and sure[passed].start + shift <= extra.start:
            inner[passed].append(extra.moved(-shift - sure[passed].start))
        else:
            found[extra.start - shift] = extra.moved(-shift)
    for number, extras in inner.items():
        edit = sure[number]
        found[edit.start] = replace(edit, replacement=apply_edits(edit.replacement or "", extras))
    return [edit for edit in without_overlaps(found.values()) if edit.replacement != edit.original]


def _growth(edit: Edit) -> int:
    return len(edit.replacement or "") - len(edit.original)


def _conventional(speller: Speller, text: str, capitals: bool, dialect_bias: int) -> Iterator[Edit]:
    variants = speller.variants[dialect_bias > 0] if dialect_bias else {}
    before: list[Token] = []
    for sentence in each_sentence(text):
        ids = [speller.words.get(token.key, UNK) for token in sentence]
        opens = sentence[-1].text[0] in ".!?" and _is_finished(speller, before, text, sentence[0])
        for at, token in enumerate(sentence):
            if token.kind != "word":
                continue
            new, following = token.text, sentence[min(at + 1, len(sentence) - 1)]
            is_name = new[0].isupper() and (at > 0 or following.text.istitle())  # Pearl Harbor
            if ids[at] in variants and not is_name:
                new = styled_like(new, speller.words.word(variants[ids[at]]))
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
    """The capitals of a word that nearly always has them, as "London" does and "March" does not,
    or that has them after this previous word, as in "united States". Otherwise 0.
    """
    if not (casing := speller.casing):
        return 0
    pattern, usual = casing.pattern(previous, word), casing.usual[word]
    return pattern if pattern != usual or casing.capitalised[word] >= _NEARLY_ALWAYS else 0
