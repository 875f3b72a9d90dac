"""The corpus: plain text from many sources, of which the end of each is held out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from predictor import read_text
from predictor.files.text_io import list_files
from predictor.lm.estimation.counting import NgramCounter
from predictor.lm.estimation.pipeline import budget_for

HELD_OUT = 0.012  # the end of each source is kept back, to fit the corrector on

budget = budget_for(None)


@dataclass
class Source:
    """One file of the corpus. Its genre is its folder: everyday, prose or technical."""

    name: str
    text: str
    held_out: str = ""
    genre: str = "prose"


def read_sources(corpus: Path) -> list[Source]:
    sources = []
    for path in map(Path, list_files(corpus)):
        if path.name != "SOURCES.tsv":
            text = read_text(path)
            cut = text.rfind("\n", 0, int(len(text) * (1 - HELD_OUT))) + 1 or len(text)
            name = path.name.partition(".")[0]
            sources.append(Source(name, text[:cut], text[cut:], path.parent.name))
    return sources


def count_sources(sources: Iterable[Source], order: int) -> NgramCounter:
    counter = NgramCounter(order, "default", budget)
    counter.add_text(source.text for source in sources)
    return counter
