"""Fit a language's two rankers, for text and for lone words, on what its decoder proposes.

The general rankers have never seen a dictionary's verdict. These weigh it as one feature among the
others, so a rejected name is left alone where a rule would change it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

import numpy as np

from predictor.array_types import Array
from predictor.spelling.speller import RANKERS, Fitted, Speller
from predictor.training.rankers.examples import examples_of
from predictor.training.rankers.network import BLANK, fit_network
from predictor.training.rankers.samples import Sample

# The features that made-up text shows as real text would. Its punctuation, for one, is not real.
# Models store these names, so none of them may ever be removed or change its meaning.
_FEATURES = re.compile(
    r"""paragraph\.(has_no_capitals|foreignness)
      | (previous|next)\.(is_name|foreignness)
      | (typed|reading)\.(log_count|dictionary_level|zipf|capitalised_share|length|vouching
                          |logprob|order|order_after)
      | typed\.(is_not_in_model|is_in_no_list|is_rejected|foreignness|opens_with_capital|is_name
                |is_all_capitals|inverse_length|letters_\w+|stem_share|starts_a_word
                |has_triple_letter|is_known_misspelling)
      | reading\.(best_gain|is_unlisted|net_gain|lead|\w*cost|edits|is_split|extra_words|is_join
                  |joined_\w+|lacks_its_capital|gain\w*|length_change|changes_\w+|shared_ends
                  |apostrophes_added|is_cut_short|is_an_ending_less|is_known_misspelling
                  |is_doubled|is_compound|is_held_key|differs_in_repeats|adds_new_letter
                  |drops_a_letter|typed_letters_unused|letters_not_typed)
    """,
    re.VERBOSE,
)
_NETWORKS = 2
# Most sites are accepted words, which are easy. The ranker sees which a site is, so to draw the
# others more often does not bias it.
_WEIGHTS = {"accepted": 1.0, "rejected": 8.0}
_ROWS_A_STEP, _MIN_STEPS, _MAX_STEPS = 250, 400, 2000


def fitted_ranker(speller: Speller, samples: Iterable[Sample], mode: int) -> Fitted:
    """A ranker for the sites of some samples, in a mode that needs no other ranker."""
    examples = examples_of(speller, [BLANK] * len(RANKERS), samples, mode).only(_FEATURES)
    steps = max(min(len(examples.rows) // _ROWS_A_STEP, _MAX_STEPS), _MIN_STEPS)
    is_rejected = examples.rows[:, examples.names.index("typed.is_rejected")] > 0
    firsts = examples.sizes.cumsum() - examples.sizes
    examples.sources = np.where(is_rejected[firsts], "rejected", "accepted")
    networks = [fit_network(examples, steps, seed, _WEIGHTS) for seed in range(_NETWORKS)]
    return Fitted(np.concatenate(networks), examples.names)


def with_lower_odds(weights: Array, factor: float) -> Array:
    """A ranker that gives every change odds that are lower by a factor."""
    networks = weights.reshape(_NETWORKS, -1).copy()
    networks[:, -1] -= np.log(factor)  # the bias of the output
    return networks.ravel()
