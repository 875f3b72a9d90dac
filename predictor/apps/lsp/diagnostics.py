"""Findings as diagnostics. They are plain JSON values, since all are sent after every edit."""

from __future__ import annotations

from typing import Any

from predictor import Finding
from predictor.apps.lsp.session import OpenFile, end_column

WARNING, HINT = 2, 4
MAX_DIAGNOSTICS = 1000  # the protocol has no way to send only what changed


def diagnostics(file: OpenFile) -> list[dict[str, Any]]:
    """The diagnostics to publish. A word that is still being typed gets none."""
    buffer, here = file.buffer, file.buffer.edited_line
    found = [
        (line, finding)
        for line, finding in buffer.findings(0, len(buffer.lines))
        if (line, end_column(finding)) != file.typing_at
    ]
    if len(found) > MAX_DIAGNOSTICS:
        found.sort(key=lambda each: (each[1].level == "doubt", abs(each[0] - here)))
    kept = sorted(found[:MAX_DIAGNOSTICS], key=lambda each: (each[0], each[1].column))
    return [diagnostic(file, *each) for each in kept]


def diagnostic(file: OpenFile, line: int, finding: Finding) -> dict[str, Any]:
    return {
        "range": file.span_of(line, finding),
        "severity": WARNING if finding.level == "error" or file.rules.project.strict else HINT,
        "source": "predictor",
        "code": finding.kind,
        "message": finding.message,
    }
