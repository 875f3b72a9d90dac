"""Each command's time and memory at a usual size, and at ten times that."""

from __future__ import annotations

import json
import shlex
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle, islice, pairwise
from pathlib import Path

from benchmarks.processes import PREDICTOR, commands
from benchmarks.workspace import Workspace
from predictor import read_lines, read_text, train

# What is run, and its usual size. A name in capitals stands for a method of Inputs.
TASKS = [
    ("complete ARGUMENT", "10 KB"),
    ("suggest ARGUMENT", "10 KB"),
    ("correct < TEXT", "1.3 MB"),
    ("correct < LINE", "1.3 MB"),
    ("correct --capitals --json < TEXT", "1.3 MB"),
    ("check --no-cache --strict TEXT", "1.3 MB"),
    ("check --no-cache --diff --format markdown TEXT", "1.3 MB"),
    ("check --no-cache --strict LINE", "1.3 MB"),
    ("check --no-cache FOLDER", "200 files"),
    ("-ispell -a < CARETS", "1.3 MB"),
    ("lsp < OPENING", "1.3 MB"),
    ("profile --profile OUT import TEXT", "1.3 MB"),
    ("eval PAIRS", "2,000 lines"),
    ("generate -n NUMBER", "100 sentences"),
    ("score TEXT", "1.3 MB"),
    ("train TEXT -o OUT", "1.3 MB"),
    ("train TEXT --base english -o OUT", "1.3 MB"),
    ("train --counts COUNTS -o OUT", "30,000 rows"),
    ("train --queries COUNTS --base english -o OUT", "30,000 rows"),
    ("count TEXT -o OUT", "1.3 MB"),
    ("enrich TEXT -m MODEL --classes 64 --topics 16 --triggers 5000 -o OUT", "1.3 MB"),
    ("convert MODEL OUT --max-size SIZE", "a model of 1.3 MB"),
    ("convert ARPA OUT", "a model of 1.3 MB"),
    ("info MODEL", "a model of 1.3 MB"),
    ("compare TEXT", "1.3 MB"),
    ("stats TEXT", "1.3 MB"),
    ("collocations TEXT", "1.3 MB"),
    ("closest LINE TEXT FOLDER", "1.3 MB"),
    ("split TEXT --train OUT --test OTHER", "1.3 MB"),
]


class Inputs:
    """The arguments at `times` the usual size."""

    def __init__(self, space: Workspace, times: int) -> None:
        self.space, self.times = space, times

    def text(self) -> Path:
        return self.space.share(300 // self.times)

    def line(self) -> Path:
        return self._written("line.txt", lambda: " ".join(read_lines(self.text())))

    def carets(self) -> Path:
        return self.space.for_ispell(self.text())

    def argument(self) -> str:
        return read_text(self.line())[: 10_000 * self.times]

    def number(self) -> int:
        return 100 * self.times

    def folder(self) -> Path:
        def make(path: Path) -> None:
            path.mkdir()
            lines, count = list(read_lines(self.text())), 200 * self.times
            for number in range(count):
                (path / f"{number}.md").write_text("\n\n".join(lines[number::count]), "utf-8")

        return self.space.made(f"{self.times}-folder", make)

    def pairs(self) -> Path:
        rows = islice(cycle(read_lines(self.space.sets / "web-train.jsonl")), 2000 * self.times)
        return self._written("pairs.jsonl", lambda: "\n".join(rows))

    def counts(self) -> Path:
        def table() -> str:
            words = filter(str.isalpha, read_text(self.text()).lower().split())
            common = Counter(pairwise(words)).most_common(30_000 * self.times)
            return "".join(f"{first} {second}\t{3 * n}\n" for (first, second), n in common)

        return self._written("counts.tsv", table)

    def opening(self) -> Path:
        """An editor opens the text, and leaves once it has been checked."""

        def messages() -> str:
            document = {"uri": "untitled:a", "languageId": "text", "version": 1}
            document["text"] = read_text(self.text())
            sent = [
                {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
                {"method": "textDocument/didOpen", "params": {"textDocument": document}},
                {"id": 2, "method": "shutdown"},
                {"method": "exit"},
            ]
            bodies = (json.dumps({"jsonrpc": "2.0", **message}) for message in sent)
            return "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)

        return self._written("opening", messages)

    def model(self, suffix: str = "model") -> Path:
        return self.space.made(f"{self.times}.{suffix}", lambda to: train(self.text()).save(to))

    def arpa(self) -> Path:
        return self.model("arpa")

    def size(self) -> int:
        return self.model().stat().st_size * 3 // 4

    def out(self, name: str = "out") -> Path:
        (self.space.work / name).unlink(missing_ok=True)
        return self.space.work / name

    def other(self) -> Path:
        return self.out("other")

    def _written(self, name: str, text: Callable[[], str]) -> Path:
        return self.space.made(f"{self.times}-{name}", lambda to: to.write_bytes(text().encode()))


def measured(task: str, inputs: Inputs) -> str:
    command, _, source = task.partition(" < ")
    words = [getattr(inputs, w.lower())() if w.isupper() else w for w in shlex.split(command)]
    program = PREDICTOR + words.pop(0) if words[0] == "-ispell" else PREDICTOR
    stdin = getattr(inputs, source.lower())() if source else None
    figures = commands([program, *words], stdin=stdin)()
    return f"{figures['seconds']:.2f} s, {figures['bytes'] / 1e6:,.0f} MB"


def growth_rows(space: Workspace) -> Iterator[list[str]]:
    yield ["command", "usual size", "at that size", "at ten times"]
    for task, usual in TASKS:
        yield [f"`{task}`", usual, *(measured(task, Inputs(space, times)) for times in (1, 10))]
