"""Made-up surroundings to fit on: the words that a project vouches for, and a shop's catalogue."""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from models.recipe.jargon import Jargon
from models.recipe.typos import Typist, Writer
from predictor.training.rankers.samples import Sample

GROUP = 250  # samples that share their surroundings
_PAIR = re.compile(r"\b(?=([A-Za-z][a-z]{2,6} [a-z]{3,7})\b)")
_WORDS = re.compile(r"[a-z]{2,}")


def with_vouching(
    samples: Sequence[Sample], jargon: Jargon, known: Mapping[str, float], rng: random.Random
) -> Iterator[Sample]:
    """A third of the groups of neighbouring samples get a list of vouched words.

    Such a list has some of the right words of the text, the odd ones above all. It also has many
    words that the text never uses, and a few of its typos, as identifiers have typos too.
    """
    identifiers = sorted(jargon.in_names)
    for first in range(0, len(samples), GROUP):
        group = samples[first : first + GROUP]
        if rng.random() > 1 / 3:
            yield from group
            continue
        typos = {sample.text[a:z].lower() for sample in group for a, (z, _) in sample.meant.items()}
        text = " ".join(sample.corrected() for sample in group).lower()
        coverage, scale = rng.uniform(0.2, 0.95), rng.choice([0, 0, 1, 3, 10])
        size = min(rng.choice([0, 100, 1000, 5000]), len(identifiers))
        vouched = {word: _uses(1, scale, rng) for word in rng.sample(identifiers, size)}
        for word, count in Counter(_WORDS.findall(text)).items():
            is_plain = word in known and jargon.in_names[word] < 5
            if rng.random() < coverage * (0.3 if is_plain else 1):
                vouched[word] = _uses(count, scale, rng)
        for typo in sorted(typos.difference(known)):
            if typo.isalpha() and rng.random() < 0.06 * coverage:
                vouched.setdefault(typo, _uses(0.4, scale, rng))
        yield from (replace(sample, vouched=vouched) for sample in group)


def _uses(count: float, scale: float, rng: random.Random) -> int:
    """A caller may give counts that grow with a word's use, or none at all."""
    return 1 + int(count * scale * rng.expovariate(1))


def catalogue(
    names: Sequence[str], known: Mapping[str, float], passages: Sequence[str], rng: random.Random
) -> list[str]:
    """Lines such as "Zorblat AirPods kettle". Some names are two words that occur in `passages`."""
    nouns = sorted(word for word, count in known.items() if count > 60 and len(word) > 3)
    short = [word for word in nouns if len(word) < 8 and known[word] > 1500] or nouns
    pairs = re.findall(r" ([a-z]{3,7}) ([a-z]{3,7}) ", " ".join(passages[::20]))
    halves = [(rng.choice(short), rng.choice(short)) for _ in range(150)] + pairs[
        :: len(pairs) // 60 + 1
    ]
    brands = [
        *(a.title() + b.title() for a, b in halves),
        *map(str.title, rng.choices(names, k=400)),
    ]
    goods = rng.choices(nouns, [known[word] ** 0.4 for word in nouns], k=700)
    lines = []
    for brand in brands:
        products = rng.choices(brands, k=2)
        for _ in range(rng.choice([1, 1, 1, 2, 4, 8])):
            words = [
                brand,
                *rng.sample(products, rng.randrange(2)),
                *rng.choices(goods, k=rng.randint(1, 3)),
            ]
            lines.append(" ".join(words))
    return lines


def tiny_catalogue(passages: Sequence[str], rng: random.Random) -> tuple[list[str], list[str]]:
    """A few lines whose brands, like "OnePlus", are also pairs of words; and the passages that
    have those pairs. So small a catalogue makes each of its brands very likely.
    """
    pairs = [_PAIR.findall(text) for text in passages]
    opening = [
        found[0]
        for found, text in zip(pairs, passages, strict=True)
        if text[:1].isupper() and found
    ]
    counts = Counter([*opening * 3, *(pair for found in pairs for pair in found)])
    chosen = rng.choices(list(counts), list(counts.values()), k=rng.choice([4, 12, 40]))
    brands = [pair.title().replace(" ", "") for pair in chosen]
    lines = [f"{brand} {rng.choice(['Pro', 'Max', 'phone', 'case', 'mixer'])}" for brand in brands]
    wanted = set(chosen)
    having = [
        text for text, found in zip(passages, pairs, strict=True) if wanted.intersection(found)
    ]
    return lines * rng.choice([1, 3]), rng.sample(having, min(len(having), 1500))


def searches(lines: Sequence[str], typist: Typist) -> Iterator[Sample]:
    """Pieces of a catalogue's lines as people type them, with "AirPods" now and then in two."""
    rng = typist.rng
    for line in lines:
        words = line.split()
        start = rng.choice([0, 0, rng.randrange(len(words))])
        text = " ".join(words[start : start + rng.randint(1, 4)])
        if rng.random() < 0.25:
            text = (
                f"{rng.choice(['best', 'cheap', 'new', 'my', 'where is the', 'I lost my'])} {text}"
            )
        inside = re.search(r"([A-Z][a-z]+)([A-Z][a-z]+)", text)
        if inside and rng.random() < 0.3:
            typed = f"{text[: inside.end(1)]} {text[inside.end(1) :]}".lower()
            yield Sample(typed, {inside.start(): (inside.end() + 1, inside[0].lower())})
        else:
            yield typist.type(text.lower(), Writer(0.1, (5, 0.5, 3, 0.1, 0.1, 0.5), 0.25))
