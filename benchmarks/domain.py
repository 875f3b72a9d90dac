"""Errors left in a domain's queries: by a base model, by that model adapted, and by the peers.

    python -m benchmarks.domain CORPUS PEERS WORK [--source nih-health]

The base is trained on the corpus without one source. Nine tenths of that source are the domain's
text. The queries are cut from the other tenth, each with a made-up typo in one domain term.
"""

from __future__ import annotations

import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click

from benchmarks.workspace import ADAPTERS, LIMIT_MEMORY, Workspace
from predictor import LanguageModel, Predictor, read_lines, train
from predictor.evaluation import word_errors

FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
STRETCH = 200  # lines that stay together, so that the queries come from other documents
KEYNESS = 20  # a term is this many times as frequent in the domain as in the base
ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
SOUNDS = (
    "ph>f y>i i>y ae>e c>k c>s s>c s>z x>ks ch>k rh>r ou>o e>i i>e a>e e>a o>a a>o ei>ie ie>ei "
    "ll>l ss>s rr>r mm>m nn>n tt>t l>ll s>ss r>rr m>mm"
)


def misspelt(word: str, rng: Random) -> str:
    """A word spelt by ear, or with a slip of the fingers."""
    by_ear = [
        word[: found.start()] + new + word[found.end() :]
        for old, new in (rule.split(">") for rule in SOUNDS.split())
        for found in re.finditer(old, word)
    ]
    if by_ear and rng.random() < 0.5:
        return rng.choice(by_ear)
    at = rng.randrange(1, len(word) - 1)
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    row = next(row for row in ROWS if letter in row)
    place = row.index(letter)
    near = rng.choice(row[max(place - 1, 0) : place] + row[place + 1 : place + 2])
    slips = [tail, near + tail, letter + near + tail, tail[0] + letter + tail[1:]]
    return head + rng.choice(slips)


def terms_of(lines: list[str], base: LanguageModel) -> set[str]:
    counts = Counter(re.findall(r"[a-z]+", "\n".join(lines).lower()))
    scale = KEYNESS * counts.total() / base.frequencies.sum()
    return {
        word
        for word, count in counts.items()
        if len(word) >= 5
        and (
            word not in base.vocabulary
            or count > scale * base.frequencies[base.vocabulary.id(word)]
        )
    }


def queries_of(
    lines: list[str], terms: set[str], fold: int, once: bool
) -> Iterator[tuple[str, str]]:
    """(typed, meant) for terms, `once` each or as they occur, with up to two words a side."""
    rng, left = Random(fold), set(terms)
    for run in re.findall(r"(?<![\w'-])[a-z]+(?: [a-z]+)*(?![\w'-])", "\n".join(lines).lower()):
        words = run.split()
        for at, word in enumerate(words):
            if word in left and (once or rng.random() < 0.15):
                if once:
                    left.remove(word)
                typo = misspelt(word, rng)
                if rng.random() < 0.2:
                    typo = misspelt(typo, rng)
                before = words[max(at - rng.randrange(3), 0) : at]
                after = words[at + 1 : at + 1 + rng.randrange(3)]
                if typo != word:
                    yield " ".join([*before, typo, *after]), " ".join([*before, word, *after])


def base_without(space: Workspace, source: str) -> Path:
    others = [file for file in space.corpus_files() if not file.name.startswith(f"{source}.")]
    return space.made(
        f"without-{source}.model",
        lambda path: train(others, order=3, min_count=3, cutoff=1).save(path),
    )


def peer_answers(space: Workspace, peer: str, text: Path, queries: list[str]) -> list[str]:
    adapters = [*LIMIT_MEMORY, space.peers / "venv" / "bin" / "python", ADAPTERS]
    kind = "jamspell" if peer == "jamspell" else "counts"
    model = text.with_suffix(f".{kind}")
    if not model.exists():
        subprocess.run([*adapters, "train", kind, model, text], check=True, capture_output=True)
    command = [*adapters, "correct", peer, "--model", model]
    done = subprocess.run(
        command, input="\n".join(queries), check=True, capture_output=True, text=True
    )
    return done.stdout.splitlines()


def domain_rows(space: Workspace, source: str = "nih-health", fold: int = 5) -> Iterator[list[str]]:
    (file,) = (file for file in space.corpus_files() if file.name.startswith(f"{source}."))
    lines = list(dict.fromkeys(read_lines(file)))
    seen = [line for at, line in enumerate(lines) if at // STRETCH % 10 != fold]
    unseen = [line for at, line in enumerate(lines) if at // STRETCH % 10 == fold]
    text = space.made(
        f"{source}-{fold}.txt", lambda path: path.write_text("\n".join(seen), "utf-8")
    )
    base = LanguageModel.load(base_without(space, source))
    terms = terms_of(seen, base)
    ours = {"base": Predictor(base), "adapted": Predictor(train(text, base=base))}
    ours["with a catalogue"] = Predictor(train(text, base=base, catalogue=True))
    samples = [list(queries_of(unseen, terms, fold, once)) for once in (False, True)]
    queries = [query for sample in samples for pair in sample for query in pair]
    answers = {name: [p.correct_query(query).text for query in queries] for name, p in ours.items()}
    for peer in ("symspell", "symspell-compound", "jamspell"):
        answers[peer] = peer_answers(space, peer, text, queries)
    yield ["system", "terms", "queries", "errors left", "right queries changed"]
    for label, sample in zip(("as often as used", "once each"), samples, strict=True):
        for name, texts in answers.items():
            answer = dict(zip(queries, texts, strict=True))
            left = sum(word_errors(answer[typed], meant) for typed, meant in sample)
            changed = sum(answer[meant] != meant for _, meant in sample)
            yield [name, label, *map(str, (len(sample), left, changed))]


@click.command(help=__doc__)
@click.argument("corpus", type=FOLDER)
@click.argument("peers", type=FOLDER)
@click.argument("work", type=FOLDER)
@click.option("--source", default="nih-health", help="The corpus file that is the domain.")
def main(corpus: Path, peers: Path, work: Path, source: str) -> None:
    for row in domain_rows(Workspace(corpus, corpus, peers, work), source):
        click.echo("".join(f"{cell:20}" for cell in row))


if __name__ == "__main__":
    main()
