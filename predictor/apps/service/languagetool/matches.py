"""The corrector's edits as LanguageTool's matches."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from predictor import Edit, Predictor, sentences
from predictor.apps.service.languagetool.documents import Document
from predictor.apps.service.languagetool.languages import Language
from predictor.apps.service.schemas import utf16_length
from predictor.policy import UNDERLINING, UNDERLINING_NON_WORDS, Action, decide

_CONTEXT = 40  # characters on each side of a match, as LanguageTool gives
_SENTENCE_REACH = 300  # the same for its sentence, or an endless one would be repeated whole
_CATEGORIES = {
    "TYPOS": "Possible Typo",
    "CONFUSED_WORDS": "Commonly Confused Words",
    "MISC": "Miscellaneous",
}


class Rule(NamedTuple):
    """Clients colour a match by its rule, so these follow LanguageTool's names."""

    id: str
    title: str
    category: str
    issue_type: str


def rule_for(edit: Edit, language: Language) -> Rule:
    if edit.kind == "real-word":
        return Rule("CONFUSED_WORD", "Wrong word", "CONFUSED_WORDS", "grammar")
    if edit.kind == "doubled":
        return Rule("WORD_REPEAT_RULE", "Repeated word", "MISC", "duplication")
    if edit.kind == "dialect":
        return Rule("DIALECT_SPELLING", "Spelling of another dialect", "TYPOS", "misspelling")
    name = f"MORFOLOGIK_RULE_{language.code.upper().replace('-', '_')}"
    return Rule(name, "Spelling mistake", "TYPOS", "misspelling")


class Choices:
    """What a request asks to be told about."""

    def __init__(self, form: Mapping[str, str]) -> None:
        self.is_picky = form.get("level") == "picky"
        self._enabled_only = form.get("enabledOnly") in ("true", "yes")
        self._enabled = {*listed(form, "enabledRules"), *listed(form, "enabledCategories")}
        self._disabled = {*listed(form, "disabledRules"), *listed(form, "disabledCategories")}

    def wants(self, rule: Rule) -> bool:
        names = {rule.id, rule.category}
        if self._enabled_only and not names & self._enabled:
            return False
        return rule.id in self._enabled or not names & self._disabled


def listed(form: Mapping[str, str], name: str) -> list[str]:
    """The items of a field that holds a list with commas."""
    return [item.strip() for item in form.get(name, "").split(",")]


def matches(
    predictor: Predictor, document: Document, language: Language, choices: Choices
) -> Iterator[dict[str, Any]]:
    """The matches of a document, in order."""
    text = document.text
    edits = predictor.check(text, dialect=language.dialect)
    spans = [(each[0].start, each[-1].end) for each in sentences(text)] if edits else []
    for edit in edits:
        rule, span = rule_for(edit, language), document.span(edit.start, edit.end)
        is_non_word = edit.kind in ("spelling", "unknown") and edit.original.islower()
        policy = UNDERLINING_NON_WORDS if is_non_word else UNDERLINING
        action = Action.CHANGE if choices.is_picky else decide(edit, policy)
        if not (span and choices.wants(rule) and action > Action.HINT):
            continue
        # Some clients put in the first replacement unseen, so a mere guess is given on request.
        guesses = [each for each in (edit.replacement, *edit.alternatives) if each is not None]
        offers = guesses if action is Action.CHANGE or edit.kind == "capital" else []
        first, last = spans[bisect_right(spans, edit.start, key=lambda span: span[0]) - 1]
        first, last = (
            max(first, edit.start - _SENTENCE_REACH),
            min(last, edit.end + _SENTENCE_REACH),
        )
        yield {
            "message": f"Did you mean “{offers[0]}”?" if offers else "This word is not known.",
            "shortMessage": rule.title,
            "replacements": [{"value": each} for each in offers],
            "offset": span[0],
            "length": span[1] - span[0],
            "context": _context(text, edit),
            "sentence": text[first : max(last, edit.end)],
            "type": {"typeName": "UnknownWord" if rule.category == "TYPOS" else "Other"},
            "rule": {
                "id": rule.id,
                "description": rule.title,
                "issueType": rule.issue_type,
                "category": {"id": rule.category, "name": _CATEGORIES[rule.category]},
            },
            "ignoreForIncompleteSentence": rule.category == "CONFUSED_WORDS",
            "contextForSureMatch": 0,
        }


def _context(text: str, edit: Edit) -> dict[str, Any]:
    """The words around an edit on one line, with dots where the text goes on."""
    start, end = max(edit.start - _CONTEXT, 0), edit.end + _CONTEXT
    before = "..." * (start > 0) + text[start : edit.start]
    line = before + text[edit.start : end] + "..." * (end < len(text))
    return {
        "text": line.replace("\n", " "),
        "offset": utf16_length(before),
        "length": utf16_length(edit.original),
    }
