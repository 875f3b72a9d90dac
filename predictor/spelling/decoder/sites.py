"""What the decoder hands back: the places where a text may be wrong, and their candidates."""

from __future__ import annotations

from typing import NamedTuple

from predictor.results import Features


class Candidate(NamedTuple):
    """One reading of a site."""

    probability: float
    change: int  # its kind, as lattice_fields.py names them
    end: int  # where the text that it stands for ends
    words: list[int]  # their ids in the model
    own: int  # which of the own or vouched words it is, or -1
    is_possessive: bool  # "'s" follows it
    channel: float  # log10 P(typed | it)
    language_model: float  # log10 P(it, and the words just after it | the words before it)
    rescorer: float | None  # log10 P(it | the words on both sides), if the transformer was asked


class Site(NamedTuple):
    """A token that may be wrong, with the readings that were weighed for it."""

    token: int
    start: int
    is_accepted: bool
    as_typed: Candidate
    others: list[Candidate]  # likeliest first
    has_capitals: bool  # anywhere in its paragraph
    dialect_bias: int  # the paragraph's British spellings, less its American ones
    other_errors: float  # the number that are expected in the rest of its paragraph
    features: Features  # what the ranker saw of the likeliest of the others
