"""Queries against a catalogue of names and summaries, beside symspellpy and rapidfuzz.

    python -m benchmarks.catalogue accuracy CATALOGUE
    python -m benchmarks.catalogue growth CATALOGUE [--entries 1000000]
    python -m benchmarks.catalogue fit CATALOGUE

`fit` prints the values for predictor/queries/odds.py that cost least on such queries.

CATALOGUE is JSON Lines with the fields "name" and "summary". The peers need `pip install
symspellpy`. One row in ten is held out, and gives the unseen names and phrases. A typo is a letter
that is left out, added, replaced or swapped with the next, anywhere in a word of four letters or
more. One that makes a word of the catalogue is not used, except in the column "real word".
"""

from __future__ import annotations

import json
import re
import resource
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import click
from rapidfuzz import process
from rapidfuzz.distance import OSA

from predictor import LanguageModel, Predictor, QueryCorrection, read_lines, train
from predictor.queries.odds import Odds
from predictor.queries.query_model import QueryModel

Row = dict[str, str]
Pairs = list[tuple[str, str]]  # typed, meant
SAMPLE = 1000
# What `fit` counts for a change, beside 1 for a typo that is left. The keys are the verdicts.
DAMAGE = {"replace": 10, "suggest": 1}  # to a right query
WRONG_FIX = {"replace": 3, "suggest": 1}
RIGHT_FIX = {"replace": 0, "suggest": 0.25}
STEPS, MIN_GAIN = (10, 3, 1.5), 3  # the factors by which `fit` moves odds, and the gain it asks


def misspelt(text: str, rng: Random) -> str:
    """A text with one typo in it, or as it is if it has too few letters."""
    words = [word for word in re.finditer(r"\S+", text) if sum(map(str.isalpha, word[0])) >= 4]
    places = [at for word in words for at in range(*word.span()) if text[at].isalpha()]
    if not places:
        return text
    at, letter = rng.choice(places), rng.choice(ascii_lowercase)
    head, here, tail = text[:at], text[at], text[at + 1 :]
    slips = [tail, letter + here + tail, letter + tail]
    return head + rng.choice([*slips, tail[0] + here + tail[1:]] if tail[:1].isalpha() else slips)


def phrases_of(rows: list[Row], rng: Random) -> list[str]:
    """Two or three words in a row from each summary. The first and last have 4 letters or more."""
    found = []
    for row in rows:
        pattern = r"(?<!\S)(?=([a-z]{4,}(?: [a-z]+)?? [a-z]{4,})(?!\S))"
        if runs := re.findall(pattern, row["summary"].lower()):
            found += rng.sample(runs, min(len(runs), 2))
    return found


def scattered_words(rows: list[Row], rng: Random) -> list[str]:
    """Two words of each summary, of 4 letters or more, in the other order."""
    found = (re.findall(r"(?<!\S)[a-z]{4,}(?!\S)", row["summary"].lower()) for row in rows)
    chosen = ((w, sorted(rng.sample(range(len(w)), 2))) for w in found if len(w) > 1)
    return [f"{words[second]} {words[first]}" for words, (first, second) in chosen]


def spaced_names(names: list[str], words: Counter[str], text: str) -> Iterator[tuple[str, str]]:
    """The names that are two common words, typed with a space between those."""
    for name in filter(str.isalpha, names):
        halves = ((name[:cut], name[cut:]) for cut in range(3, len(name) - 2))
        typed = next((f"{a} {b}" for a, b in halves if min(words[a], words[b]) >= 5), None)
        if typed and typed not in text:
            yield typed, name


def words_of(rows: list[Row]) -> Counter[str]:
    return Counter(re.findall(r"[a-z0-9]+", " ".join(" ".join(r.values()) for r in rows).lower()))


def real_word_errors(phrases: list[str], text: str, rng: Random) -> Iterator[tuple[str, str]]:
    """Phrases in which one word has become a common English word that is one edit from it."""
    english = LanguageModel.load()
    common = [w for w in english.vocabulary if english.frequencies[english.vocabulary.id(w)] > 200]
    for phrase in phrases:
        words = phrase.split()
        at = rng.choice([0, len(words) - 1])
        near = process.extract(words[at], common, scorer=OSA.distance, score_cutoff=1, limit=None)
        # "module" for "modules" is another query, and no error.
        others = [w for w, _, _ in near if not w.startswith(words[at][:-1]) and len(w) > 3]
        if others:
            words[at] = rng.choice(others)
            if " ".join(words) not in text:
                yield " ".join(words), phrase


def query_sets(seen: list[Row], unseen: list[Row], errors: int) -> dict[str, Pairs]:
    rng, names = Random(errors), sorted({row["name"].lower() for row in seen})
    known = {*names, *words_of(seen)}
    text = "\n".join(row["summary"] for row in seen).lower()

    def with_typos(texts: list[str], count: int) -> Pairs:
        pairs = []
        for meant in rng.sample(texts, len(texts)):
            typed = meant
            for _ in range(count):
                typed = misspelt(typed, rng)
            changed = set(typed.split()) - set(meant.split())
            if OSA.distance(typed, meant) == count and known.isdisjoint(changed):
                pairs.append((typed, meant))
        return pairs[:SAMPLE]

    def as_they_are(texts: list[str]) -> Pairs:
        return [(each, each) for each in rng.sample(texts, min(len(texts), SAMPLE))]

    hyphenated = [name for name in names if "-" in name and not re.search(r"\d", name)]
    dropped = [(t.replace("-", ""), m) for t, m in with_typos(hyphenated, errors - 1)]
    phrases = phrases_of(seen, rng)
    new_phrases = [phrase for phrase in phrases_of(unseen, rng) if phrase not in text]
    return {
        "plain name": with_typos([n for n in names if n.isalpha() and len(n) >= 6], errors),
        "hyphenated": with_typos(hyphenated, errors),
        "with a digit": with_typos([n for n in names if re.search(r"\d", n)], errors),
        "hyphens dropped": [(typed, meant) for typed, meant in dropped if typed not in known],
        "phrase": with_typos(phrases, errors),
        "real word": list(real_word_errors(rng.sample(phrases, SAMPLE), text, rng)),
        "unseen phrase": with_typos(new_phrases, errors),
        "unseen phrase kept": as_they_are(new_phrases),
        "unseen name kept": as_they_are([row["name"].lower() for row in unseen]),
        "other order": with_typos(scattered_words(seen, rng), errors),
        "other order kept": as_they_are(scattered_words(seen, rng)),
        "space added": list(spaced_names(names, words_of(seen), text))[errors % 2 :: 2],
    }


def peers(rows: list[Row]) -> dict[str, Callable[[str], str]]:
    from symspellpy import SymSpell, Verbosity

    names = sorted({row["name"].lower() for row in rows})

    def symspell(counts: Counter[str]) -> Callable[[str], str]:
        index = SymSpell()
        for term, count in counts.items():
            index.create_dictionary_entry(term, count)
        return lambda typed: index.lookup(typed, Verbosity.TOP, 2, include_unknown=True)[0].term

    def nearest(typed: str) -> str:
        return (process.extractOne(typed, names, scorer=OSA.distance, score_cutoff=2) or [typed])[0]

    by_word = symspell(words_of(rows))
    return {
        "symspellpy by word": lambda query: re.sub("[a-z0-9]+", lambda w: by_word(w[0]), query),
        "symspellpy by name": symspell(Counter(names)),
        "rapidfuzz by name": nearest,
    }


def trained(rows: list[Row], base: str | None = None) -> Predictor:
    with TemporaryDirectory() as folder:
        path = Path(folder, "catalogue.jsonl")
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
        model = train(path, field=["name", "summary"], catalogue=True, base=base)
        model.save(path.with_suffix(".model"))
        return Predictor.load(path.with_suffix(".model"))


def scored(answer: Callable[[str], str], pairs: Pairs) -> tuple[float, float]:
    """The percentage that is right, and the microseconds of processor time for a query."""
    answer(pairs[0][0])
    started = time.process_time()
    right = sum(answer(typed) == meant for typed, meant in pairs)
    return 100 * right / len(pairs), 1e6 * (time.process_time() - started) / len(pairs)


def table(systems: dict[str, Callable[[str], str]], sets: dict[str, Pairs]) -> None:
    """Print the percentage right, with the microseconds for a query in brackets."""
    cells = defaultdict(list)
    for pairs in sets.values():
        cells["queries"].append(str(len(pairs)))
        for name, answer in systems.items():
            cells[name].append("{:.1f} ({:.0f})".format(*scored(answer, pairs)))
    for name, row in {"": list(sets), **cells}.items():
        click.echo(f"| {name} | {' | '.join(row)} |")


def cost_of(found: QueryCorrection, typed: str, meant: str) -> float:
    if not found.edits:
        return typed != meant
    costs = DAMAGE if typed == meant else RIGHT_FIX if found.text == meant else WRONG_FIX
    return costs[found.verdict]


def fitted(ours: Predictor, sets: list[dict[str, Pairs]]) -> Odds:
    """The odds that cost least, by coordinate descent from the present ones."""
    corrector, pairs = ours._query_corrector, [p for each in sets for s in each.values() for p in s]
    assert corrector.catalogue

    @cache
    def cost(odds: Odds) -> float:
        assert corrector.catalogue
        corrector.model = QueryModel(corrector.catalogue, corrector.corrector.speller, odds)
        return sum(cost_of(corrector.correct(typed), typed, meant) for typed, meant in pairs)

    best = Odds()
    for step, name in product(STEPS, Odds._fields):
        odds = getattr(best, name) / (1 - getattr(best, name))
        for moved in (odds * step, odds / step):
            other = best._replace(**{name: float(f"{moved / (1 + moved):.2g}")})
            if getattr(other, name) < 1 and cost(other) <= cost(best) - MIN_GAIN:
                click.echo(f"{name} = {getattr(other, name)}: from {cost(best)} to {cost(other)}")
                best = other
                break
    return best


def split_rows(path: Path) -> tuple[list[Row], list[Row]]:
    records = (json.loads(line) for line in read_lines(path) if line)
    rows = [{"name": each["name"], "summary": each["summary"] or ""} for each in records]
    Random(0).shuffle(rows)
    return rows[len(rows) // 10 :], rows[: len(rows) // 10]


def enlarged(rows: list[Row], entries: int) -> list[Row]:
    """More rows, each with the start of one name and summary, and the end of another's."""
    rng, made = Random(0), {row["name"]: row for row in rows}
    while len(made) < entries:
        first, second = rng.sample(rows, 2)
        ending = rng.choice(["", "-"]) + second["name"].rpartition("-")[2]
        name = first["name"].partition("-")[0] + ending
        words = first["summary"].split()[:4] + second["summary"].split()[4:]
        made.setdefault(name, {"name": name, "summary": " ".join(words)})
    return list(made.values())


@click.command(help=__doc__)
@click.argument("task", type=click.Choice(["accuracy", "growth", "fit"]))
@click.argument("catalogue", type=click.Path(exists=True, path_type=Path))
@click.option("--entries", default=1_000_000, help="The size to grow to.")
@click.option("--base", help='A model to adapt, such as "english".')
def main(task: str, catalogue: Path, entries: int, base: str | None) -> None:
    seen, unseen = split_rows(catalogue)
    if task == "fit":
        return click.echo(fitted(trained(seen), [query_sets(seen, unseen, n) for n in (1, 2)]))
    systems = {}
    for rows in [seen] if task == "accuracy" else [seen, enlarged(seen, entries)]:
        started, ours = time.perf_counter(), trained(rows, base)
        seconds, peak = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF)[2]
        size = ours.model.info()["bytes"] // 10**6
        click.echo(f"{len(rows):,} entries: {seconds:.0f} s, {peak // 1000} MB; a {size} MB file")
        systems[f"predictor, {len(rows):,}"] = lambda typed, p=ours: p.correct_query(typed).text
    if task == "accuracy":
        systems |= peers(seen)
    for errors in (1, 2):
        click.echo(f"\n{errors} error{'s' * (errors > 1)} a query")
        table(systems, query_sets(seen, unseen, errors))


if __name__ == "__main__":
    main()
