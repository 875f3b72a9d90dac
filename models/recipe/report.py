"""How well rankers do on real text that they were not fitted on, by source."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from models.recipe.rows import in_turn
from models.recipe.training_set import TrainingSet
from models.recipe.wordlists import WORD
from predictor.policy import CORRECT
from predictor.spelling.decoder.lattice_fields import (
    ALONE,
    CHANGE,
    FIRST_SWEEP,
    PROBABILITY,
    UNLISTED,
)
from predictor.spelling.speller import Fitted
from predictor.training.rankers.examples import MarkedSite, Marker
from predictor.training.rankers.samples import Sample

CONFIDENT = 0.95
_COLUMNS = "source", "errors", "loss", "left", "damage", "expected", "right", f"at {CONFIDENT}"


def report(sets: Sequence[TrainingSet], rankers: Sequence[Fitted], mode: int) -> str:
    """A table for the ranker of a mode, which is the last of `rankers`.

    `loss` is -ln P(what was meant), summed over the sites, per error. `left` is the errors after
    correction per 100 before it, and `damage` the right words changed per 10,000. The last three
    columns show calibration: the mean confidence of the changes, the share of them that is right,
    and that share among the most confident.
    """
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for each in sets:
        if samples := each.held_out_lone if mode == ALONE else each.held_out_running:
            speller = each.speller()
            decoder = speller.new_decoder(in_turn(rankers, min(mode, FIRST_SWEEP)))
            marker = Marker(speller, decoder)
            for sample, sites in marker.decode(samples, mode):
                total = totals[sample.source]
                words = (word.start() for word in WORD.finditer(sample.text))
                total["words"] += sum(map(sample.is_labelled, words))
                total["errors"] += sum(map(sample.is_labelled, sample.meant))
                for site in sites:
                    others = sum(1 - marker.scores[s.at, PROBABILITY] for s in sites if s != site)
                    total.update(_outcome(marker, sample, site, others))
    lines = [_COLUMNS, *((source, *_figures(totals[source])) for source in sorted(totals))]
    return "\n".join("".join(f"{cell:>10}" for cell in line) for line in lines)


def _outcome(marker: Marker, sample: Sample, site: MarkedSite, errors: float) -> dict[str, float]:
    as_typed = marker.scores[site.at, PROBABILITY]
    readings = [
        (marker.scores[row, PROBABILITY], is_meant, marker.readings[row, CHANGE] != UNLISTED)
        for row, is_meant in zip(site.rows, site.are_meant, strict=True)
    ]
    meant = sum(p for p, is_meant, _ in readings if is_meant) if any(site.are_meant) else as_typed
    outcome = {"loss": -math.log(max(meant, 1e-9))}
    confidence, is_right = max(
        ((p, m) for p, m, is_word in readings if is_word), default=(0, False)
    )
    if CORRECT.is_sure(confidence, as_typed, errors, is_slip=False):
        outcome |= {"changes": 1, "confidence": confidence, "right": is_right}
        outcome["damage"] = not is_right and site.start not in sample.meant
        if confidence >= CONFIDENT:
            outcome |= {"confident": 1, "confident and right": is_right}
    return outcome


def _figures(total: Counter[str]) -> list[str]:
    errors, changes = max(total["errors"], 1), max(total["changes"], 1)
    return [
        f"{total['errors']}",
        f"{total['loss'] / errors:.3f}",
        f"{100 * (errors - total['right'] + total['damage']) / errors:.1f}",
        f"{10_000 * total['damage'] / max(total['words'], 1):.1f}",
        f"{total['confidence'] / changes:.1%}",
        f"{total['right'] / changes:.1%}",
        f"{total['confident and right'] / max(total['confident'], 1):.1%}",
    ]
