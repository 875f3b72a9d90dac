"""A file of words to accept, one a line. The personal lists of Aspell and Hunspell are read too."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import predictor as library
from predictor import InputError
from predictor.checker.paths import require_inside
from predictor.files import word_lists
from predictor.files.text_file import TextFile

_PLURALS = [(r"(?<=\w{2}[^s])s$", ""), (r"([sxz]|[cs]h)es$", r"\1"), (r"(?<=[^aeiou])ies$", "y")]


class AcceptedWords:
    """An entry accepts a word in any case, with its plural and its possessive.

    The words of an entry that has several are accepted only together: see `phrases_in`.
    """

    def __init__(
        self, path: Path | None = None, words: Iterable[str] = (), top: Path | None = None
    ) -> None:
        """The file is written only if it lies below `top`."""
        self.path, self._top = path, top
        self._written: dict[str, str] = {}
        entries = word_lists.read(path).accepted if path and path.is_file() else []
        split = [entry.split() for entry in (*entries, *words)]
        self._phrases = [r"[\W_]{0,20}".join(map(re.escape, each)) for each in split if each[1:]]
        self.accept("\n".join(each[0] for each in split if len(each) == 1))

    def __contains__(self, text: str) -> bool:
        """Whether it holds any word of the text."""
        forms = (form for word in text.split() for form in _with_singulars(key(word)))
        return bool(self._written) and any(form in self._written for form in forms)

    def phrases_in(self, text: str) -> list[tuple[int, int]]:
        """The spans of the entries of several words. Markup or a line end may part the words."""
        matches = re.finditer(f"(?i){'|'.join(self._phrases)}", text) if self._phrases else ()
        return [found.span() for found in matches]

    def starting(self, prefix: str) -> list[str]:
        """The words with this prefix, as they were written."""
        start = key(prefix)
        return [word for each, word in self._written.items() if each.startswith(start)]

    def accept(self, text: str) -> None:
        """Accept the words of a text for as long as this object lives."""
        tokens = library.tokenize(text) if text else ()
        self._written |= {key(t.text): t.text for t in tokens if t.kind == "word"}

    def add(self, word: str) -> None:
        """Accept a word and append it to the file, which keeps its order, comments and form."""
        if len(word.split()) != 1 or not word.isprintable():
            raise InputError(f"{word[:40]!r} cannot be added: give one word")
        if self.path and word not in self:
            if self._top:
                require_inside(self.path, self._top)
            file = TextFile(self.path, word_lists.encoding_of(self.path), create=True)
            file.save(word_lists.with_word(file.text, word, self.path, file.encoding))
        self.accept(word)


def key(word: str) -> str:
    """The form in which words are compared: in small letters, and without "'s"."""
    return unicodedata.normalize("NFC", word).lower().replace("’", "'").removesuffix("'s")


def _with_singulars(word: str) -> list[str]:
    """A word, and those of which it would be the regular plural."""
    return [word, *(re.sub(ending, stem, word) for ending, stem in _PLURALS)]
