"""The beam search against its slow twin: an alignment of the typed word with every word."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.spelling.channel.alphabet import END_MARK, START_MARK, Alphabet
from predictor.spelling.channel.beam_search import LetterTrie, Search
from predictor.spelling.channel.learning import learn_channel
from predictor.spelling.channel.letter_trie import build_letter_trie

pytestmark = pytest.mark.kernels
PAIRS = [
    ("fone", "phone"),
    ("foto", "photo"),
    ("teh", "the"),
    ("hte", "the"),
    ("ten", "teen"),
    ("poot", "pot"),
]
CHANNEL = learn_channel(PAIRS)
ALPHABET = CHANNEL.alphabet
WORDS = st.text(ALPHABET.letters, min_size=1, max_size=5)


def spelt(codes):
    return "".join(ALPHABET.symbols[code] for code in codes if code)


RULES = [
    (spelt(t), spelt(m), int(c[0]))
    for t, m, c in zip(CHANNEL.typed, CHANNEL.meant, CHANNEL.costs, strict=True)
]


@cache
def channel_cost(typed, meant):
    options = [0] if typed == meant else [10**6]
    if typed[:1] == meant[:1] != "":
        options.append(channel_cost(typed[1:], meant[1:]))
    for wrong, right, cost in RULES:
        if typed.startswith(wrong) and meant.startswith(right):
            options.append(cost + channel_cost(typed[len(wrong) :], meant[len(right) :]))
    return min(options)


def search(words, typed, alphabet=ALPHABET, whole=True):
    trie = LetterTrie(
        *build_letter_trie(words, np.arange(len(words)), np.ones(len(words)), alphabet)
    )
    found = Search(CHANNEL.rules_for(alphabet), alphabet.codes).results(
        trie, typed, 200, 2000, 2000, 99, whole
    )
    return {words[word]: cost for word, cost, *_ in found}


@given(st.lists(WORDS, min_size=1, max_size=8, unique=True), WORDS)
def test_a_wide_beam_finds_every_word_at_its_least_cost(words, typed):
    expected = {
        word: channel_cost(START_MARK + typed + END_MARK, START_MARK + word + END_MARK)
        for word in words
    }
    assert search(words, typed) == expected


def test_a_learned_substring_is_one_cheap_edit():
    costs = search(["phono", "nono"], "fono")
    assert costs["phono"] < costs["nono"] / 2


def test_letters_that_the_channel_never_saw():
    costs = search(["дом", "дым", "café"], "дмо", Alphabet("aceféдмоы"))
    assert min(costs, key=costs.get) == "дом"
