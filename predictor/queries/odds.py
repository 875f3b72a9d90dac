"""The probabilities with which a query is matched with a catalogue."""

from __future__ import annotations

from typing import NamedTuple


class Odds(NamedTuple):
    """`python -m benchmarks.catalogue fit` fits these to a catalogue, with generated typos."""

    # P(typed | meant), for candidates.py
    typo: float = 0.077  # P(a word has a typo)
    second_typo: float = 0.028  # P(it then has another)
    stray: float = 0.04  # P(a certain letter | a wrong one is typed)
    learned: float = 0.0015  # P(a word has one of the typos that the corrector's channel knows)
    respaced: float = 0.0015  # P(the spaces, hyphens or accents of a term are typed differently)
    # P(meant), for query_model.py
    name: float = 0.6  # P(the query is the name of an entry)
    general: float = 0.43  # the least weight of general text, however large the catalogue is
    general_pair: float = 0.085  # the weight of the pairs of words that general text has
    off_phrase: float = 0.1  # what is left of a word's probability if it breaks off a phrase
    same_entry: float = 0.13  # P(the next word is a certain other one of the same entry)
    listed: float = 1e-8  # P(a word that only a dictionary has)
