"""Fit the three rankers of one kind of model, on what the decoder itself proposes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from predictor.spelling.decoder.mode import Decoder

from models.recipe.network import Examples, fit_ranker
from models.recipe.typos import Sample
from predictor.array_types import Array
from predictor.spelling.decoder.lattice_fields import (
    ALONE,
    BOTH_SWEEPS,
    CHANGE,
    FIRST_SWEEP,
    UNLISTED,
)
from predictor.spelling.decoder.ranker import SIZE
from predictor.spelling.speller import Speller
from predictor.text.scanner import scan

BLANK = np.zeros(SIZE, np.float32)
NETWORKS = 4  # in the second sweep, which has the last word and sees few sites
REAL_WEIGHT = 5.0  # marked text counts for more than made-up errors


@dataclass
class Course:
    """One model, and the samples to run through it."""

    speller: Speller
    running: Callable[[], Sequence[Sample]]  # the same text, with new errors at each call
    lone: Sequence[Sample]


def fit_rankers(courses: Sequence[Course], steps: int) -> dict[str, Array]:
    def fitted(mode: int, first: Array, share: int = 1, seed: int = 0) -> Array:
        sites = [
            site
            for course in courses
            for site in _sites(
                course.speller,
                (course.running() if mode != ALONE else course.lone)[::share],
                first,
                mode,
            )
        ]
        rows, right, weights = zip(*sites, strict=True)
        sizes = np.array([len(each) for each in right])
        examples = Examples(np.concatenate(rows), np.concatenate(right), sizes, np.array(weights))
        return fit_ranker(examples, steps // share, seed)

    # The first sweep corrects the context as it goes, so a rough ranker prepares its data.
    first = fitted(FIRST_SWEEP, fitted(FIRST_SWEEP, BLANK, share=10), share=2)
    second = np.concatenate([fitted(BOTH_SWEEPS, first, seed=seed) for seed in range(NETWORKS)])
    return {"first": first, "second": second, "lone": fitted(ALONE, BLANK)}


def _sites(
    speller: Speller, samples: Sequence[Sample], first: Array, mode: int
) -> Iterator[tuple[Array, list[bool], float]]:
    """The features of each site's readings, which of them are right, and the site's weight."""
    lattice = speller.decoder.lattice
    decoder = Decoder(lattice, [first] * 3)
    features, words = np.asarray(decoder.extractor.rows), speller.words
    american = {
        words.word(british): words.word(variant) for british, variant in speller.variants[0].items()
    }
    for sample in samples:
        tokens = scan(sample.text)
        if not tokens.count:
            continue
        decoder.decode(tokens, speller.no_own_words, mode=mode, min_doubt=2.0)
        for at in np.flatnonzero(
            np.asarray(lattice.last)[: lattice.size] > np.asarray(lattice.first)[: lattice.size]
        ).tolist():
            token, rows = lattice.token[at], range(lattice.first[at], lattice.last[at])
            start = tokens.row(token)[0]
            if decoder.ranked_in[at] != mode or start in sample.unclear:
                continue
            right = [False] * len(rows)
            if start in sample.meant:
                end, meant = sample.meant[start]
                for row in rows:
                    found = decoder.candidate(row)
                    text = " ".join(map(words.word, found.words)) + "'s" * found.is_possessive
                    is_same = american.get(text, text) == american.get(meant, meant)
                    right[row - rows[0]] = is_same and tokens.row(token + found.span - 1)[1] == end
                right[-1] |= not any(right) and lattice.readings[rows[-1], CHANGE] == UNLISTED
            elif any(at < start < end for at, (end, _) in sample.meant.items()):
                continue  # the second half of a split word
            weight = REAL_WEIGHT if sample.is_real else 1.0
            yield features[rows.start : rows.stop].astype(np.float16), right, weight
