"""The weight of each component in the mixture that predicts the next word."""

from predictor.completion.recent_words import RecentWords
from predictor.completion.top_k import Component, Weighted

# The recent words weigh up to MAX_RECENT_WEIGHT, and half of that when there are RECENT_HALF.
MAX_RECENT_WEIGHT, RECENT_HALF = 0.12, 40


def mixture_weights(
    ngrams: Component, general: Weighted, personal: Weighted, recent: RecentWords
) -> Weighted:
    """Weigh every component of P(word) = Σ w[c] · P[c](word). The weights sum to one.

    With R = MAX_RECENT_WEIGHT, and n recent words:

        w[recent]     = R · n / (n + RECENT_HALF)
        w[personal i] = (1 - R) · λ[i] · Π(1 - λ[j] for j < i)
        rest          = 1 - w[recent] - Σ w[personal i]
        w[general i]  = rest · λ[i] · Π(1 - λ[j] for j < i)
        w[ngrams]     = rest · Π(1 - λ[j] for every general j)

    To add a model that all users share, give it the two methods of `Component` and list it, with
    its λ, in `Completer.general_components`. Nothing here needs to change.

    Args:
        ngrams: The n-gram model. It takes the weight that is left, and is first in the result.
        general: The other models that all users share, each with its λ.
        personal: The profile's models, each with its λ, the most specific first.
        recent: The cache of the words before the cursor.
    """
    weighted, _ = stick_breaking(personal, 1 - MAX_RECENT_WEIGHT)
    if count := recent.words:
        weighted.append((MAX_RECENT_WEIGHT * count / (count + RECENT_HALF), recent))
    shared, rest = stick_breaking(general, 1 - sum(weight for weight, _ in weighted))
    return [(rest, ngrams), *weighted, *shared]


def stick_breaking(components: Weighted, whole: float) -> tuple[Weighted, float]:
    """Give each component in turn its fraction λ of what remains of `whole`.

    Returns the components with their weights, and the weight that is left over.
    """
    weighted = []
    for fraction, component in components:
        weight = whole * fraction
        weighted.append((weight, component))
        whole -= weight
    return weighted, whole
