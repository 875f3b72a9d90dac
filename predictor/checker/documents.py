"""The check of one document: a first pass, a close look at what it doubts, and the verdicts."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import predictor as library
from predictor import Edit, Finding
from predictor.checker.baseline import Baseline
from predictor.checker.file_rules import FileRules
from predictor.checker.first_pass import Doubts, FirstPass
from predictor.checker.knowledge import Knowledge, Vouched, code_elsewhere, names_of
from predictor.checker.paths import absolute
from predictor.checker.placing import Locator, without_rivals
from predictor.checker.project import Project, Projects
from predictor.checker.replacements import replaced_in_names, replaced_in_prose
from predictor.checker.verdicts import judged
from predictor.prose import find_prose, known_format, with_lf
from predictor.prose.masks import Prose

if TYPE_CHECKING:
    from predictor import Dialect, Predictor
    from predictor.files.text_io import FilePath

CloseLook = Callable[[str, Vouched], list[Edit]]  # the edits for the mask of one paragraph
_BYTE_ORDER_MARK = "\ufeff"


def check_document(
    predictor: Predictor,
    text: str,
    format: str | None,
    path: FilePath | None,
    vouched: Mapping[str, int],
    baseline: bool,
) -> list[Finding]:
    """See `Predictor.check_document`. The `vouched` words count as words of the project's code."""
    format = None if format is None else known_format(format)
    body = text.removeprefix(_BYTE_ORDER_MARK)
    if file := None if path is None else absolute(Path(path)):
        project = Projects().of_file(file)
        if project.reason_to_pass_over(file, body):
            return []
        format = format or project.format_of(file, body)
    else:
        project, format = Project(Path(os.devnull)), format or "text"  # it holds no settings

    impersonal = library.Predictor(predictor.models, rescore=False)
    rules = FileRules(project, file, body, format)
    first_pass = FirstPass(lambda: impersonal, project.dialect)
    doubts = first_pass.read(with_lf(body), format, rules.name_to_check)
    if not (doubts.paragraphs or doubts.misspellings or rules.may_replace_in(body)):
        return []
    codes = [doubts.code, *(code_elsewhere(project, file, format) if file else ())]
    knowledge = Knowledge(codes, predictor.profile.words(), vouched)
    found = findings_in(body, doubts, rules, knowledge, close_look(predictor, project.dialect))
    if file and baseline:
        found = Baseline(project).new(file, found)
    return found if body == text else list(map(_after_mark, found))


def findings_in(
    text: str,
    doubts: Doubts,
    rules: FileRules,
    knowledge: Knowledge,
    look: CloseLook,
    with_doubts: bool = False,
    prose: Prose | None = None,
) -> list[Finding]:
    """The findings that come of a first pass over a text, in order.

    They are the likely errors. A strict project, or `with_doubts`, gets the doubts too. With
    `prose`, the text is only a part of its file, and the names in its code are left out.
    """
    project = rules.project
    with_doubts |= project.strict
    is_thorough = with_doubts or project.threshold is not None
    capitals = set(doubts.code.capitals.split())  # prose may quote these names as they are
    looked_at = [
        (paragraph, edit)
        for paragraph in doubts.paragraphs
        if is_thorough or paragraph.is_suspect or knowledge.terms_near(paragraph.doubted)
        for edit in look(paragraph.mask, knowledge.vouched(paragraph.mask, paragraph.doubted))
        if edit.original not in capitals
    ]
    misspellings = doubts.misspellings if project.identifiers else ()
    if rules.may_replace_in(text):
        plain, is_whole = with_lf(text), prose is None
        prose = prose or find_prose(plain, rules.format)
        looked_at = [*replaced_in_prose(plain, prose, rules.replacements), *looked_at]
        if is_whole and project.identifiers:
            names = names_of(plain, prose)
            misspellings = [*replaced_in_names(names, rules.replacements), *misspellings]
    if not (looked_at or misspellings):
        return []
    locator = Locator(text, rules)
    in_names = filter(None, map(locator.in_name, misspellings))
    placed = [each for each in in_names if each.word not in knowledge.own_words]
    placed += filter(None, (locator.in_prose(*each) for each in looked_at))
    placed = without_rivals(placed)
    found = (judged(each, knowledge, project.threshold) for each in placed)
    return [each for each in found if with_doubts or each.level == "error"]


def close_look(predictor: Predictor, dialect: Dialect | None) -> CloseLook:
    """The full check of a paragraph, with the project's words and the person's as evidence."""
    # From one key to the next, the same words are usually vouched for.
    vouching = lru_cache(32)(lambda vouched: predictor.with_vouched(dict(vouched)))
    return lambda mask, vouched: vouching(vouched).check(mask, dialect=dialect)


def _after_mark(finding: Finding) -> Finding:
    if finding.is_in_file_name:
        return finding
    column = finding.column + (finding.line == 0)
    return replace(finding, start=finding.start + 1, end=finding.end + 1, column=column)
