"""Where the clone is, and skipping a test that lacks data or a program."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PLAIN_CLONE = "needs the evaluation sets, in ../shared/sets or where PREDICTOR_SETS says"


def require(found, what):
    """Return `found`, or skip the test that needs it."""
    if not found:
        pytest.skip(f"needs {what}")
    return found


def evaluation_sets():
    shared, named = ROOT.parent / "shared", os.environ.get("PREDICTOR_SETS")
    if not named and not shared.exists():
        pytest.skip(PLAIN_CLONE)
    folder = Path(named or shared / "sets")
    return require(folder.is_dir() and folder, f"the evaluation sets in {folder}")


def refuse_skip(report):
    """In CI a skip is a failure, unless it is for the sets that a plain clone does not have."""
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        *_, reason = report.longrepr
        if not reason.endswith(PLAIN_CLONE):
            report.outcome, report.longrepr = "failed", f"No test may skip in CI. {reason}"
    return report
