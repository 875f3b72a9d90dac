"""`predictor check` beside codespell and typos, on marked sentences and on whole source trees.

    python benchmarks/checkers.py sentences code-dev.jsonl code-clean-dev.jsonl
    python benchmarks/checkers.py trees [--labels labels.tsv] TREE...
    python benchmarks/checkers.py speed TREE...

Each program runs with its defaults, as a user would run it. `pip install codespell typos` gives the
peers. Times are processor time, of all threads.
"""

from __future__ import annotations

import json
import os
import re
import resource
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

import click

Alarm = tuple[str, int, str]  # a file, a line, and the word in small letters
COMMANDS = {
    "predictor": [sys.executable, "-m", "predictor", "check", "--no-profile", "--json"],
    "codespell": ["codespell"],
    "typos": ["typos", "--format", "brief"],
}
_LINES = {
    "codespell": re.compile(r"(?m)^(.+?):(\d+): (\S+) ==> "),
    "typos": re.compile(r"(?m)^(.+?):(\d+):\d+: (?:error: )?`(.+?)` "),
}
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_trees = click.argument(
    "trees", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)


def run(program: str, folder: Path, cache: str) -> tuple[str, float]:
    """What a program prints for a folder, and the processor seconds that it takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [*COMMANDS[program], "."],
        cwd=folder,
        env=os.environ | {"PREDICTOR_CACHE": cache},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if program == "predictor" and not done.stdout:
        raise click.ClickException(done.stderr)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def alarms(program: str, folder: Path) -> set[Alarm]:
    """All that a program reports in a folder."""
    with TemporaryDirectory() as cache:
        output, _ = run(program, folder, cache)
    if program == "predictor":
        rows = [(each["file"], each["line"], each["original"]) for each in json.loads(output)]
    else:
        rows = _LINES[program].findall(output)
    return {(os.path.normpath(file), int(line), word.lower()) for file, line, word in rows}


def as_comments(
    rows: list[dict[str, str]], folder: Path
) -> Iterator[tuple[str, int, dict[str, str]]]:
    """Write each project's sentences as the comments of a file, and give the place of each."""
    by_project = defaultdict(list)
    for row in rows:
        by_project[re.sub(r"\W", "_", row.get("repo", "all")) + ".py"].append(row)
    for name, own in by_project.items():
        comments = (f"# {' '.join(row['noisy'].split())}\n\n" for row in own)
        (folder / name).write_text("".join(comments), "utf-8")
        yield from ((name, 2 * at + 1, row) for at, row in enumerate(own))


def marked_typos(row: dict[str, str]) -> list[set[str]]:
    """The words of each place where a sentence differs from its correction."""
    noisy, clean = (_WORD.findall(row[side].lower()) for side in ("noisy", "clean"))
    changes = SequenceMatcher(None, noisy, clean, autojunk=False).get_opcodes()
    return [set(noisy[a:z]) for tag, a, z, _, _ in changes if tag != "equal" and a < z]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("sets", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def sentences(sets: tuple[Path, ...]) -> None:
    """Count misses and false alarms on JSON lines with "noisy", "clean" and "repo"."""
    for path in sets:
        rows = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
        words = sum(len(_WORD.findall(row["noisy"])) for row in rows)
        with TemporaryDirectory() as scratch:
            placed = as_comments(rows, Path(scratch))
            typos = {(name, line): marked_typos(row) for name, line, row in placed}
            print(f"{path.name}: {words:,} words, {sum(map(len, typos.values())):,} typos")
            for program in COMMANDS:
                found = defaultdict(list)
                for name, line, word in alarms(program, Path(scratch)):
                    found[name, line].append(set(_WORD.findall(word)))
                missed = sum(_unmatched(each, found[place]) for place, each in typos.items())
                false = sum(_unmatched(each, typos[place]) for place, each in found.items())
                rate = 1e4 * false / words
                print(f"  {program:10} misses {missed:5,}; {false:4,} false, {rate:.1f} in 10,000")


def _unmatched(these: list[set[str]], others: list[set[str]]) -> int:
    return sum(not any(each & other for other in others) for each in these)


@main.command()
@_trees
@click.option("--labels", type=click.Path(exists=True, path_type=Path), help="The labelled table.")
@click.option("--exclude", default="$^", help="A regular expression for files not to count.")
def trees(trees: tuple[Path, ...], labels: Path | None, exclude: str) -> None:
    """Compare the words that each program reports in each tree. A word counts once a tree.

    Without --labels, print a table: "?", tree, word, programs, place, line. Change each "?" to "y"
    for a true typo or "n" for a false alarm, and give the table as --labels.
    """
    found: dict[tuple[str, str], dict[str, Alarm]] = defaultdict(dict)
    for tree in trees:
        for program in COMMANDS:
            for alarm in sorted(alarms(program, tree)):
                if not re.search(exclude, alarm[0]):
                    found[tree.name, alarm[2]].setdefault(program, alarm)
    if labels:
        rows = (line.split("\t") for line in labels.read_text("utf-8").split("\n") if line)
        _score(found, {(tree, word): label for label, tree, word, *_ in rows})
        return
    folders = {tree.name: tree for tree in trees}
    for (name, word), by in sorted(found.items()):
        file, number, _ = next(iter(by.values()))
        lines = (folders[name] / file).read_text("utf-8", "replace").split("\n")
        line = " ".join("".join(lines[number - 1 : number]).split())
        at = max(line.lower().find(word), 0)
        around = line[max(at - 40, 0) : at + 40]
        print("?", name, word, ",".join(by), f"{file}:{number}", around, sep="\t")


def _score(
    found: dict[tuple[str, str], dict[str, Alarm]], labels: dict[tuple[str, str], str]
) -> None:
    true = [set(by) for key, by in found.items() if labels.get(key) == "y"]
    false = [set(by) for key, by in found.items() if labels.get(key) == "n"]
    of_peers = [by for by in true if by != {"predictor"}]
    unlabelled = len(found) - len(true) - len(false)
    print(f"{len(true)} typos, {len(of_peers)} found by a peer; {unlabelled} alarms have no label")
    for program in COMMANDS:
        counts = [sum(program in by for by in each) for each in (true, of_peers, false)]
        print("  {:10} finds {:4}, and {:4} of the peers'; {:4} false".format(program, *counts))


@main.command()
@_trees
@click.option("--repeats", default=3, help="The least time of this many runs is taken.")
def speed(trees: tuple[Path, ...], repeats: int) -> None:
    """Time a first run of each program, and one of predictor after a line is added to a file."""
    for tree in trees:
        print(
            f"{tree.name}:", ", ".join(f"{k} {v:.2f} s" for k, v in _times(tree, repeats).items())
        )


def _times(tree: Path, repeats: int) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        copy, cache = Path(scratch, "tree"), os.path.join(scratch, "cache")
        shutil.copytree(tree, copy, symlinks=True)

        def least(program: str, prepare: Callable[[], object]) -> float:
            return min((prepare(), run(program, copy, cache))[1][1] for _ in range(repeats))

        def edit() -> None:
            with next(copy.glob("README*"), copy / "README").open("a") as readme:
                readme.write("\nThis line is new, and we beleive that it has a typo.\n")

        times = {
            each: least(each, lambda: shutil.rmtree(cache, True)) for each in reversed(COMMANDS)
        }
        return times | {"predictor after an edit": least("predictor", edit)}


if __name__ == "__main__":
    main()
