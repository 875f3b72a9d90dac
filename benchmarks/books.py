"""Completion and correction of queries for books, beside Meilisearch, both over HTTP.

    python -m benchmarks.books CATALOGUE QUERIES

CATALOGUE is CSV with the fields id, title, authors and ratings. QUERIES is JSON Lines with "task"
("complete" or "correct"), "kind", "typed" and "meant". Texts are compared by their letters and
digits alone, without case or accents. A completion is right if one of five holds what was meant,
and a correction if it equals that.

Meilisearch searches the title and then the authors, and ranks by its own rules and then by
ratings. Its tolerance of typos is the default. Its completions are the titles of its hits. It gives
no corrections, so one is read off its first hit: each typed word becomes the nearest word of that
hit, if there is one within two edits, and the words stay in the order in which they were typed. Its
highlights would be unfair to it, as they often leave out a last word that it matched with a typo.

The time is the server's processor time, over one connection that is kept alive. It is taken in a
second pass over the queries, so that both servers are warm. Neither has a cache of answers.
"""

from __future__ import annotations

import csv
import json
import re
import shutil
import time
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click
import httpx
import psutil
from rapidfuzz import process
from rapidfuzz.distance import OSA

from benchmarks.service_load import listening, running
from predictor import read_lines, train

K = 5
FIELDS = ["title", "authors"]
RANKING = ["words", "typo", "proximity", "attribute", "sort", "exactness", "ratings:desc"]


class Server(NamedTuple):
    process: psutil.Process
    complete: Callable[[str], list[str]]
    correct: Callable[[str], str]


def plain(text: str) -> str:
    """A text without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def is_right(answer: str | list[str], meant: str) -> bool:
    """Whether a correction equals what was meant, or one of some completions holds it."""

    def key(text: str) -> str:
        return "".join(filter(str.isalnum, plain(text)))

    if isinstance(answer, str):
        return key(answer) == key(meant)
    return any(key(meant) in key(each) for each in answer)


def correction_from(typed: str, hit: str) -> str:
    """The typed words as a hit spells them."""
    words, spellings = (re.findall(r"[^\W_]+", plain(text)) for text in (typed, hit))

    def nearest(word: str) -> str:
        found = process.extractOne(word, spellings, scorer=OSA.distance, score_cutoff=2)
        return found[0] if found else word

    return " ".join(map(nearest, words))


@contextmanager
def requests_to(url: str) -> Iterator[Callable[..., Any]]:
    """A function that sends a request over one connection, and returns the reply's JSON."""
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        yield lambda *route, **parts: client.request(*route, **parts).raise_for_status().json()


@contextmanager
def ours(catalogue: Path, folder: Path) -> Iterator[Server]:
    model, started = folder / "books.model", time.perf_counter()
    train(catalogue, field=FIELDS, popularity="ratings", id="id").save(model)
    seconds, megabytes = time.perf_counter() - started, model.stat().st_size / 1e6
    click.echo(f"predictor builds in {seconds:.1f} s, into {megabytes:.1f} MB")
    with (
        running("predictor", "serve", "--catalogue", model) as (url, server),
        requests_to(url) as ask,
    ):

        def complete(typed: str) -> list[str]:
            reply = ask("GET", "/v1/complete", params={"q": typed, "k": K})
            return [each["text"] for each in reply["suggestions"]]

        yield Server(server, complete, lambda q: ask("GET", "/v1/correct", params={"q": q})["text"])


@contextmanager
def meilisearch(program: str, catalogue: Path, folder: Path) -> Iterator[Server]:
    with catalogue.open(encoding="utf-8", newline="") as file:
        books = [{**row, "ratings": int(row["ratings"] or 0)} for row in csv.DictReader(file)]
    command = [program, "--no-analytics", "--log-level", "ERROR"]
    for name in ("db-path", "dump-dir", "snapshot-dir"):
        command += [f"--{name}", str(folder / name)]
    with (
        listening(
            lambda port: [*command, "--http-addr", f"127.0.0.1:{port}"], "/health"
        ) as started,
        requests_to(started[0]) as ask,
    ):

        def finish(task: dict[str, Any]) -> None:
            while (state := ask("GET", f"/tasks/{task['taskUid']}"))["finishedAt"] is None:
                time.sleep(0.02)
            if state["error"]:
                raise RuntimeError(f"Meilisearch failed: {state['error']['message']}")

        def hits(typed: str, limit: int) -> list[dict[str, Any]]:
            return ask("GET", "/indexes/books/search", params={"q": typed, "limit": limit})["hits"]

        def correct(typed: str) -> str:
            texts = (hit[field] for hit in hits(typed, 1) for field in FIELDS)
            return correction_from(typed, " ".join(texts))

        began, settings = (
            time.perf_counter(),
            {"searchableAttributes": FIELDS, "rankingRules": RANKING},
        )
        finish(ask("PATCH", "/indexes/books/settings", json=settings))
        finish(ask("POST", "/indexes/books/documents?primaryKey=id", json=books))
        seconds, megabytes = time.perf_counter() - began, ask("GET", "/stats")["databaseSize"] / 1e6
        click.echo(f"Meilisearch builds in {seconds:.1f} s, into {megabytes:.1f} MB")
        yield Server(started[1], lambda q: [hit["title"] for hit in hits(q, K)], correct)


def measured(server: Server, queries: list[dict[str, str]]) -> dict[str, float]:
    """The percentage right for each kind of query, and the microseconds for each task."""
    right, typed = defaultdict(list), defaultdict(list)
    for query in sorted(queries, key=lambda query: query["task"]):
        answer = getattr(server, query["task"])(query["typed"])
        right[f"{query['task']}: {query['kind']}, % right"].append(is_right(answer, query["meant"]))
        typed[query["task"]].append(query["typed"])
    figures = {row: 100 * mean(each) for row, each in right.items()}
    for task, texts in typed.items():
        before = sum(server.process.cpu_times()[:2])
        for text in texts:
            getattr(server, task)(text)
        used = sum(server.process.cpu_times()[:2]) - before
        figures[f"{task}: µs of processor time"] = 1e6 * used / len(texts)
    return figures


@click.command(help=__doc__)
@click.argument("catalogue", type=click.Path(exists=True, path_type=Path))
@click.argument("queries", type=click.Path(exists=True, path_type=Path))
@click.option("--meilisearch", "program", default="meilisearch", help="The program.")
def main(catalogue: Path, queries: Path, program: str) -> None:
    asked = [json.loads(line) for line in read_lines(queries) if line]
    with TemporaryDirectory() as folder:
        with ours(catalogue, Path(folder)) as server:
            columns = {"predictor": measured(server, asked)}
        if shutil.which(program):
            with meilisearch(program, catalogue, Path(folder)) as server:
                columns["Meilisearch"] = measured(server, asked)
        else:
            click.echo(f"{program} is missing; docs/benchmarks.md says how to install it", err=True)
    click.echo(f"\n| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row in columns["predictor"]:
        click.echo(f"| {row} | {' | '.join(f'{each[row]:,.1f}' for each in columns.values())} |")


if __name__ == "__main__":
    main()
