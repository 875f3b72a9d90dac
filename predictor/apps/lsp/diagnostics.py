"""Findings as diagnostics. They are plain JSON values, since all are sent after every edit."""

from __future__ import annotations

from typing import Any

from predictor.apps.checker.findings import Finding
from predictor.apps.checker.verdicts import Verdict, message
from predictor.apps.lsp.session import OpenFile

WARNING, HINT = 2, 4
# The protocol has no way to send only what changed, so a long document's list is bounded:
NEARBY = 300  # lines on each side of the last edit in which doubts are marked, as well as errors
MAX_DIAGNOSTICS = 1000  # diagnostics in all


def diagnostics(file: OpenFile) -> list[dict[str, Any]]:
    """The diagnostics to publish: errors everywhere, and doubts near the last edit."""
    document = file.document
    judge, here = document.verdict, document.edited_line
    first = max(min(here - NEARBY, len(document.lines) - 2 * NEARBY), 0)
    last = first + 2 * NEARBY
    found = [(line, finding, judge(finding)) for line, finding in document.findings(first, last)]
    found += [
        (line, finding, verdict)
        for line, finding in document.suspects()
        if not first <= line <= last and (verdict := judge(finding))
    ]
    if len(found) > MAX_DIAGNOSTICS:
        found.sort(key=lambda each: (each[2] is Verdict.DOUBT, abs(each[0] - here)))
    kept = sorted(found[:MAX_DIAGNOSTICS], key=lambda each: (each[0], each[1].column))
    return [diagnostic(file, *each) for each in kept]


def diagnostic(file: OpenFile, line: int, finding: Finding, verdict: Verdict) -> dict[str, Any]:
    return {
        "range": file.span(line, finding.column, finding.end),
        "severity": WARNING if verdict or file.rules.project.strict else HINT,
        "source": "predictor",
        "code": finding.edit.kind,
        "message": message(finding, verdict),
    }
