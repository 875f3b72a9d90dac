"""Runs the stages of the recipe, and saves each result until one of its inputs changes."""

from __future__ import annotations

import ast
import copyreg
import logging
import pickle
import re
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from xxhash import xxh3_128

from predictor.files.archive import Archive
from predictor.files.writing import replacing

ROOT = Path(__file__).parents[2]
_OWN_LIST = re.compile(r'listed_in\("(.+?)"\)')

copyreg.pickle(Archive, lambda archive: (Archive.of_bytes, (bytes(archive.image),)))
log = logging.getLogger(__name__).info


@dataclass(frozen=True)
class Stage:
    """One step of the recipe. Its result is `build(*results of needs, **options)`.

    Its inputs are those arguments, the content of the files that its options name, the code of the
    recipe that `build` imports with the lists that it reads, and the parts of the package that
    `library` lists.
    """

    build: Callable[..., Any]
    needs: str = ""  # the names of other stages, with spaces between them
    library: Sequence[str] = ()  # files and folders of predictor/
    options: Mapping[str, Any] = field(default_factory=dict)
    is_saved: bool = True  # a stage that only reads data is as quick as loading its result


class Cache:
    """The results of the stages, in a folder that holds the last one of each.

    The saved result of a stage that is `kept` is used as it is, whatever has changed since.
    """

    def __init__(self, stages: Mapping[str, Stage], folder: Path, kept: Collection[str]) -> None:
        self._stages, self._folder, self._kept = stages, folder, kept
        self._keys: dict[str, str] = {}
        self._results: dict[str, Any] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def __getitem__(self, name: str) -> Any:
        if name not in self._results:
            is_fresh = self._saved_key(name) == self._key(name)
            self._results[name] = self._load(name) if is_fresh else self._build(name)
        return self._results[name]

    def release(self, name: str) -> None:
        """Free the memory of a result. It is loaded again if it is needed."""
        self._results.pop(name, None)

    def _key(self, name: str) -> str:
        """A hash of all the inputs of a stage."""
        if name not in self._keys:
            kept = self._saved_key(name) if name in self._kept else None
            self._keys[name] = kept or _hash(self._inputs(self._stages[name]))
        return self._keys[name]

    def _inputs(self, stage: Stage) -> Iterator[bytes]:
        yield from (self._key(need).encode() for need in stage.needs.split())
        for name, value in stage.options.items():
            yield name.encode()
            yield from _contents(value) if isinstance(value, Path) else [repr(value).encode()]
        library = (file for part in stage.library for file in _files(ROOT / "predictor" / part))
        code = {*_imported_by(stage.build.__module__), *(f for f in library if f.suffix == ".py")}
        yield from map(_syntax, sorted(code))
        for file in sorted(code):
            for name in _OWN_LIST.findall(file.read_text("utf-8")):
                yield (file.parent / "lists" / name).read_bytes()

    def _saved_key(self, name: str) -> str | None:
        if not self._path(name).exists():
            return None
        with self._path(name).open("rb") as file:
            return str(pickle.load(file))

    def _load(self, name: str) -> Any:
        with self._path(name).open("rb") as file:
            pickle.load(file)  # the key
            return pickle.load(file)

    def _build(self, name: str) -> Any:
        stage = self._stages[name]
        arguments = [self[need] for need in stage.needs.split()]
        started = time.perf_counter()
        result = stage.build(*arguments, **stage.options)
        if stage.is_saved:
            with replacing(self._path(name)) as file:
                pickle.dump(self._key(name), file)
                pickle.dump(result, file, pickle.HIGHEST_PROTOCOL)
            log("%s took %.0f s", name, time.perf_counter() - started)
        return result

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.pickle"


def _hash(parts: Iterator[bytes]) -> str:
    digest = xxh3_128()
    for part in parts:
        digest.update(xxh3_128(part).digest())
    return digest.hexdigest()


def _files(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted(filter(Path.is_file, path.rglob("*")))


def _contents(path: Path) -> Iterator[bytes]:
    """The name and the bytes of a file, or of each file in a folder."""
    for file in _files(path):
        yield from (file.relative_to(path).as_posix().encode(), file.read_bytes())


def _imported_by(module: str) -> set[Path]:
    """The file of a module of the recipe, and those of the others that it needs."""
    found, waiting = set(), [module]
    while waiting:
        file = ROOT / f"{waiting.pop().replace('.', '/')}.py"
        if file not in found and file.is_file():
            found.add(file)
            waiting += _recipe_imports(file)
    return found


@cache
def _recipe_imports(file: Path) -> list[str]:
    """What a file imports from the recipe. In `from a import b`, either may be the module."""
    return [
        name
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("models.recipe")
        for name in (f"{node.module}", *(f"{node.module}.{each.name}" for each in node.names))
    ]


@cache
def _syntax(file: Path) -> bytes:
    """What a file of Python does, so that a new comment or layout rebuilds nothing."""
    tree = ast.parse(file.read_text("utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None  # a docstring
    return ast.dump(tree).encode()
