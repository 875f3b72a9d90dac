"""The manual's examples run, page by page and in order, and its links lead somewhere.

A `pycon` or `console` example must print what it shows, where "..." stands for any text. A `python`
example states its results with `assert`. Examples that need a terminal, an editor or a running
server are run by the tests of those parts.
"""

import doctest
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.needs import ROOT

PAGES = [ROOT / "README.md", ROOT / "models" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ELSEWHERE = re.compile(r"^make |benchmarks|predictor edit|prompt_toolkit|pip install", re.M)
# A server would never end, and all the files are in one folder.
LEFT_OUT = re.compile(r"^(predictor serve|cd) .*\n", re.M)
SENTENCES = [
    "I want Chinese food.",
    "We drink beer in the garden.",
    "Jupiter has many moons.",
    "The sun is a star.",
    "I think that you want tea.",
    "They drink tea at home on the modern farm.",
]


def run_python(code, names):
    exec(compile(code, "<example>", "exec"), names)


def run_pycon(code, names):
    test = doctest.DocTestParser().get_doctest(code, names, "example", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted > 0) == (0, True), code


def shell(code):
    return subprocess.run(["sh", "-ec", code], input="", capture_output=True, encoding="utf-8")


def run_sh(code, _):
    done = shell(code)
    assert done.returncode == 0, code + done.stderr


def run_console(code, _):
    before, *commands = re.split(r"(?m)^\$ ", code)
    assert commands
    assert not before
    for command, _, shown in (each.partition("\n") for each in commands):
        done = shell(command)
        printed = (done.stdout + done.stderr).rstrip()
        assert doctest.OutputChecker().check_output(shown.rstrip(), printed, doctest.ELLIPSIS), (
            f"$ {command}\n{printed}"
        )


RUNNERS = {"python": run_python, "pycon": run_pycon, "sh": run_sh, "console": run_console}


def examples(page):
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", LEFT_OUT.sub("", page.read_text("utf-8")))
    return [
        (language, code)
        for language, code in blocks
        if language in RUNNERS and code and not ELSEWHERE.search(code)
    ]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Enter a folder with the files that the examples name, and put our commands on PATH."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    shutil.copytree(ROOT / "examples" / "shop", tmp_path, dirs_exist_ok=True)
    (tmp_path / "notes.md").write_text("# Notes\n\nI beleive that `teh` is code.\n")
    rng = random.Random(0)
    for name in ("corpus", "notes", "letter", "dickens", "austen/emma", "bronte/jane"):
        lines = (" ".join(rng.choices(SENTENCES, k=4)) + "\n" for _ in range(80))
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.txt").write_text("".join(lines))
    (tmp_path / "unigrams.tsv").write_text("want\t9\ntea\t5\n")
    (tmp_path / "bigrams.tsv").write_text("want tea\t4\n")
    (tmp_path / "products.csv").write_text("SKU,Title,Brand,Sales\nV1,Vertuo Next,Nespresso,5\n")
    (tmp_path / "products.jsonl").write_text('{"brand": {"name": "Nespresso"}}\n')


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
@pytest.mark.usefixtures("folder")
def test_examples_give_what_they_show(page):
    names = {"__name__": "__main__"}
    for language, code in examples(page):
        RUNNERS[language](code, names)


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "assert 1 + 1 == 3\n"),
        ("pycon", ">>> 1 + 1\n3\n"),
        ("sh", "false\ntrue\n"),
        ("console", "$ echo 2\n2\n$ echo 2\n3\n"),
    ],
)
def test_a_wrong_example_is_caught(language, code):
    with pytest.raises(AssertionError):
        RUNNERS[language](code, {})


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"
