"""The personal word lists of Hunspell and Aspell, and plain lists with a word on each line."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from predictor.errors import InputError
from predictor.files.text_io import split_lines

_ASPELL_HEADER = re.compile(r"\s*personal_ws-1\.1[ \t]+\S+[ \t]+\d+(?:[ \t]+([\w.-]+))?")
_LIST_NAME = re.compile(r"(?i)(^|[/\\])\.?hunspell_\w+$|\.(dic|pws)(\.\w{2,3})?$")
_ASPELL_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_COMMENT = re.compile(r"(?<!\S)#")
_LONE_WORD = re.compile(r"\*?\w[^\s,;!?]*|\d+")


class WordList(NamedTuple):
    accepted: list[str]
    forbidden: list[str]


def is_word_list(name: str, text: str) -> bool:
    """Whether a file's name, its header or its one word a line shows it to be a list."""
    if text.lstrip().startswith("personal_repl-1.1"):
        raise InputError(f"{name} is Aspell's list of replacements; import the .pws file beside it")
    if _LIST_NAME.search(name) or _ASPELL_HEADER.match(text):
        return True
    entries = _entries(text)
    return bool(entries) and all(map(_LONE_WORD.fullmatch, entries))


def declared_encoding(text: str) -> str | None:
    header = _ASPELL_HEADER.match(text)
    return header[1] if header else None


def parse(text: str) -> WordList:
    """In Hunspell's lists "*word" forbids a word, and what follows a slash only inflects it."""
    entries = _entries(text)
    if entries and (_ASPELL_HEADER.match(entries[0]) or entries[0].isdigit()):
        del entries[0]
    stems = [re.split(r"(?<!\\)/", entry)[0].replace("\\/", "/") for entry in entries]
    return WordList(
        [stem for stem in stems if stem and not stem.startswith("*")],
        [stem[1:] for stem in stems if stem.startswith("*") and stem[1:].strip()],
    )


def written(words: Sequence[str], style: str, language: str) -> str:
    """A list in the style "hunspell", which is also the plain one, or "aspell"."""
    if style == "aspell":
        if not re.fullmatch(r"[A-Za-z]{2,3}([_-]\w+)?", language):
            raise InputError(f"{language!r} is not a language code; give one such as en or de")
        # One entry that Aspell cannot read stops it, and its English is in Latin-1.
        limit = "\xff" if language.startswith("en") else "\U0010ffff"
        words = [word for word in words if _ASPELL_WORD.fullmatch(word) and max(word) <= limit]
        words.insert(0, f"personal_ws-1.1 {language} {len(words)} utf-8")
    elif style != "hunspell":
        raise InputError(f"there is no list style called {style!r}; choose hunspell or aspell")
    return "".join(f"{word}\n" for word in words)


def _entries(text: str) -> list[str]:
    """The lines without their comments. A "#" starts one only after a space, so "C#" is a word."""
    lines = (_COMMENT.split(line, maxsplit=1)[0].strip() for line in split_lines(text))
    return list(filter(None, lines))
