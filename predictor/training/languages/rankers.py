"""Fit a language's two rankers, for text and for lone words, on what its decoder proposes.

The general rankers have never seen a dictionary's verdict. These weigh it as one feature among the
others, so a rejected name is left alone where a rule would change it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

import numpy as np

from predictor.array_types import Array
from predictor.spelling.decoder.lattice_fields import ALONE, CHANGE, FIRST_SWEEP, UNLISTED
from predictor.spelling.decoder.ranker import layer_shapes
from predictor.spelling.decoder.sweeps import Decoder
from predictor.spelling.lexicon.entries import OwnWords
from predictor.spelling.speller import RANKERS, Speller
from predictor.training.languages.practice_text import Passage
from predictor.training.network import Examples, fit_ranker

# The features that made-up text shows as real text would. Its punctuation, for one, is not real.
_FEATURES = re.compile(
    r"""paragraph\.has_no_capitals
      | (previous|next)\.is_name
      | (typed|reading)\.(log_count|dictionary_level|zipf|capitalised_share|length|vouching
                          |logprob|order|order_after)
      | typed\.(is_not_in_model|is_in_no_list|is_rejected|foreignness|opens_with_capital|is_name
                |is_all_capitals|inverse_length|letters_\w+|stem_share|starts_a_word
                |has_triple_letter|is_known_misspelling)
      | reading\.(best_gain|is_unlisted|net_gain|lead|\w*cost|edits|is_split|extra_words|is_join
                  |joined_\w+|lacks_its_capital|gain\w*|length_change|changes_\w+|shared_ends
                  |apostrophes_added|is_cut_short|is_an_ending_less|is_known_misspelling)
    """,
    re.VERBOSE,
)
_NETWORKS = 2
_ROWS_A_STEP, _MIN_STEPS, _MAX_STEPS = 250, 400, 2000
# With no ranker yet, the decoder keeps every word as typed, since all that it adds has even odds.
BLANK = np.zeros(sum(rows * units for rows, units in layer_shapes(0)), np.float32)


def fitted_ranker(
    speller: Speller, passages: Iterable[tuple[Passage, OwnWords]], is_lone: bool
) -> tuple[Array, list[str]]:
    """The weights of a ranker for some passages, and the names of its features."""
    decoder = speller.new_decoder([(BLANK, [])] * len(RANKERS))
    columns = [at for at, name in enumerate(decoder.names) if _FEATURES.fullmatch(name)]
    rows, right, sizes = [], [], []
    for passage, own in passages:
        for readings, are_right in _sites(speller, decoder, passage, own, is_lone):
            rows.append(decoder.features[readings.start : readings.stop].take(columns, axis=1))
            right += are_right
            sizes.append(len(readings))
    names = [decoder.names[column] for column in columns]
    examples = Examples(
        names, np.concatenate(rows), np.array(right), np.array(sizes), np.ones(len(sizes))
    )
    steps = max(min(len(right) // _ROWS_A_STEP, _MAX_STEPS), _MIN_STEPS)
    return np.concatenate([fit_ranker(examples, steps, seed) for seed in range(_NETWORKS)]), names


def with_lower_odds(weights: Array, factor: float) -> Array:
    """A ranker that gives every change odds that are lower by a factor."""
    networks = weights.reshape(_NETWORKS, -1).copy()
    networks[:, -1] -= np.log(factor)  # the bias of the output
    return networks.ravel()


def _sites(
    speller: Speller, decoder: Decoder, passage: Passage, own: OwnWords, is_lone: bool
) -> Iterator[tuple[range, list[bool]]]:
    """Each site's rows in the decoder, and which of them are right."""
    lattice, tokens, plain = decoder.lattice, speller.scan(passage.text), speller.language.plain
    decoder.decode(tokens, own, mode=ALONE if is_lone else FIRST_SWEEP, min_doubt=2.0)
    reached = 0
    for at in range(lattice.size):
        rows, start = range(lattice.first[at], lattice.last[at]), tokens.row(lattice.token[at])[0]
        if start < reached:
            continue  # the second half of a split word
        right = [False] * len(rows)
        if start in passage.errors:
            reached, meant = passage.errors[start]
            for place, row in enumerate(rows):
                found = decoder.candidate(row, at)
                text = " ".join(map(speller.words.word, found.words))
                text = own.words.word(found.own) if found.own >= 0 else text
                right[place] = plain(text) == plain(meant) and found.end == reached
            if rows and not any(right):
                right[-1] = lattice.readings[rows[-1], CHANGE] == UNLISTED
        if rows:
            yield rows, right
