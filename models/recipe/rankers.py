"""Fit the rankers of one kind of model, on what the decoder itself proposes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from models.recipe.samples import Sample
from predictor.array_types import Array
from predictor.spelling.decoder.lattice_fields import (
    ALONE,
    BOTH_SWEEPS,
    CHANGE,
    FIRST_SWEEP,
    SECOND_LOOK,
    UNLISTED,
)
from predictor.spelling.decoder.ranker import layer_shapes
from predictor.spelling.decoder.sweeps import Decoder
from predictor.spelling.speller import RANKERS, Speller
from predictor.text.scanner import scan
from predictor.training.network import Examples, fit_ranker

Fitted = tuple[Array, Sequence[str]]  # a ranker's weights, and the features that they take
BLANK: Fitted = np.zeros(sum(rows * units for rows, units in layer_shapes(0)), np.float32), []
# The second look sees few sites, and does best with the first pass's verdict and a few of its
# reasons.
SECOND_LOOK_FEATURES = re.compile(
    r"rescorer\.|reading\.(is_unlisted|net_gain|cost|familiarity|gain|class_gain|is_only_|article_)"
    r"|paragraph\.(error_level|technicality|shortness|has_no_capitals)|typed\.(vouching|in_domain)"
    r"|.*\.(is_rejected|is_name|log_count|is_known_misspelling)"
)
NETWORKS = 4  # in the rankers that have the last word, and see few sites


@dataclass
class TrainingSet:
    """One model, and the samples to run through it."""

    speller: Speller
    running: Callable[[], Iterable[Sample]]  # the same text, with new errors at each call
    lone: Sequence[Sample] = ()


def fit_rankers(sets: Sequence[TrainingSet], steps: int) -> dict[str, Fitted]:
    """Each ranker is fitted on the sites that reach it through those before it."""
    rankers = [BLANK] * len(RANKERS)
    rankers[ALONE] = fit_networks(examples_of(sets, rankers, ALONE), steps, 2)
    # The first sweep corrects the context as it goes, so a rough ranker prepares its data.
    rankers[FIRST_SWEEP] = fit_networks(examples_of(sets, rankers, FIRST_SWEEP, 8), steps // 8)
    rankers[FIRST_SWEEP] = fit_networks(examples_of(sets, rankers, FIRST_SWEEP, 2), steps)
    rankers[BOTH_SWEEPS] = fit_networks(
        examples_of([*sets, *sets], rankers, BOTH_SWEEPS), steps, NETWORKS
    )
    if not sets[0].speller.can_rescore:
        return dict(zip(RANKERS[:SECOND_LOOK], rankers, strict=False))
    examples = examples_of([*sets, *sets], rankers, SECOND_LOOK)
    rankers[SECOND_LOOK] = fit_networks(examples.only(SECOND_LOOK_FEATURES), steps // 3, NETWORKS)
    return dict(zip(RANKERS, rankers, strict=True))


def fit_networks(examples: Examples, steps: int, networks: int = 1) -> Fitted:
    weights = [fit_ranker(examples, steps, seed) for seed in range(networks)]
    return np.concatenate(weights), examples.names


def examples_of(
    sets: Sequence[TrainingSet], rankers: Sequence[Fitted], mode: int, step: int = 1
) -> Examples:
    """The sites that the ranker of a mode is given, in one sample of every `step`."""
    rows, right, sizes, weights = [], [], [], []
    for each in sets:
        decoder = each.speller.new_decoder(rankers)
        width = len(decoder.names) if mode == SECOND_LOOK else decoder.extractor.first_pass_size
        samples = list(each.lone if mode == ALONE else each.running())[::step]
        for sample, readings, are_right in _sites(each.speller, decoder, samples, mode):
            rows.append(decoder.features[readings.start : readings.stop, :width].astype(np.float16))
            right += are_right
            sizes.append(len(readings))
            weights.append(sample.weight)
    names = decoder.names[:width]
    return Examples(names, np.concatenate(rows), *map(np.array, (right, sizes, weights)))


def _sites(
    speller: Speller, decoder: Decoder, samples: Iterable[Sample], mode: int
) -> Iterator[tuple[Sample, range, list[bool]]]:
    """Each site's rows in the decoder, and which of them are right."""
    lattice, word = decoder.lattice, speller.words.word
    first, last, ranked_in = map(np.asarray, (lattice.first, lattice.last, decoder.ranked_in))
    american = {word(british): word(other) for british, other in speller.variants[0].items()}
    vouched, own = None, speller.no_own_words
    for sample in samples:
        if sample.vouched is not vouched:
            vouched, own = sample.vouched, speller.own_words([], sample.vouched or {})
        if not (tokens := scan(sample.text)).count:
            continue
        decoder.decode(tokens, own, mode=mode, min_doubt=2.0)
        is_site = (last[: lattice.size] > first[: lattice.size]) & (
            ranked_in[: lattice.size] == mode
        )
        for at in np.flatnonzero(is_site).tolist():
            start, rows = tokens.row(lattice.token[at])[0], range(first[at], last[at])
            if start in sample.unclear or any(a < start < z for a, (z, _) in sample.meant.items()):
                continue  # it is not known to be right, or is the second half of a split word
            right = [False] * len(rows)
            if start in sample.meant:
                end, meant = sample.meant[start]
                for place, row in enumerate(rows):
                    found = decoder.candidate(row, at)
                    text = " ".join(map(word, found.words))
                    text = own.words.word(found.own) if found.own >= 0 else text
                    text += "'s" * found.is_possessive
                    is_same = american.get(text, text) == american.get(meant, meant)
                    right[place] = is_same and found.end == end
                right[-1] |= not any(right) and lattice.readings[rows[-1], CHANGE] == UNLISTED
            yield sample, rows, right
