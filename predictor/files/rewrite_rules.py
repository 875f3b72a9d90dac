"""A search's synonyms and fixed rewrites, in the plain form of Solr's and Elasticsearch's files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from predictor.errors import InputError
from predictor.files.text_io import FilePath, read_lines

_ARROW = re.compile(r"=>|->|→")
_COMMENT = re.compile(r'^[ "]*#.*|\s#(?!\d).*')  # but neither "c#" nor "envelope #10"
_SEPARATOR = re.compile(r"[,;\t]")


def read_rewrites(
    path: FilePath, encoding: str | None = None
) -> Iterator[tuple[list[str], str | None]]:
    """The phrases of each line, and what they become. For a line of synonyms, that is None.

    `tv, telly` is a line of synonyms, and `i-pod, i pod => ipod` a fixed rewrite. A # at the
    start of a word begins a comment.
    """
    for number, line in enumerate(read_lines(path, encoding), 1):
        sides = [_phrases(side) for side in _ARROW.split(_COMMENT.sub("", line))]
        if sides == [[]]:
            continue
        if len(sides) == 1 and len(sides[0]) > 1:
            yield sides[0], None
        elif len(sides) == 2 and sides[0] and len(sides[1]) == 1:
            yield sides[0], sides[1][0]
        else:
            raise InputError(
                f"{os.fspath(path)}:{number} is no rule; write synonyms as `tv, telly`, "
                "and a rewrite, which has one result, as `i-pod, i pod => ipod`"
            )


def _phrases(side: str) -> list[str]:
    return [phrase for cell in _SEPARATOR.split(side) if (phrase := cell.strip(' "'))]
