"""Keeping writes inside a project, whatever its settings and symbolic links say."""

from __future__ import annotations

import os
from pathlib import Path

from predictor import InputError


def followed(path: Path, top: Path) -> Path | None:
    """The path below `top` that a path leads to, or None if it leads elsewhere."""
    real, real_top = Path(os.path.realpath(path)), os.path.realpath(top)
    return top / real.relative_to(real_top) if real.is_relative_to(real_top) else None


def require_inside(path: Path, top: Path) -> None:
    """Refuse to write outside a project. Git's own folder, whose files it runs, is outside."""
    target = followed(path, top)
    if not target or ".git" in (name.lower() for name in target.relative_to(top).parts):
        raise InputError(f"{path} leads outside the project in {top}, so it is not written")
