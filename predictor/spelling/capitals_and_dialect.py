"""Changes that are made only on request: capitals, and British or American spelling.

A capital that the dictionary of a language insists on is also reported unasked, as a doubt.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import log10

from predictor.errors import InputError
from predictor.lm.vocabulary import BOS, UNK
from predictor.results import Edit, EditKind, apply_edits, without_overlaps
from predictor.spelling.lexicon.entries import OwnWords
from predictor.spelling.speller import Speller
from predictor.text.case import capitalised, styled_like, with_capitals
from predictor.text.scanner import Tokens
from predictor.text.token_fields import LOWER_CASE, TITLE_CASE, WORD
from predictor.text.tokens import Token, each_sentence

DIALECTS = {"american": -1, "british": 1}
_NEARLY_ALWAYS = 0.985 * 255
_ABBREVIATION = log10(0.4)  # a word that is this often followed by a full stop may be one
# The confidence of a doubt about a capital: enough for `check` to report it, but not to fix it.
_MISSING_CAPITAL = 0.9


def dialect_bias_of(spellers: Iterable[Speller], dialect: str | None) -> int:
    """1 for British spelling, -1 for American, and 0 to follow the text."""
    if dialect is not None and dialect not in DIALECTS:
        raise InputError(f"there is no dialect called {dialect!r}; choose american or british")
    if dialect and not any(speller.variants[0] for speller in spellers):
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


def missing_capitals(speller: Speller, own: OwnWords, text: str, tokens: Tokens) -> Iterator[Edit]:
    """The doubts about words in small letters that the dictionary has only with a capital.

    Abbreviations, the parts of hyphenated words and the writer's own words are left alone.
    """
    for index in range(tokens.count):
        start, end, kind, capitals, _ = tokens.row(index)
        if kind != WORD or capitals or end - start < 3:
            continue
        key, typed = tokens.key(index), text[start:end]
        word = speller.words.get(key, UNK)
        if _dictionary_capitals(speller, key, word) == TITLE_CASE and own.words.get(key) < 0:
            is_part = "-" in (text[start - 1 : start], text[end : end + 1])
            if not (is_part or key in speller.language.abbreviations.split()):
                new = capitalised(typed, speller.language)
                yield Edit(
                    start,
                    end,
                    typed,
                    new,
                    _MISSING_CAPITAL,
                    "capital",
                    sure=False,
                    wrong=_MISSING_CAPITAL,
                )


def _dictionary_capitals(speller: Speller, key: str, word: int) -> int:
    """The capitals that the dictionary wants for a folded word, whose id in the model is given."""
    is_usually_small = word != UNK and speller.casing and not speller.casing.usual[word]
    if is_usually_small or not speller.dictionary:
        return LOWER_CASE
    return speller.dictionary.capitals(key) or LOWER_CASE


def _growth(edit: Edit) -> int:
    return len(edit.replacement or "") - len(edit.original)


def _conventional(speller: Speller, text: str, capitals: bool, dialect_bias: int) -> Iterator[Edit]:
    variants = speller.variants[dialect_bias > 0] if dialect_bias else {}
    before: list[Token] = []
    language = speller.language
    for sentence in each_sentence(text, speller.token_rules):
        ids = [speller.words.get(token.key, UNK) for token in sentence]
        opens = sentence[-1].text[0] in ".!?" and _is_finished(speller, before, text, sentence[0])
        first = int(sentence[0].text in language.openers)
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
                needed = _needed_capitals(speller, ids[at - 1] if at else BOS, ids[at])
                needed = needed or _dictionary_capitals(speller, token.key, ids[at])
                new = with_capitals(new, needed, language)
                new = capitalised(new, language) if opens and at == first else new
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
    if speller.dictionary:  # "können sie" is right, however often a text has "können Sie"
        pattern = usual
    return pattern if pattern != usual or casing.capitalised[word] >= _NEARLY_ALWAYS else 0
