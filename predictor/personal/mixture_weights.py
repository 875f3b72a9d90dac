"""How far to trust each personal model, by how much evidence it has.

The models are interpolated one upon another, from the shared model up (Jelinek and Mercer):

    P[i] = λ[i] · component[i] + (1 - λ[i]) · P[i - 1]

This module estimates each λ: it starts at a value fitted to many writers, and follows this writer
by online EM. `completion.weights` turns the λs into the mixture's weights.
"""

from __future__ import annotations

from collections.abc import Sequence

from predictor.completion.top_k import Weighted
from predictor.completion.weights import stick_breaking
from predictor.personal.context_counts import ContextCounts

# The first λ of each model for each grade of evidence, fitted by EM to web text.
PRIORS = {
    "words": (0.04,),
    "recent words": (0.07,),
    "pairs": (0.04, 0.04, 0.04, 0.03, 0.1, 0.04, 0.15, 0.07, 0.23),
    "recent pairs": (0.02, 0.04, 0.08, 0.1),
    "triples": (0.09, 0.05, 0.16, 0.05, 0.35, 0.07, 0.57, 0.1, 0.38),
}
PRIOR_WORDS = 30  # a prior counts as this many words
DECAY_WORDS = 2000  # a word's effect on the weights fades to 1/e after this many more
MAX_LAMBDA = 0.9  # some probability is always left for what the person has never typed

Evidence = tuple[str, int, ContextCounts]  # a model's name, its grade here, and its counts


def grade_of_recency(followers: ContextCounts) -> int:
    """Grade a context in the cache from 0 to 3, by how lately and how often it was seen."""
    return (followers.total >= 0.2) + (followers.total >= 0.7) + (followers.total >= 2)


def grade_of_context(followers: ContextCounts) -> int:
    """Grade a context from 0 to 8, by how often it was seen and how few words follow it."""
    total = followers.total
    if total == 1:
        return 0
    size = (total >= 4) + (total >= 12) + (total >= 60)
    is_habit = len(followers.counts) <= max(total / 3, 1)
    return 1 + 2 * size + is_habit


class MixtureWeights:
    """The λ of each personal model at each grade of evidence.

    `expected[name][grade]` holds two expected counts: the words that the model explained, and the
    words that it saw. λ is their ratio.
    """

    def __init__(self, expected: dict[str, list[list[float]]]) -> None:
        self.expected = expected or {
            name: [[PRIOR_WORDS * prior, PRIOR_WORDS] for prior in priors]
            for name, priors in PRIORS.items()
        }

    def of(self, evidence: Sequence[Evidence]) -> Weighted:
        """Each personal model with its λ, the most specific model first."""
        components: Weighted = []
        for name, grade, counts in reversed(evidence):
            explained, seen = self.expected[name][grade]
            components.append((min(explained / seen, MAX_LAMBDA), counts))
        return components

    def adapt(self, evidence: Sequence[Evidence], word: str, shared: float) -> None:
        """One step of EM for a word to which the shared model gives the probability `shared`."""
        weighted, rest = stick_breaking(self.of(evidence), 1.0)
        terms = [weight * counts.probability(word) for weight, counts in weighted]
        total = shared * rest + sum(terms)
        reached = 1.0  # the posterior probability that no higher model gave the word
        for (name, grade, _), term in zip(reversed(evidence), terms if total else (), strict=False):
            tally, kept = self.expected[name][grade], 1 - reached / DECAY_WORDS
            tally[:] = kept * tally[0] + term / total, kept * tally[1] + reached
            reached = max(reached - term / total, 0.0)
