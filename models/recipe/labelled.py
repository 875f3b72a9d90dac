"""Real text with its errors labelled, and lists of misspellings."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

from predictor import read_lines

Pair = tuple[str, str]  # as typed, and as meant


class Labelled(NamedTuple):
    """A text with real errors, and its correction."""

    noisy: str
    clean: str
    project: str = ""  # only a programmer's text has one
    source: str = ""  # of a chat message: the corpus's name for where it is from
    only_at: int | None = None  # the start of the one word that was judged, if not all were


class Misspellings(NamedTuple):
    typing: list[Pair]  # from programmers
    prose: list[Pair]  # from the editors of an encyclopedia


def read_labelled(path: Path) -> list[Labelled]:
    rows = map(json.loads, read_lines(path))
    return [Labelled(r["noisy"], r["clean"], r.get("repo", ""), r.get("source", "")) for r in rows]


def read_findings(path: Path) -> list[Labelled]:
    """A checker's findings in prose, each judged to be an error or a false alarm."""
    findings = []
    for row in map(json.loads, read_lines(path)):
        if "before" in row:
            noisy, clean = (row["before"] + row[key] + row["after"] for key in ("word", "meant"))
            findings.append(Labelled(noisy, clean, row["repo"], only_at=len(row["before"])))
    return findings


def read_misspellings(codespell: Path, typos: Path, wikipedia: Path) -> Misspellings:
    return Misspellings(_read_pairs(codespell) + _read_pairs(typos), _read_pairs(wikipedia))


def _read_pairs(path: Path) -> list[Pair]:
    rows = (line.lower().split("\t") for line in read_lines(path))
    return [(row[0], row[1]) for row in rows if len(row) > 1]
