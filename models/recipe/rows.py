"""Run the samples through the decoder, and keep the rows of features that one ranker is given."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from models.recipe.processes import in_processes
from models.recipe.real_text import SOURCES
from models.recipe.training_set import TrainingSet
from predictor.spelling.decoder.lattice_fields import ALONE, FIRST_SWEEP, SECOND_LOOK
from predictor.spelling.speller import RANKERS, Fitted
from predictor.training.rankers.examples import Examples, examples_of
from predictor.training.rankers.network import BLANK

# The first ranker is given every site, and the last is slow to reach. So one sample in so many is
# enough for them, but for the real text.
STRIDES = {FIRST_SWEEP: 3, SECOND_LOOK: 2}


def rows_of(sets: Sequence[TrainingSet], *earlier: Fitted, mode: int) -> Examples:
    """The sites that reach the ranker of a mode, through the `earlier` rankers of running text."""

    def examples(each: TrainingSet) -> Examples:
        samples = each.lone if mode == ALONE else each.running
        stride = STRIDES.get(mode, 1)
        samples = [s for at, s in enumerate(samples) if at % stride == 0 or s.source in SOURCES]
        return examples_of(each.speller(), in_turn(earlier, FIRST_SWEEP), samples, mode)

    largest_first = sorted(sets, key=lambda each: -len(each.running))
    return Examples.joined(in_processes([partial(examples, each) for each in largest_first]))


def in_turn(fitted: Sequence[Fitted], first_mode: int) -> list[Fitted]:
    """A ranker for each mode: the `fitted` ones from `first_mode` on, and blank ones around."""
    return [*[BLANK] * first_mode, *fitted, *[BLANK] * len(RANKERS)][: len(RANKERS)]
