"""Choosing the profile for a program that can do its job without one."""

from __future__ import annotations

import sys
from pathlib import Path

import predictor as library
from predictor import InputError, PredictorError
from predictor.apps.terminal import printable


def usable_profile(path: str | None = None) -> Path | None:
    """The path of a profile that works. If it does not, say why and return None.

    Args:
        path: The profile that the person named. By default, their own.
    """
    try:
        with library.Profile(path or library.default_profile_path()) as profile:
            profile.verify()
    except InputError:  # a mistake in the path, not a fault of the file
        raise
    except PredictorError as error:
        print(printable(f"predictor: going on without a profile, as {error}"), file=sys.stderr)
        return None
    return profile.path
