"""Fit one ranker on its rows. The settings that an experiment is likeliest to change are here."""

from __future__ import annotations

import re
from functools import partial
from typing import NamedTuple

import numpy as np

from models.recipe.processes import in_processes
from predictor.spelling.speller import Fitted
from predictor.training.rankers.examples import Examples
from predictor.training.rankers.network import fit_network


class Plan(NamedTuple):
    steps: int
    networks: int  # whose mean is the ranker; those that have the last word see few sites
    features: str = ".*"


# The second look sees few sites. It does best with the first pass's verdict and few other features.
_SECOND_LOOK_FEATURES = r"""(?x) rescorer\..*
    | reading\.(is_unlisted|net_gain|cost|familiarity|gain|class_gain|is_only_.*|article_.*
                |is_split|is_join|is_doubled|is_echo|is_moved_space|mended_.*|apostrophes_added)
    | paragraph\.(error_level|technicality|shortness|has_no_capitals|chattiness)
    | typed\.(vouching|in_domain|is_chat_spelling)
    | .*\.(is_rejected|is_name|log_count|is_known_misspelling)
"""
PLANS = {
    "english.lone": Plan(16_000, 2),
    "english.first": Plan(16_000, 1),
    "english.second": Plan(16_000, 4),
    "english.rescoring": Plan(6_000, 4, _SECOND_LOOK_FEATURES),
    "general.lone": Plan(8_000, 2),
    "general.first": Plan(8_000, 1),
    "general.second": Plan(8_000, 4),
}
# How much a site of each source counts. Real errors teach more than simulated ones.
WEIGHTS = {
    # The labelled sets. Every row of `code` has an error, so it shows too many of them.
    **{"web": 12.0, "irc": 12.0, "forums": 12.0, "commits": 12.0, "findings": 12.0, "code": 5.0},
    # Text that is taken to be right as it stands.
    **{"edited": 8.0, "technical": 5.0, "slang": 2.0},
    # Text with made-up or listed errors.
    **{"careful": 0.7, "noisy": 1.6, "queries": 1.0, "listed": 2.0, "simulated": 1.0},
}


def fit_ranker(examples: Examples, ranker: str, scale: float) -> Fitted:
    plan = PLANS[ranker]
    if plan.features != ".*":
        examples = examples.only(re.compile(plan.features))
    fit = partial(fit_network, examples, int(plan.steps * scale), weights=WEIGHTS)
    networks = in_processes([partial(fit, seed) for seed in range(plan.networks)])
    return Fitted(np.concatenate(networks), examples.names)
