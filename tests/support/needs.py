"""Where the clone is, and skipping a test that lacks data or a program."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def require(found, what):
    """Return `found`, or skip the test that needs it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found
