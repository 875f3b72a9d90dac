"""Queries against a catalogue of names and summaries, beside symspellpy and rapidfuzz.

    python -m benchmarks.catalogue accuracy CATALOGUE
    python -m benchmarks.catalogue growth CATALOGUE [--entries 1000000]
    python -m benchmarks.catalogue fit CATALOGUE --misspellings PAIRS

CATALOGUE is JSON Lines with the fields "name" and "summary". The peers need `pip install
symspellpy`. One row in ten is held out, and gives the unseen names and phrases. A typo is a letter
that is left out, added, replaced or swapped with the next, anywhere in a word of four letters or
more. One that makes a word of the catalogue is not used, except in the column "real word".

`fit` prints the values for predictor/queries/odds.py that cost least on queries more like a site's.
Short summaries serve as titles, single words are searched for too, and a typo is as often a slip to
the next key, or one of the real misspellings in PAIRS (typed, meant), as it is blind.
"""

from __future__ import annotations

import json
import re
import resource
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import click
from rapidfuzz import process
from rapidfuzz.distance import OSA

from predictor import LanguageModel, Predictor, QueryCorrection, read_lines, train
from predictor.files.records import read_pairs
from predictor.queries.odds import Odds
from predictor.queries.query_model import QueryModel
from predictor.text.languages import QWERTY

Row = dict[str, str]
Pairs = list[tuple[str, str]]  # typed, meant
SAMPLE = 1000
# What `fit` counts for a change, beside 1 for a typo that is left. The keys are the verdicts.
DAMAGE = {"replace": 10, "suggest": 1}  # to a right query
WRONG_FIX = {"replace": 3, "suggest": 1}
RIGHT_FIX = {"replace": 0, "suggest": 0.25}
STEPS, MIN_GAIN = (5, 3, 2, 1.5), 3  # the factors by which `fit` moves odds, and the gain it asks
CHANNEL = ["typo", "learned", "respaced"]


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


def mistyped(misspellings: dict[str, list[str]], text: str, rng: Random) -> str:
    """A text with a real misspelling, a slip to the next key, or a blind typo."""
    words, kind = text.split(), rng.randrange(3)
    if kind == 0 and (known := [at for at, word in enumerate(words) if word in misspellings]):
        at = rng.choice(known)
        return " ".join([*words[:at], rng.choice(misspellings[words[at]]), *words[at + 1 :]])
    if kind == 1 and (places := [at for at, each in enumerate(text) if each in ascii_lowercase]):
        at = rng.choice(places)
        row = next(row for row in QWERTY.split() if text[at] in row)
        key = rng.choice([k for k in row if abs(row.index(k) - row.index(text[at])) == 1])
        return text[:at] + rng.choice([key, key + text[at], text[at] + key]) + text[at + 1 :]
    return misspelt(text, rng)


def titled(rows: list[Row]) -> list[Row]:
    """The rows, with each summary of up to six plain words as the name, and the name below it."""
    return [
        {"name": title[1], "summary": row["name"]}
        if (title := re.fullmatch(r"([A-Za-z]+(?: [A-Za-z]+){0,5})\.?", row["summary"]))
        else row
        for row in rows
    ]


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


def site_queries(seen: list[Row], unseen: list[Row], misspellings: Pairs) -> Pairs:
    """Queries of each kind that a site gets: with a typo, with two, and for what it lacks."""
    rng, by_word = Random(0), defaultdict(list)
    for typed, meant in misspellings:
        by_word[meant].append(typed)
    typo = partial(mistyped, by_word, rng=rng)

    def kinds(rows: list[Row]) -> list[list[str]]:
        names = [row["name"].lower() for row in rows]
        titles, words = [n for n in names if " " in n], [w for w in words_of(rows) if w.isalpha()]
        names, words = [n for n in names if " " not in n], [w for w in words if len(w) > 3]
        scattered = [" ".join(rng.sample(title.split(), 2)) for title in titles]
        texts = [titles, names, words, phrases_of(rows, rng), scattered]
        return [rng.sample(each, min(len(each), SAMPLE)) for each in texts]

    own, lacking = kinds(seen), [each for kind in kinds(unseen) for each in kind[: SAMPLE // 2]]
    text, names = "\n".join(" ".join(row.values()) for row in seen).lower(), own[1]
    pairs = [(typo(each), each) for kind in own for each in kind]
    pairs += [(typo(typo(each)), each) for kind in own for each in kind[: SAMPLE // 4]]
    pairs += [(each, each) for each in own[-1] + lacking]
    pairs += [(typo(each), each) for each in lacking[::4]]
    pairs += [(name.replace("-", ""), name) for name in names[: SAMPLE // 4]]
    pairs += spaced_names(names, words_of(seen), text)
    return [*pairs, *real_word_errors(own[0][: SAMPLE // 4] + own[3][: SAMPLE // 4], text, rng)]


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


def fitted(ours: Predictor, pairs: Pairs) -> Odds:
    """The odds that cost least, by coordinate descent from the present ones."""
    corrector, best = ours._query_corrector, Odds()

    def costs(odds: Odds, pairs: Pairs) -> list[float]:
        assert corrector.catalogue
        corrector.model = QueryModel(corrector.catalogue, corrector.corrector.speller, odds)
        return [cost_of(corrector.correct(typed), typed, meant) for typed, meant in pairs]

    for step in STEPS:
        # Most answers are the same however likely typos are, so only the others are tried again.
        bounds = (moved(best, CHANNEL, (3 * step) ** sign) for sign in (1, -1))
        tried = zip(pairs, *(costs(odds, pairs) for odds in bounds), strict=True)
        doubtful = [pair for pair, eager, timid in tried if eager != timid]
        least = sum(costs(best, doubtful))
        for name in Odds._fields:
            for factor in (step, 1 / step):
                other = moved(best, [name], factor)
                if max(other) < 1 and (cost := sum(costs(other, doubtful))) <= least - MIN_GAIN:
                    click.echo(f"{name} = {getattr(other, name)}: from {least} to {cost}")
                    best, least = other, cost
                    break
    return best


def moved(odds: Odds, names: list[str], factor: float) -> Odds:
    """The odds, with p / (1 - p) multiplied by a factor for some of them."""
    ratios = {name: factor * getattr(odds, name) / (1 - getattr(odds, name)) for name in names}
    return odds._replace(**{name: float(f"{r / (1 + r):.2g}") for name, r in ratios.items()})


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
@click.option("--misspellings", "pairs", type=click.Path(exists=True), help="Real ones, for `fit`.")
def main(task: str, catalogue: Path, entries: int, base: str | None, pairs: str | None) -> None:
    seen, unseen = split_rows(catalogue)
    if task == "fit":
        seen, unseen, known = titled(seen), titled(unseen), read_pairs(pairs) if pairs else []
        return click.echo(fitted(trained(seen), site_queries(seen, unseen, known)))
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
