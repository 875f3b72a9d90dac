"""The benchmark of books judges both contestants as its docstring says."""

import subprocess
import sys

import pytest

from support.needs import ROOT

BOOKS = "id,title,authors,ratings\n1,Les Misérables,Victor Hugo,9\n2,Moby-Dick,Herman Melville,5\n"
QUERIES = """\
{"task": "complete", "kind": "start", "typed": "les mis", "meant": "les miserables"}
{"task": "complete", "kind": "absent", "typed": "moby", "meant": "emma"}
{"task": "correct", "kind": "typo", "typed": "herman melvile", "meant": "Herman Melville"}
{"task": "correct", "kind": "part", "typed": "victor hugo", "meant": "victor"}
"""


@pytest.mark.slow
def test_every_contestant_gets_the_plain_cases_right_and_the_impossible_ones_wrong(tmp_path):
    """Meilisearch takes part if it is on PATH."""
    (books := tmp_path / "books.csv").write_text(BOOKS, "utf-8")
    (queries := tmp_path / "queries.jsonl").write_text(QUERIES, "utf-8")
    command = [sys.executable, "-m", "benchmarks.books", books, queries]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    rows = [line.strip("| ").split(" | ") for line in done.stdout.splitlines() if "% right" in line]
    assert [set(row[1:]) for row in rows] == [{"100.0"}, {"0.0"}, {"100.0"}, {"0.0"}]
