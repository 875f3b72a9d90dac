"""The manual's examples run, page by page and in order, and its links lead somewhere.

Examples that need a terminal, an editor or a running server are run by the tests of those parts.
"""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.needs import ROOT

PAGES = [ROOT / "README.md", ROOT / "models" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ELSEWHERE = re.compile(
    r"^make |shop\.\w+_query|benchmarks|predictor (serve|edit)|prompt_toolkit|pip install", re.M
)
SENTENCES = [
    "I want Chinese food.",
    "We drink beer in the garden.",
    "Jupiter has many moons.",
    "The sun is a star.",
    "I think that you want tea.",
    "They drink tea at home on the modern farm.",
]


def examples(page):
    blocks = re.findall(r"(?ms)^```(python|sh)\n(.*?)^```", page.read_text("utf-8"))
    return [(language, code) for language, code in blocks if not ELSEWHERE.search(code)]


@pytest.fixture
def folder(tmp_path):
    """The files that the examples name."""
    rng = random.Random(0)
    for name in ("corpus", "notes", "letter", "dickens", "austen/emma", "bronte/jane", "catalogue"):
        lines = (" ".join(rng.choices(SENTENCES, k=4)) + "\n" for _ in range(80))
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.txt").write_text("".join(lines))
    (tmp_path / "unigrams.tsv").write_text("want\t9\ntea\t5\n")
    (tmp_path / "bigrams.tsv").write_text("want tea\t4\n")
    (tmp_path / "products.csv").write_text("Title,Brand,Sales\nVertuo Next,Nespresso,5\n")
    (tmp_path / "products.jsonl").write_text('{"brand": {"name": "Nespresso"}}\n')
    return tmp_path


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    python = ""
    for language, code in examples(page):
        python += code if language == "python" else ""
        command = [sys.executable, "-c", python] if language == "python" else ["sh", "-ec", code]
        done = subprocess.run(
            command, cwd=folder, env={**os.environ, "PATH": path}, capture_output=True, text=True
        )
        assert done.returncode == 0, code + done.stderr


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
