"""The index of near words, against a search of every word."""

import tracemalloc
from string import ascii_lowercase

from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from predictor.text.neighbours import Neighbours


@settings(max_examples=300)
@given(st.lists(st.text("ab", max_size=12)), st.text("abc", max_size=12), st.integers(1, 2))
def test_the_near_words_are_those_of_a_full_search(words, start, edits):
    for neighbours in (Neighbours(words, edits), Neighbours(words, 2)):
        for typed in (start, *(start[:2] + word[1:] for word in words)):
            near = [word for word in words if OSA.distance(typed, word) <= edits]
            near.sort(key=lambda word: OSA.distance(typed, word))
            assert neighbours.near(typed, edits) == near


def test_a_very_long_word_takes_little_memory():
    word = ascii_lowercase * 400
    tracemalloc.start()
    try:
        found = Neighbours([word], 2).near(word[1:], 2)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert found == [word]
    assert peak < 10 * len(word)
