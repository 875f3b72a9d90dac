"""What a project has told codespell, typos and cspell.

`rules.py` has the form that their settings are turned into, and each other module reads those of
one program. A setting that cannot be honoured gives a warning.
"""

from __future__ import annotations

import os
from pathlib import Path

from predictor.checker.paths import Patterns, is_pattern
from predictor.checker.peer_settings import codespell, cspell, typos
from predictor.checker.peer_settings.rules import FolderSettings

OWN_FILES = (*codespell.OWN_FILES, *typos.OWN_FILES, *cspell.OWN_FILES)
FILES = (*OWN_FILES, "setup.cfg", "pyproject.toml", "Cargo.toml", "package.json")
COMMON_FILES = (*codespell.OWN_FILES, *typos.OWN_FILES, "cspell.json", ".cspell.json")
_SIGNS = {*FILES, ".ignore", ".vscode", ".config"}


def settings_in(folder: Path) -> FolderSettings:
    """The settings in one folder. They hold for all that is below it."""
    found = FolderSettings(folder)
    try:
        has_any = not _SIGNS.isdisjoint(os.listdir(folder))
    except OSError:
        return found
    if has_any:
        for program in (codespell, typos, cspell):
            program.read(found)
        ignored = list(filter(is_pattern, found.text_of(folder / ".ignore").splitlines()))
        if ignored:
            found.add(Patterns(folder, ignored).match).excludes = True
    return found
