"""`predictor check` beside Aspell on a folder of well-edited documentation, and the server's speed.

    python benchmarks/documentation.py /usr/share/doc/python3/html/_sources [--time]

The text is taken to be right, so every change and alarm counts against the program that makes it.
Some are true typos: read the samples. Aspell is given only the prose that `check` finds, so that it
is not blamed for markup.
"""

from __future__ import annotations

import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click

from predictor import read_text, tokenize
from predictor.files.text_io import list_files
from predictor.prose import find_prose, with_lf
from predictor.prose.formats import format_of

PREDICTOR = [sys.executable, "-m", "predictor"]
ASPELL = ["aspell", "--lang=en_US", "--encoding=utf-8", "--mode=url"]


def prose_in(folder: Path) -> str:
    """The prose of the files, with "0" for each piece of code, which neither program checks."""
    paths = map(Path, list_files(folder))
    masks = (
        find_prose(with_lf(read_text(path)), format).mask
        for path in paths
        if (format := format_of(path.name))
    )
    text = re.sub(r"\w*x0+\w*", "0", "\n\n".join(masks))
    return re.sub(r" +", " ", re.sub(r"\n\s*\n", "\n\n", text))


def alarms(folder: Path) -> tuple[list[dict[str, Any]], list[str], int]:
    """What a strict check finds, the words that Aspell marks, and the number of words."""
    done = _run([*PREDICTOR, "check", "--no-profile", "--strict", "--json", str(folder)])
    prose = prose_in(folder)
    words = sum(token.kind == "word" for part in prose.split("\n\n") for token in tokenize(part))
    return json.loads(done), _run([*ASPELL, "list"], prose).split(), words


def time_check(prose: str, repeats: int = 3) -> dict[str, float]:
    """Seconds for each program to check the same text and suggest fixes, start-up included."""
    piped = "!\n" + "".join(f"^{line}\n" for line in prose.split("\n"))
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "prose.txt")
        path.write_text(prose, "utf-8")
        check = [*PREDICTOR, "check", "--no-profile", "--no-cache", str(path)]
        return {
            "predictor check": _seconds(lambda: _run(check), repeats),
            "aspell -a": _seconds(lambda: _run([*ASPELL, "-a"], piped), repeats),
        }


def time_server(prose: str, size: int, repeats: int = 100) -> dict[str, float]:
    """Seconds from a message to its answer, in the middle of a document of `size` characters."""
    text = (prose * (size // len(prose) + 1))[:size]
    # Both sizes are edited in the same paragraph.
    head = text[: text.rfind("\n\n", 0, size // 2) + 1] + "\n"
    line = head.count("\n")
    text = f"{head}We would like to thank you very m\n{text[len(head) - 2 :]}"
    document = {"uri": "untitled:timing.md"}
    cursor = {"line": line, "character": 33}
    start = {"line": line, "character": 0}
    versions = iter(range(1, repeats + 1))
    command = [*PREDICTOR, "lsp", "--no-profile"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def ask(method: str, params: Any, **id: int) -> None:
            assert server.stdin
            assert server.stdout
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **id}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            server.stdin.flush()
            length = int(server.stdout.readline().split()[1])
            json.loads(server.stdout.read(length + 2))

        def edit() -> None:
            version = next(versions)
            end = {"line": line, "character": 2}
            change = {"range": {"start": start, "end": end}, "text": ("He", "We")[version % 2]}
            changed = {"textDocument": document | {"version": version}, "contentChanges": [change]}
            ask("textDocument/didChange", changed)

        ask("initialize", {"capabilities": {}}, id=0)
        item = document | {"languageId": "markdown", "version": 0, "text": text}
        where = {"textDocument": document, "position": cursor}
        return {
            "open": _seconds(lambda: ask("textDocument/didOpen", {"textDocument": item}), 1),
            "edit": _seconds(edit, repeats),
            "complete": _seconds(lambda: ask("textDocument/completion", where, id=1), repeats),
        }


def _run(command: list[str], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1) or (done.returncode and not done.stdout):
        raise click.ClickException(done.stderr)
    return done.stdout


def _seconds(action: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return median(times)


def _shown(finding: dict[str, Any]) -> str:
    line = with_lf(read_text(finding["file"])).split("\n")[finding["line"] - 1]
    around = line[max(finding["column"] - 35, 0) : finding["column"] + 35].strip()
    return f"{finding['original']} -> {finding['replacement']}: {around}"


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--sample", default=40, help="How many of each kind to print.")
@click.option("--time", "timed", is_flag=True, help="Also measure speed.")
def main(folder: Path, sample: int, timed: bool) -> None:
    found, marked, words = alarms(folder)
    errors = [each for each in found if each["level"] == "error"]
    kinds: list[tuple[str, list[Any], Callable[[Any], str]]] = [
        ("changes of --fix", [each for each in errors if each["fixable"]], _shown),
        ("alarms of check", errors, _shown),
        ("alarms of check --strict", found, _shown),
        ("alarms of Aspell", marked, str),
    ]
    print(f"{words:,} words of prose")
    for name, items, show in kinds:
        print(f"\n{name}: {len(items):,}, or {1e4 * len(items) / words:.2f} in 10,000 words")
        for item in random.Random(0).sample(items, min(sample, len(items))):
            print(f"    {show(item)}")
    if timed:
        from predictor.text.scanner import COMPILED

        if not COMPILED:
            raise click.ClickException("the kernels are not compiled; install with a C compiler")
        prose = prose_in(folder)
        print("\nseconds:", time_check(prose))
        for size in (1000, 1_000_000):
            print(f"seconds in {size:,} characters:", time_server(prose, size))


if __name__ == "__main__":
    main()
