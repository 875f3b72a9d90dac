"""Made-up corpora that several test modules train on."""

import random

import numpy as np
from hypothesis import strategies as st

corpora = st.lists(
    st.lists(st.sampled_from([*"aaabbcdef", "<unk>"]), max_size=7), min_size=1, max_size=14
).filter(lambda lines: any(word != "<unk>" for line in lines for word in line))


histories = st.tuples(st.booleans(), st.lists(st.sampled_from("aabcz"), max_size=5)).map(
    lambda drawn: ("<s>",) * drawn[0] + tuple(drawn[1])
)


def text_of(lines):
    return "".join(" ".join(line) + "\n" for line in lines)


def zipf_lines(count, seed, words=300):
    """Sentences in which a word often follows from the one before it."""
    rng, lines = np.random.default_rng(seed), []
    for _ in range(count):
        steps = rng.zipf(1.5, rng.integers(1, 9))
        ids = np.where(rng.random(len(steps)) < 0.5, steps, steps.cumsum()) % words
        lines.append([f"w{each}" for each in ids])
    return lines


def prose(sentences, seed):
    rng = random.Random(seed)
    words = ["".join(rng.choices("abcdefg", k=4)) for _ in range(400)]
    words[::7] = map(str.title, words[::7])
    odds = [1 / (rank + 1) for rank in range(len(words))]
    return "".join(
        " ".join(rng.choices(words, odds, k=rng.randint(1, 12))) + ".\n" for _ in range(sentences)
    )


def image(model):
    return bytes(model.internals.archive.image)


SUBJECTS = [
    "anchor sail harbour mast deck rudder tide storm cargo island voyage compass",
    "butter flour onion pepper oven sauce dough spoon garlic sugar kettle vinegar",
    "tenant clause notice deposit court judge lease witness verdict statute appeal jury",
]


EVERYTHING = {"classes": 6, "topics": 3, "triggers": 300, "cache": 40}


def documents(count, seed):
    """Each keeps to one subject, in a way that a trigram cannot see."""
    rng = random.Random(seed)
    return [
        " ".join(f"We saw the {word}." for word in rng.choices(subject.split(), k=10))
        for subject in rng.choices(SUBJECTS, k=count)
    ]
