"""Files into a profile: text is learned, and the words of a list are added."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from predictor.errors import InputError
from predictor.files import word_lists
from predictor.files.hunspell_affixes import Affixes
from predictor.files.text_io import FilePath, read_blocks
from predictor.personal.learning import words_to_add
from predictor.personal.profile import MAX_LISTED, Profile


def import_file(
    profile: Profile,
    learn: Callable[[str], int],
    path: FilePath,
    kind: str | None,
    encoding: str | None,
) -> dict[str, Any]:
    if kind not in (None, "text", "words"):
        raise InputError(f"there is no kind of file called {kind!r}; choose text or words")
    name, blocks = os.fspath(path), read_blocks(path, encoding or word_lists.encoding_of(path))
    first = next(blocks, "")
    if kind == "text" or not (kind or word_lists.is_word_list(name, first)):
        return {"file": name, "kind": "text", "learned": sum(map(learn, chain([first], blocks)))}
    text = _whole_list(name, chain([first], blocks))
    accepted, forbidden = word_lists.parse(text, Affixes.beside(path))
    added = [entry for entry in accepted if words_to_add(entry)]
    profile.add_words(added)
    profile.forget(forbidden)
    return {
        "file": name,
        "kind": "words",
        "added": len(added),
        "forgotten": len(forbidden),
        "skipped": len(accepted) - len(added),
    }


def _whole_list(name: str, blocks: Iterable[str]) -> str:
    """The text of a list, of which no more is read than is allowed."""
    read, lines = [], 0
    for block in blocks:
        read.append(block)
        if (lines := lines + (block.count("\n") or block.count("\r"))) > MAX_LISTED:
            raise InputError(
                f"{name} has over {MAX_LISTED:,} lines, too many for a word list;"
                " train a model on it"
            )
    return "".join(read)
