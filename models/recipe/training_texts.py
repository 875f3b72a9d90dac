"""The texts that the rankers are fitted on: prose, queries and lone words, by many writers.

The shares here are the rankers' prior on who is writing. Most text is nearly right.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from rapidfuzz.distance import OSA

from models.recipe.typos import ABOVE_SPACE_BAR, Typist, Writer, wrong_key
from predictor import Token, sentences, tokenize
from predictor.spelling.channel.alphabet import MAX_WORD_LENGTH
from predictor.training.rankers.samples import Sample

_PREFIXES = re.findall(r"\w+", "re re un un pre non sub de mis over under multi auto co inter anti")
_SUFFIXES = ["er", "ers", "able", "ish", "ize", "ized", "ers", "ify", "ability"]
MAX_TOKENS = 150  # so that a sample fits in one window of the decoder
_FUNCTION_WORD = re.compile(
    r"(?i)a|an|the|of|in|on|to|and|is|was|are|were|by|at|as|with|that|it|his|her"
)


def some_writer(rng: random.Random) -> Writer:
    """Odds are of slips, listed typos, spelling by ear, confusions, apostrophes and spacing."""
    luck = rng.random()
    if luck < 0.24:
        return Writer(rng.uniform(0.0002, 0.002), (4, 3, 1, 1, 0.5, 0.5), 0.15)
    if luck < 0.62:
        return Writer(rng.uniform(0.002, 0.02), (3, 2, 1.5, 2, 4 * rng.random(), 0.8), 0.2)
    if luck < 0.89:
        return Writer(
            rng.uniform(0.02, 0.12),
            (3, 2, 4, 0.7, rng.random(), 0.35),
            rng.uniform(0.1, 0.35),
        )
    return Writer(
        rng.uniform(0.08, 0.3),
        (2, 0.5, 7, 2, rng.random(), 0.8),
        rng.uniform(0.3, 0.8),
    )


def passages(lines: Iterable[str], rng: random.Random) -> Iterator[str]:
    """Single sentences, and now and then several together."""
    for line in lines:
        run: list[Token] = []
        for sentence in sentences(line):
            if run and (rng.random() < 0.7 or len(run) + len(sentence) > MAX_TOKENS):
                yield line[run[0].start : run[-1].end]
                run = []
            if len(sentence) <= MAX_TOKENS:
                run += sentence
        if run:
            yield line[run[0].start : run[-1].end]


def prose(texts: Iterable[str], typist: Typist, known: Mapping[str, float]) -> Iterator[Sample]:
    """Each text by some writer. `known` has the counts of English words, for an English model."""
    rng = typist.rng
    for text in texts:
        writer = some_writer(rng)
        if writer.rate < 0.02 and rng.random() < 0.015:
            text = _with_coinage(text, known, rng)
        if writer.rate > 0.02 and rng.random() < 0.5:
            text = _ungrammatical(text, known, rng)
        if rng.random() < (0.3 if writer.rate > 0.02 else 0.03):
            text = text.lower()
        if rng.random() < 0.1:
            text = text.rstrip(".")
        if rng.random() < 0.01:
            text = text.upper()
        words = re.findall(r"[a-z']+", text.lower())[: rng.randint(3, 12)]
        if (
            rng.random() < 0.003
            and len(words) > 2
            and len(run := "".join(words)) <= MAX_WORD_LENGTH
        ):
            yield Sample.of_word(run, " ".join(words))  # as in a tag or an address
        source = "careful" if writer.rate < 0.02 else "noisy"
        yield replace(typist.type(text, writer, is_english=bool(known)), source=source)


def _with_coinage(text: str, known: Mapping[str, float], rng: random.Random) -> str:
    """Writers make up words by the rules, and name things. No list has those; they are right."""
    words = list(re.finditer(r"(?<= )[a-z]{4,}(?= )", text))
    if not words:
        return text
    match, other = rng.choice(words), rng.choice(words)[0]
    word = match[0]
    coined = rng.choice(
        [
            rng.choice(_PREFIXES) + word,
            rng.choice(_PREFIXES) + word,
            re.sub(r"e?(s|d|ing)?$", "", word, count=1) + rng.choice(_SUFFIXES),
            other[: rng.randint(1, 4)] + rng.choice(words)[0][: rng.randint(3, 6)],
        ]
    )
    is_new = len(coined) > 5 and coined not in known and OSA.distance(coined, word) > 1
    return text[: match.start()] + coined + text[match.end() :] if is_new else text


def _ungrammatical(text: str, known: Mapping[str, float], rng: random.Random) -> str:
    """Poor spellers also drop words and endings. That is not ours to mend: it counts as right."""

    def disturb(match: re.Match[str]) -> str:
        word, luck = match[1], rng.random()
        if luck < 0.1 and _FUNCTION_WORD.fullmatch(word):
            return "" if luck < 0.06 else rng.choice(["the ", "a ", "in ", "to ", "of ", "is "])
        stem = re.sub(r"(s|ed|d|ing|ly)$", "", word)
        other = stem if stem != word else word + rng.choice(["s", "s", "ing", "ed"])
        return (
            f"{other} " if luck > 0.93 and len(word) > 3 and known.get(other, 0) > 100 else match[0]
        )

    return re.sub(
        r"(?<= )([a-z]+) ", disturb, text.replace(", ", " ") if rng.random() < 0.5 else text
    )


def queries(texts: Iterable[str], typist: Typist) -> Iterator[Sample]:
    """A few words in lower case, most often around a name, as people search for them."""
    rng = typist.rng
    for text in texts:
        words = [t.text for t in tokenize(text) if t.kind in ("word", "number")]
        if rng.random() < 0.8:
            words = [word for word in words if not _FUNCTION_WORD.fullmatch(word)]
        names = [at for at, word in enumerate(words) if at and word[0].isupper()]
        if len(words) < 3 or (not names and rng.random() < 0.6):
            continue
        length = rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 5, 6])
        start = max(rng.choice(names or range(len(words))) - rng.randrange(length), 0)
        query = words[start : start + length]
        if rng.random() < 0.4:
            query.insert(rng.choice([0, len(query)]), rng.choice(words))
        writer = Writer(0.03, (4, 2, 3, 0.2, 0.1, 0.8), rng.uniform(0.1, 0.35))
        text = " ".join(query)
        if rng.random() < 0.5:  # search engines do not mind the apostrophes of names
            text = re.sub(r"([A-Z]\w+)['’]s\b", r"\1s", text)
        yield replace(typist.type(text.lower(), writer), source="queries")


def word_salad(zipf: Mapping[str, float], size: int, rng: random.Random) -> list[str]:
    """Sentences with the word frequencies of a language, and none of its grammar."""
    words = rng.choices(
        list(zipf), cum_weights=list(accumulate(10**z for z in zipf.values())), k=size
    )
    lines, at = [], 0
    while at < size:
        length = rng.randint(3, 20)
        line = " ".join(w.title() if rng.random() < 0.1 else w for w in words[at : at + length])
        lines.append(line[0].upper() + line[1:] + "." if rng.random() < 0.8 else line.lower())
        at += length
    return lines


def lone_words(frequencies: Mapping[str, float], count: int, typist: Typist) -> Iterator[Sample]:
    """Words that someone asks about: most are misspelt, and many badly."""
    rng = typist.rng
    words: Sequence[str] = sorted(frequencies)
    prone = [
        min(frequencies[word], 6e4) ** 0.95 * typist.proneness(word, "by ear") for word in words
    ]
    for word in rng.choices(words, prone, k=count):
        kind = rng.choices(["slip", "listed", "by ear"], [3.5, 1, 5.5])[0]
        typed = typist.mistype(word, kind, 0.1 + 0.9 * rng.random() ** 1.3)
        if typed != word and typed.replace("'", "").isalpha():
            yield Sample.of_word(typed.title() if rng.random() < 0.05 else typed, word)
    for word in rng.choices(words, [frequencies[word] ** 0.9 for word in words], k=count // 6):
        yield Sample(word.title() if rng.random() < 0.1 else word)
    for first, second in zip(
        *(rng.choices(words, [frequencies[w] for w in words], k=count // 100) for _ in "12"),
        strict=True,
    ):
        between = rng.choice(ABOVE_SPACE_BAR) if rng.random() < 0.15 else ""
        yield Sample.of_word(first + between + second, f"{first} {second}")
    for word in rng.choices(words, prone, k=count // 100):
        if len(word) > 4:
            yield Sample.of_word(wrong_key(word, rng), word)
