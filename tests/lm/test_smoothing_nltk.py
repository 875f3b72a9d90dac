"""Where nltk defines the same estimator, the two agree.

nltk's interpolated models end in unsmoothed unigrams, and ours in the uniform distribution, so
its recursion is given our unigrams.
"""

import pytest
from nltk import lm
from nltk.probability import FreqDist, SimpleGoodTuringProbDist
from nltk.util import everygrams

from support.corpora import text_of, zipf_lines

LINES = zipf_lines(300, 1, words=60)


def events():
    for line in LINES[:20] + zipf_lines(20, 2, words=60):
        padded = ["<s>", *line, "</s>"]
        yield from ((padded[at], padded[max(at - 2, 0) : at]) for at in range(1, len(padded)))


def fitted(model):
    padded = [["<s>", *line, "</s>"] for line in LINES]
    ngrams = ([g for g in everygrams(line, max_len=3) if g != ("<s>",)] for line in padded)
    model.fit(ngrams, (word for line in padded for word in line))
    return model


@pytest.mark.parametrize(
    ("theirs", "options"),
    [
        (lm.MLE(3), {"smoothing": "mle"}),
        (lm.Laplace(3), {"smoothing": "add-k", "k": 1}),
        (lm.Lidstone(0.05, 3), {"smoothing": "add-k", "k": 0.05}),
        (lm.StupidBackoff(0.4, 3), {"smoothing": "stupid"}),
        (lm.WittenBellInterpolated(3), {"smoothing": "witten-bell"}),
        (lm.AbsoluteDiscountingInterpolated(3, 0.75), {"smoothing": "absolute", "discount": 0.75}),
        (lm.KneserNeyInterpolated(3, 0.75), {"discount": 0.75}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_agrees_with_nltk(trained, theirs, options):
    # nltk's V counts <s>, for which one more word stands in.
    words = {"spare", *(word for line in LINES for word in line)}
    ours = trained(text_of(LINES), order=3, tokenizer="whitespace", vocabulary=words, **options)
    fitted(theirs)
    if hasattr(theirs, "estimator"):
        theirs.estimator.unigram_score = lambda word: 10 ** ours.logprob(word)
    for word, history in events():
        if isinstance(theirs, lm.KneserNeyInterpolated) and history == ["<s>"]:
            continue  # nltk takes continuation counts even where nothing can precede
        assert 10 ** ours.logprob(word, history) == pytest.approx(theirs.score(word, history), 1e-5)


def test_good_turing_agrees_with_nltk(trained):
    lines = zipf_lines(3000, 3, words=5000)
    ours = trained(text_of(lines), order=1, smoothing="good-turing", tokenizer="whitespace")
    counts = FreqDist(word for line in lines for word in [*line, "</s>"])
    theirs = SimpleGoodTuringProbDist(counts)
    for word in [*counts, "unseen"]:
        assert 10 ** ours.logprob(word) == pytest.approx(theirs.prob(word), 1e-5)
