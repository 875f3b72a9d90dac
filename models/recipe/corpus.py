"""The data that the recipe is given: the corpus, marked text, and lists of misspellings."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from predictor import read_lines, read_text
from predictor.files.text_io import list_files

Pair = tuple[str, str]  # as typed, and as meant
HELD_OUT = 0.012  # the end of each source is kept back, to fit the corrector on


@dataclass
class Source:
    """One file of the corpus. Its genre is its folder: everyday, prose or technical."""

    name: str
    text: str
    held_out: str = ""
    genre: str = "prose"


class Marked(NamedTuple):
    """A text with real errors, and its correction. Only a programmer's text has a project."""

    noisy: str
    clean: str
    project: str = ""


@dataclass
class Sets:
    web: list[Marked]
    code: list[Marked]
    typing_pairs: list[Pair]  # from programmers
    prose_pairs: list[Pair]  # from the editors of an encyclopedia

    @classmethod
    def read(cls, folder: Path) -> Sets:
        web, code = (_read_marked(folder / f"{name}-train.jsonl") for name in ("web", "code"))
        in_prose = folder / "pairs-train-wikipedia.tsv"
        others = sorted(set(folder.glob("pairs-train-*.tsv")) - {in_prose})
        return cls(web, code, _read_pairs(others), _read_pairs([in_prose]))


def read_sources(corpus: Path) -> list[Source]:
    sources = []
    for path in map(Path, list_files(corpus)):
        if path.name != "SOURCES.tsv":
            text = read_text(path)
            cut = text.rfind("\n", 0, int(len(text) * (1 - HELD_OUT))) + 1 or len(text)
            name = path.name.partition(".")[0]
            sources.append(Source(name, text[:cut], text[cut:], path.parent.name))
    return sources


def _read_marked(path: Path) -> list[Marked]:
    rows = map(json.loads, read_lines(path))
    return [Marked(row["noisy"], row["clean"], row.get("repo", "")) for row in rows]


def _read_pairs(paths: list[Path]) -> list[Pair]:
    rows = (line.lower().split("\t") for path in paths for line in read_lines(path))
    return [(row[0], row[1]) for row in rows if len(row) > 1]
