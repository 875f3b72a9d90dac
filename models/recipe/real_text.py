"""The labelled sets as samples, dealt into folds.

Tables of the spelling file remember the errors of the labelled text. A ranker that met those same
errors would trust the tables blindly. So each fold meets a file that was built from the others.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from models.recipe.known_misspellings import KnownMisspellings
from models.recipe.labelled import Labelled
from models.recipe.marking import (
    DOUBLED,
    NO_SPACE,
    WRONG_ARTICLE,
    doubting,
    marked_sample,
    without_labels,
)
from models.recipe.wordlists import WordLists
from predictor import tokenize
from predictor.training.rankers.samples import Sample

# The `code` set is from the projects of the corpus, so its folds must hide the most jargon.
PLAIN_FOLDS, JARGON_FOLDS = range(3), range(3, 5)
BLOCK = 100  # rows that stay together, in a set that has no projects
HELD_OUT = 7  # of so many projects or blocks, one is fitted on by no ranker
CHAT = ("irc", "forums")  # the sources of the chat set
PROGRAMMING = ("code", "commits", "findings")
SOURCES = ("web", *CHAT, *PROGRAMMING)
# The kinds of error that the labels of a source leave out, or often miss.
_UNLABELLED = {"web": (DOUBLED, WRONG_ARTICLE, NO_SPACE), "code": (DOUBLED,)}
_TWO_CAPITALS = re.compile(r"\b[A-Z]{2}(?!e?s\b)[a-z]+\b")


class RealText(NamedTuple):
    typed: Sample
    corrected: Sample
    origin: str  # its project, or the corpus's name for its source
    fold: int
    is_held_out: bool


def real_texts(
    web: Sequence[Labelled],
    chat: Sequence[Labelled],
    code: Sequence[Labelled],
    commits: Sequence[Labelled],
    findings: Sequence[Labelled],
    misspellings: KnownMisspellings,
    lists: WordLists,
) -> list[RealText]:
    """The texts of one project or block stand together."""
    irc = [row for row in chat if row.source == "ubuntu-irc"]
    forums = [row for row in chat if row.source != "ubuntu-irc"]
    together: list[tuple[dict[str, Sequence[Labelled]], range]] = [
        ({"web": web}, PLAIN_FOLDS),
        ({"irc": irc}, PLAIN_FOLDS),
        ({"forums": forums}, PLAIN_FOLDS),
        ({"commits": commits, "findings": findings}, PLAIN_FOLDS),  # they share their projects
        ({"code": code}, JARGON_FOLDS),
    ]
    texts = []
    for sets, folds in together:
        for group, source, row in _grouped(sets):
            typed, corrected = (
                _sample(each, source, misspellings.typos, lists)
                for each in (row, row._replace(noisy=row.clean))
            )
            fold, is_held_out = folds[group % len(folds)], group % HELD_OUT == HELD_OUT - 1
            texts.append(RealText(typed, corrected, row.project or row.source, fold, is_held_out))
    return texts


def _grouped(sets: dict[str, Sequence[Labelled]]) -> Iterator[tuple[int, str, Labelled]]:
    """Each row with the number of its project or block, and with the name of its set."""
    groups: dict[str | int, list[tuple[str, Labelled]]] = {}
    for source, rows in sets.items():
        for at, row in enumerate(rows):
            groups.setdefault(row.project or at // BLOCK, []).append((source, row))
    for number, members in enumerate(groups.values()):
        yield from ((number, source, row) for source, row in members)


def _sample(row: Labelled, source: str, typos: set[str], lists: WordLists) -> Sample:
    sample, tokens = marked_sample(row.noisy, row.clean, source), tokenize(row.noisy)
    for match in _TWO_CAPITALS.finditer(row.noisy):  # no set labels letter case
        if lists.common_size.get(match[0].lower(), 100) <= 20:
            sample.meant.setdefault(match.start(), (match.end(), match[0].lower()))
    if row.only_at is not None:
        others = {token.start for token in tokens if token.start != row.only_at}
        return without_labels(sample, others)
    if source in _UNLABELLED:
        missed = {token.start for token in tokens if token.text in typos}
        sample = without_labels(sample, missed.difference(sample.meant))
    return doubting(sample, *_UNLABELLED.get(source, [NO_SPACE]))
