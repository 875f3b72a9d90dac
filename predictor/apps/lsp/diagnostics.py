"""Findings as diagnostics. They are plain JSON values, since all are sent after every edit."""

from __future__ import annotations

from typing import Any

from predictor.apps.lsp.session import OpenFile
from predictor.checker.findings import Finding
from predictor.checker.verdicts import Verdict, message

WARNING, HINT = 2, 4
MAX_DIAGNOSTICS = 1000  # the protocol has no way to send only what changed


def diagnostics(file: OpenFile) -> list[dict[str, Any]]:
    """The diagnostics to publish. A word that is still being typed gets none."""
    document, here = file.buffer, file.buffer.edited_line
    found = [
        (line, finding, document.verdict(finding))
        for line, finding in document.findings(0, len(document.lines))
        if (line, finding.end) != file.typing_at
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
