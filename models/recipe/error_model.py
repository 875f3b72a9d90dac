"""How people err: the channel, and the simulated typist who makes the rankers' errors."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from models.recipe.known_misspellings import KnownMisspellings
from models.recipe.labelled import Pair
from models.recipe.marking import word_errors_of
from models.recipe.real_text import PROGRAMMING, RealText
from models.recipe.respelling import Misderiver, Respeller, Sounds
from models.recipe.typos import Typist, slip
from models.recipe.word_counts import WordCounts
from models.recipe.word_facts import familiar_confusions
from models.recipe.wordlists import WordLists, zipf_frequencies
from predictor import LanguageModel, tokenize
from predictor.spelling.channel.learning import count_edits, mix_channel
from predictor.spelling.channel.rules import Channel

BY_HAND, IN_PROSE, BY_EAR = 0.3, 0.25, 0.45  # the shares of the channel's three parts
SLIPS, GUESSES, MISDERIVED = 40_000, 160_000, 20_000  # simulated errors that the channel learns
PROSE_LIST_WEIGHT = 5  # the typist prefers the short list from prose to the programmers' long ones


def learn_respeller(sounds: Mapping[str, Sounds], counts: WordCounts) -> Respeller:
    return Respeller(sounds, counts.dictionary_words)


def learn_channel(
    real: Sequence[RealText], listed: KnownMisspellings, respeller: Respeller, counts: WordCounts
) -> Channel:
    """A mixture of programmers' typos, errors in prose and chat, and simulated ones."""
    by_programmers, by_others = (
        word_errors_of(t.typed for t in real if (t.typed.source in PROGRAMMING) == side)
        for side in (True, False)
    )
    rng, uses = random.Random(1), counts.dictionary_words
    words = sorted(uses)
    common = rng.choices(words, [min(uses[word], 3e4) ** 0.6 for word in words], k=GUESSES)
    slips = [(slip(word, rng), word) for word in common[:SLIPS]]
    guesses = [(respeller.respell(word, rng.uniform(0.15, 0.7), rng), word) for word in common]
    misderiver = Misderiver(uses)
    guesses += [(misderiver.misderive(word, rng), word) for word in common[:MISDERIVED]]
    by_hand, by_ear = count_edits([*listed.typing, *by_programmers, *slips]), count_edits(guesses)
    in_prose = count_edits([*listed.prose * 2, *by_others])  # the list has the most spelling by ear
    return mix_channel(
        [(by_hand, BY_HAND), (in_prose, IN_PROSE), (by_ear, BY_EAR)], by_hand, by_ear
    )


def learn_typist(
    model: LanguageModel,
    real: Sequence[RealText],
    misspellings: KnownMisspellings,
    respeller: Respeller,
    counts: WordCounts,
    lists: WordLists,
) -> Typist:
    uses = counts.dictionary_words
    listed = [*misspellings.typing, *misspellings.prose * PROSE_LIST_WEIGHT]
    attested = {word for word in zipf_frequencies("en") if not lists.is_listed(word, 50)}
    confusions = _proneness(real, uses, familiar_confusions([], respeller.sounds, lists))
    typist = Typist([*listed, *_other_sources(listed, uses)], confusions, uses, attested, respeller)
    for word in uses:
        if cut := typist.seam(word):
            apart = uses[word[:cut]] * 10 ** model.logprob(word[cut:], [word[:cut]])
            if apart > 0.05 * uses[word]:
                typist.written_apart.add(word)
    return typist


def _other_sources(listed: Sequence[Pair], uses: Mapping[str, int]) -> list[Pair]:
    """A list has "wnat" for "want", but it is just as much a slip for "what".

    Without such pairs the ranker would trust the lists more than the context.
    """
    typos = sorted({typed for typed, _ in listed if len(typed) < 9} - set(uses))
    common = [word for word, count in uses.items() if count > 1500]
    near = process.cdist(typos, common, scorer=OSA.distance, score_cutoff=1, dtype=np.uint8)
    return sorted({(typos[a], common[b]) for a, b in np.argwhere(near <= 1)} - set(listed))


def _proneness(
    real: Sequence[RealText], known: Mapping[str, int], alike: Mapping[Pair, int]
) -> dict[Pair, float]:
    """How prone each word is to be typed as another, against the average word."""
    uses = Counter(token.key for each in real for token in tokenize(each.corrected.text))
    errors = word_errors_of(each.typed for each in real)
    seen = Counter(p for p in errors if p[0] in known and p[1] in known and "'" not in p[1])
    rate = seen.total() / uses.total()
    proneness = {pair: times / (uses[pair[1]] + 300) / rate for pair, times in seen.items()}
    for typed, meant in alike:
        if typed in known and meant in known and typed.replace("'", "") != meant.replace("'", ""):
            by_sound = 2.5 * min(known[typed] / known[meant], 1) ** 0.5
            proneness[typed, meant] = proneness.get((typed, meant), 0) + by_sound
    return proneness
