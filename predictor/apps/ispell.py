"""`predictor-ispell`: the pipe protocol of ispell, for Emacs and other clients of Aspell.

Emacs waits only a few seconds for the banner, so the model and numpy are loaded after it. It also
reads standard error as part of the reply, so nothing is written there unless the run must end.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from getopt import GetoptError, gnu_getopt
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import predictor
from predictor import InputError, PredictorError
from predictor.apps.exit_status import program
from predictor.apps.terminal import printable
from predictor.threads import batches, in_threads

if TYPE_CHECKING:
    from predictor import Edit

BANNER = f"@(#) International Ispell Version 3.1.20 (but really predictor {predictor.__version__})"
USAGE = """usage: predictor-ispell -a | -l | -v  [-d DICTIONARY] [-p FILE] [-t | -H]

  -a             answer each line of standard input, by ispell's pipe protocol
  -l             list the misspelt words of standard input
  -v             print the version
  -d DICTIONARY  en, en_US, en_GB, american, british, or the path of a model
  -p FILE        add words to this list, not to your profile
  -t, -H         read the text as LaTeX, or as HTML"""

# The other options that clients pass to ispell, Aspell and Hunspell are taken and ignored.
_SHORT, _LONG = "alvhd:p:tHnmBCPSbxi:T:w:W:", ["help", "version", "encoding=", "lang=", "sug-mode="]
_COMMANDS = (*"*&@!%+-#~", "$$")  # "#" saves the added words, which here is done at once
_BATCH = 20_000  # characters
_ENGLISH = re.compile(r"(?i)(en([_-].*)?|english|default|american|british|canadian)")
_ONE_WORD = re.compile(r"\^?[^\W\d_]+(?:['’][^\W\d_]+)*")


class Pipe:
    """One session of the pipe protocol: the model, the word list and the client's modes."""

    def __init__(self, model: str | None, personal_list: str | None, format: str) -> None:
        from predictor.apps.checker.wordlist import WordList
        from predictor.apps.own_profile import usable_profile

        self.predictor = predictor.Predictor.load(model, profile=usable_profile())
        self.words = WordList(Path(personal_list).expanduser() if personal_list else None)
        self.format, self.terse = format, False

    def answers(self, lines: Iterable[str]) -> Iterator[str]:
        """The reply to each line.

        A command gets an empty reply. Text gets one line for each word, and then a blank line.
        """
        for is_command, run in groupby(lines, lambda line: line.startswith(_COMMANDS)):
            if is_command:
                for line in run:
                    self._obey(line[0], line[1:].strip())
                    yield ""
            else:
                for replies in in_threads(self._replies, batches(run, _BATCH)):
                    yield from replies

    def _replies(self, lines: list[str]) -> list[str]:
        return ["\n".join([*self._results(line), ""]) + "\n" for line in lines]

    def _obey(self, command: str, rest: str) -> None:
        if command in ("*", "&"):
            self._add(rest.lower() if command == "&" else rest)
        elif command == "@":
            self.words.accept(rest)
        elif command in ("!", "%"):
            self.terse = command == "!"
        elif command in ("+", "-"):
            self.format = "latex" if command == "+" and rest in ("", "tex") else "text"

    def misspelt(self, text: str) -> Iterator[str]:
        """The misspelt words of a text, for `-l`.

        Real words are never listed: Emacs would mark the word's next use, which may be right.
        """
        for _, word, _ in self._errors(self._mask(text), text, real_words=False):
            yield word

    def _results(self, line: str) -> list[str]:
        shift = line.startswith("^")  # offsets count the "^"
        text = line[shift:]
        mask = self._mask(text)
        results = {
            start: f"& {word} {len(guesses)} {start + shift}: {', '.join(guesses)}"
            if guesses
            else f"# {word} {start + shift}"
            for start, word, guesses in self._errors(mask, text, real_words=" " in text.strip())
        }
        is_one_word = _ONE_WORD.fullmatch(line)
        if not self.terse:
            words = (token for token in predictor.tokenize(mask) if token.kind == "word")
            results = {token.start: "*" for token in words} | results
        lines = [results[start] for start in sorted(results)]
        # Emacs takes two results for one of its words as a fault.
        return sorted(lines, key="*".__eq__)[:1] if is_one_word else lines

    def _errors(
        self, mask: str, text: str, real_words: bool
    ) -> Iterator[tuple[int, str, list[str]]]:
        for edit in self._edits(mask, real_words):
            if text.startswith(edit.original, edit.start) and edit.original not in self.words:
                guesses = [each for each in (edit.replacement, *edit.alternatives) if each]
                yield edit.start, edit.original, guesses

    def _edits(self, mask: str, real_words: bool) -> Iterator[Edit]:
        from dataclasses import replace

        for edit in self.predictor.check(mask):
            if edit.kind in (
                "join",
                "doubled",
            ):  # the protocol has no way to name two words as one error
                for piece in re.finditer(r"\S+", edit.original):
                    for alone in self.predictor.check(piece[0]):
                        if alone.kind != "real-word":
                            yield replace(alone, start=edit.start + piece.start() + alone.start)
            elif edit.kind != "real-word" or (real_words and edit.sure):
                yield edit

    def _mask(self, text: str) -> str:
        from predictor.apps.prose import find_prose

        return text if self.format == "text" else find_prose(text, self.format).mask

    def _add(self, word: str) -> None:
        with suppress(PredictorError, OSError):  # a command has no reply that could tell of it
            (self.words.add if self.words.path else self.predictor.add_word)(word)
        self.words.accept(word)


def main() -> None:
    with program("predictor-ispell"):
        try:
            _run(sys.argv[1:])
        except GetoptError as error:
            raise InputError(f"{error}; see predictor-ispell --help") from None


def _run(arguments: list[str]) -> None:
    pairs, words = gnu_getopt(arguments, _SHORT, _LONG)
    options = dict(pairs)
    if "-h" in options or "--help" in options:
        return print(USAGE)
    if "-v" in options or "--version" in options:
        return print(BANNER)
    is_pipe = "-a" in options or words == ["pipe"]
    if not is_pipe and "-l" not in options and words != ["list"]:
        raise GetoptError("give -a, -l or -v")
    model = _model(options.get("-d") or options.get("--lang") or "en")
    if is_pipe:
        _send(f"{BANNER}\n".encode())
    format = "latex" if "-t" in options else "html" if "-H" in options else "text"
    pipe = Pipe(model, options.get("-p"), format)
    if not is_pipe:
        text, encoding = _decoded(sys.stdin.buffer.read())
        return _send(_encoded("".join(f"{word}\n" for word in pipe.misspelt(text)), encoding))
    for arrived in _arrivals():
        lines, encodings = zip(*map(_decoded, arrived), strict=True)
        _send(b"".join(map(_encoded, pipe.answers(lines), encodings)))


def _arrivals() -> Iterator[list[bytes]]:
    """The lines that have come so far: one from an editor, which waits, and many from a file."""
    held = bytearray()
    while data := os.read(sys.stdin.fileno(), 1 << 20):
        held += data
        if b"\n" in data:
            *lines, held = held.split(b"\n")
            yield [bytes(line).rstrip(b"\r") for line in lines]
    if held:
        yield [bytes(held).rstrip(b"\r")]


def _send(data: bytes) -> None:
    """Write a reply in one piece. Emacs takes a banner's late line end for the end of a reply."""
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _model(dictionary: str) -> str | None:
    """The model path that a dictionary name stands for, or None for bundled English."""
    if os.path.isfile(dictionary):
        return dictionary
    if _ENGLISH.fullmatch(dictionary):
        return None
    raise InputError(f"there is no dictionary {dictionary!r}; give en or the path of a model")


def _encoded(reply: str, encoding: str) -> bytes:
    return printable(reply).encode(encoding, "replace")


def _decoded(data: bytes) -> tuple[str, str]:
    """The text and its encoding: UTF-8, or else Latin-1, which Emacs sends by default."""
    try:
        return data.decode(), "utf-8"
    except UnicodeDecodeError:
        return data.decode("latin-1"), "latin-1"
