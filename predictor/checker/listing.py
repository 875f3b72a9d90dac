"""The files below a folder: git's own list in a repository, and elsewhere a walk like git's."""

from __future__ import annotations

import os
import stat
import subprocess
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from predictor.checker.paths import Patterns, absolute, ignored_in

OnError = Callable[[OSError], None]
_SHOWN_THOUGH_HIDDEN = (".github", ".gitlab")
_SIGNS_OF_INSTALLED = ("pyvenv.cfg", "CACHEDIR.TAG")
# A hook is given these for the folder that it starts in, and they are wrong for any other.
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


def files_below(folder: Path, on_error: OnError) -> Iterator[Path]:
    """The project's ordinary files, and its submodules' folders, in order. Links are left out."""
    above = [absolute(folder), *absolute(folder).parents]
    depth = next((at for at, each in enumerate(above) if (each / ".git").exists()), 0)
    # One who names a folder that git ignores wants it checked.
    is_kept = depth and git(folder, "check-ignore", "--quiet", "../" + above[0].name) is None
    if is_kept and (listed := _listed_by_git(folder)) is not None:
        return iter(listed)
    inherited = [rule for each in above[1 : depth + 1] for rule in ignored_in(each)]
    return _walk(folder, [rule for rule in inherited if not rule.match(above[0], True)], on_error)


def _listed_by_git(folder: Path) -> list[Path] | None:
    """The tracked files, and the new ones that are not ignored. None if git cannot say."""
    tracked = ls_files(folder, "--cached")
    if tracked is None:
        return None

    @cache
    def is_installed(below: str) -> bool:
        return bool(below) and (
            _is_installed(folder / below) or is_installed(os.path.dirname(below))
        )

    untracked = ls_files(folder, "--others") or []
    new = [name for name in untracked if not is_installed(os.path.dirname(name))]
    paths = (folder / name for name in sorted({*tracked, *new}))
    return [path for path in paths if _is_a_file_or_folder(path)]


def _is_a_file_or_folder(path: Path) -> bool:
    try:
        return stat.S_IFMT(path.lstat().st_mode) in (stat.S_IFREG, stat.S_IFDIR)
    except OSError:
        return False


def _is_installed(folder: Path) -> bool:
    """Whether a folder holds other people's packages, or a cache."""
    return folder.name == "node_modules" or any(
        os.path.exists(folder / sign) for sign in _SIGNS_OF_INSTALLED
    )


def _walk(folder: Path, inherited: list[Patterns], on_error: OnError) -> Iterator[Path]:
    if os.path.exists(folder / ".git") and (listed := _listed_by_git(folder)) is not None:
        yield from listed
        return
    try:
        whole = absolute(folder)
        rules = [*ignored_in(whole), *inherited]
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        on_error(error)
        return
    for entry in entries:
        is_hidden = entry.name.startswith(".") and entry.name not in _SHOWN_THOUGH_HIDDEN
        answers = (rule.match(whole / entry.name, entry.is_dir()) for rule in rules)
        is_ignored = next((answer for answer in answers if answer is not None), False)
        if is_hidden or is_ignored or entry.is_symlink():
            continue
        path = folder / entry.name
        if entry.is_file():
            yield path
        elif entry.is_dir() and not _is_installed(path):
            yield from _walk(path, rules, on_error)


def git(
    folder: Path, *arguments: str, on_failure: Callable[[str], None] | None = None
) -> str | None:
    """What a command prints, or None if it fails. Then `on_failure` is given git's message."""
    command = ["git", "-C", str(folder), "-c", "core.fsmonitor=false", *arguments]
    environment = {name: value for name, value in os.environ.items() if name not in _OF_A_HOOK}
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, check=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        if on_failure:
            said = (
                f"cannot be run: {error.strerror}"
                if isinstance(error, OSError)
                else os.fsdecode(error.stderr)
            )
            on_failure(" ".join(said.split()))
        return None
    return os.fsdecode(done.stdout)


def ls_files(folder: Path, *options: str) -> list[str] | None:
    """The paths that `git ls-files` gives, from the folder; None outside a repository."""
    listed = git(folder, "ls-files", "-z", "--exclude-standard", *options)
    return None if listed is None else listed.split("\0")[:-1]
