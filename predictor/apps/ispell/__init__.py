"""`predictor-ispell`: the pipe protocol of ispell, for Emacs and other clients of Aspell.

`options` reads the command line, `misspellings` decides which words are wrong, and `pipe` speaks
the protocol. This file moves the bytes.

Emacs waits only a few seconds for the banner, so the model and numpy are loaded after it. It also
reads standard error as part of the reply, so nothing is written there unless the run must end.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import predictor
from predictor.apps.exit_status import program
from predictor.apps.imports import uncollected
from predictor.apps.ispell.options import USAGE, Options, parse
from predictor.apps.terminal import printable

BANNER = f"@(#) International Ispell Version 3.1.20 (but really predictor {predictor.__version__})"


def main() -> None:
    with program("predictor-ispell"):
        task, options, files = parse(sys.argv[1:])
        if task == "pipe":
            _answer(options)
        elif task == "list":
            _list(options, files)
        else:
            print(USAGE if task == "help" else BANNER)


def _answer(options: Options) -> None:
    _send(f"{BANNER}\n".encode())
    with uncollected():
        from predictor.apps.ispell.pipe import Pipe

    pipe = Pipe(options)
    for arrived in _arrivals():
        decoded = (_decoded(line, pipe.options.encoding) for line in arrived)
        lines, encodings = zip(*decoded, strict=True)
        _send(b"".join(map(_encoded, pipe.answers(lines), encodings)))


def _list(options: Options, files: list[str]) -> None:
    """Print the misspelt words of the files, or of standard input.

    Real words are never listed: Emacs would mark the word's next use, which may be right.
    """
    with uncollected():
        from predictor.apps.ispell.misspellings import Checker

    checker = Checker(options)
    for name in files or ["-"]:
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        text, encoding = _decoded(data, options.encoding)
        found = checker.misspellings(text, checker.prose(text), real_words=False)
        _send(_encoded("".join(f"{each.word}\n" for each in found), encoding))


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


def _encoded(reply: str, encoding: str) -> bytes:
    return printable(reply).encode(encoding, "replace")


def _decoded(data: bytes, encoding: str) -> tuple[str, str]:
    """The text and its encoding: the one expected, or else Latin-1, which is Emacs's default."""
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        return data.decode("latin-1"), "latin-1"
