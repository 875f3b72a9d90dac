"""Word lists: those of Hunspell, Aspell, LibreOffice and Gboard, and plain ones."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from predictor.errors import InputError
from predictor.files.hunspell_affixes import Affixes
from predictor.files.text_io import FilePath, read_text, split_lines

_ASPELL_HEADER = re.compile(
    r"\s*personal_ws-1\.1[ \t]+(?P<language>\S+)[ \t]+\d+(?:[ \t]+(?P<encoding>[\w.-]+))?"
)
_LIBREOFFICE_HEADER, _GBOARD_HEADER = "OOoUserDict1", "# Gboard Dictionary"
_LIST_NAME = re.compile(r"(?i)(^|[/\\])\.?hunspell_\w+$|\.(dic|pws)(\.\w{2,3})?$")
_ASPELL_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_ASPELL_ENGLISH = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ']+")  # the letters of Latin-1
# What Aspell takes a list to be in when its header does not say. For most languages it is Latin-1.
_ASPELL_ENCODINGS = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "sk", "sl"), "iso-8859-2"),
    "el": "iso-8859-7",
    "ru": "koi8-r",
    "tr": "iso-8859-9",
    "uk": "koi8-u",
}
_COMMENT = re.compile(r"(?<!\S)#")
_LONE_WORD = re.compile(r"\*?\w[^\s,;!?]*|\d+")
_FIELDS = re.compile(r"\t| \w\w:")  # what follows a word in a Hunspell dictionary, as " po:noun"
_HYPHENATION = re.compile(r"=|\[[^][]*\]")  # LibreOffice's marks, as in "Schiff[f]=fahrt"


class ListedWords(NamedTuple):
    accepted: list[str]
    forbidden: list[str]


def is_word_list(name: str, text: str) -> bool:
    """Whether a file's name, its header or its one word a line shows it to be a list."""
    if text.lstrip().startswith("personal_repl-1.1"):
        raise InputError(f"{name} is Aspell's list of replacements; import the .pws file beside it")
    has_header = text.startswith((_LIBREOFFICE_HEADER, _GBOARD_HEADER))
    if has_header or _ASPELL_HEADER.match(text) or _LIST_NAME.search(name):
        return True
    entries = _entries(text)
    return bool(entries) and all(map(_LONE_WORD.fullmatch, entries))


def read(path: FilePath) -> ListedWords:
    return parse(read_text(path, encoding_of(path)), Affixes.beside(path))


def encoding_of(path: FilePath) -> str | None:
    """The encoding that a list's header or its .aff file calls for, or None to detect it."""
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        first_line = file.readline(200)
        if not (header := _ASPELL_HEADER.match(first_line.decode("latin-1"))):
            return Affixes.beside(path).encoding
        if header["encoding"]:
            return header["encoding"]
        rest = file.read()
    is_utf8 = not rest.isascii() and rest.decode("utf-8", "ignore").encode() == rest
    return "utf-8" if is_utf8 else _ASPELL_ENCODINGS.get(header["language"][:2], "latin-1")


def parse(text: str, affixes: Affixes | None = None) -> ListedWords:
    """The words of a list. A dictionary of Hunspell's needs the `affixes` of its .aff file."""
    if text.startswith(_LIBREOFFICE_HEADER):
        entries = _libreoffice_entries(text)
    elif text.startswith(_GBOARD_HEADER):
        entries = _gboard_entries(text)
    else:
        entries = _hunspell_entries(text, affixes or Affixes())
    found = [(word.strip(), is_right) for word, is_right in entries if word.strip()]
    wrong = {word for word, is_right in found if not is_right}
    accepted = [word for word, _ in found if word not in wrong]
    # A profile forgets a word in every case, so "paris" must not take "Paris" with it.
    kept = set(map(str.lower, accepted))
    return ListedWords(accepted, sorted(word for word in wrong if word.lower() not in kept))


def _hunspell_entries(text: str, affixes: Affixes) -> Iterator[tuple[str, bool]]:
    """Each word, and whether it is right. Plain lists and Aspell's read the same way.

    "*word" forbids a word. What follows a slash inflects it, or is a flag of the .aff file.
    """
    entries = _entries(re.sub(r"(?m)^\t.*", "", text) if affixes.is_present else text)
    if entries and entries[0].isdigit():  # a dictionary starts with its size
        entries = [_FIELDS.split(entry, maxsplit=1)[0] for entry in entries[1:]]
    elif entries and _ASPELL_HEADER.match(entries[0]):
        del entries[0]
    for entry in entries:
        stem, *flags = re.split(r"(?<!\\)/", entry, maxsplit=1)
        word, marks = stem.replace("\\/", "/"), affixes.flags_in("".join(flags))
        if word.startswith("*") or marks & affixes.forbidding:
            yield word.removeprefix("*"), False
        elif not marks & affixes.binding:
            yield word, True


def _libreoffice_entries(text: str) -> Iterator[tuple[str, bool]]:
    """The words after the line "---". A negative list holds "wrong==right"."""
    header, _, body = "\n".join(split_lines(text)).partition("\n---")
    for entry in _entries(body):
        yield _HYPHENATION.sub("", entry.partition("==")[0]), "type: negative" not in header


def _gboard_entries(text: str) -> Iterator[tuple[str, bool]]:
    """The middle of each row of a shortcut, a word and a language."""
    rows = (line.split("\t") for line in split_lines(text) if not line.startswith("# "))
    return ((row[1], True) for row in rows if len(row) > 1)


def written(words: Sequence[str], style: str, language: str) -> str:
    """A list in the style "hunspell", which is also the plain one, or "aspell"."""
    if style == "aspell":
        if not re.fullmatch(r"[A-Za-z]{2,3}([_-]\w+)?", language):
            raise InputError(f"{language!r} is not a language code; give one such as en or de")
        words = [word for word in words if _fits_aspell(word, language)]
        words.insert(0, f"personal_ws-1.1 {language} {len(words)} utf-8")
    elif style != "hunspell":
        raise InputError(f"there is no list style called {style!r}; choose hunspell or aspell")
    return "".join(f"{word}\n" for word in words)


def with_word(text: str, word: str, path: FilePath, encoding: str) -> str:
    """The text of the list at `path` with one more word, in a form that its own program reads."""
    end = "\r\n" if "\r\n" in text else "\n"
    if Path(path).suffix == ".pws" and not _ASPELL_HEADER.match(text):
        text = f"personal_ws-1.1 en 0 {encoding}{end}{text}"  # the count is only a hint
    if header := _ASPELL_HEADER.match(text):
        word = word.replace("’", "'")
        if not _fits_aspell(word, header["language"]):
            raise InputError(f"{word!r} cannot be added: Aspell would then refuse {path}")
        if encoding == "utf-8" and not header["encoding"]:
            text = f"{header[0]} utf-8{text[header.end() :]}"
    elif text.startswith(_GBOARD_HEADER):
        word = f"\t{word}\t"
    return (text.removesuffix(end) + end if text else "") + word + end


def _fits_aspell(word: str, language: str) -> bool:
    """One entry with a hyphen, a digit or a letter of another alphabet stops Aspell."""
    is_foreign = language.startswith("en") and not _ASPELL_ENGLISH.fullmatch(word)
    return bool(_ASPELL_WORD.fullmatch(word)) and not is_foreign


def _entries(text: str) -> list[str]:
    """The lines without their comments. A "#" starts one only after a space, so "C#" is a word."""
    lines = (_COMMENT.split(line, maxsplit=1)[0].strip() for line in split_lines(text))
    return list(filter(None, lines))
