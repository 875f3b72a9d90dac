"""Every smoother against its slow twin, on tiny and odd corpora."""

import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor import InputError, LanguageModel, Predictor, train
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.estimation.counting import NgramCounter
from predictor.lm.estimation.pipeline import smooth
from predictor.lm.estimation.smoothing import SMOOTHERS
from predictor.lm.trie import WordPenalty
from support.corpora import corpora, histories, text_of, zipf_lines

VARIANTS = [
    *((name, {}) for name in SMOOTHERS),
    ("kneser-ney", {"discount": 0.75}),
    ("kneser-ney", {"cutoff": 1}),
    ("katz", {"k": 2}),
    ("katz", {"discount": 0.5, "cutoff": 1}),
    ("absolute", {"discount": 0.3, "cutoff": 2}),
    ("witten-bell", {"cutoff": 1}),
    ("jelinek-mercer", {"weights": 0.7, "cutoff": 1}),
    ("add-k", {"k": 1}),
    ("stupid", {"alpha": 0.2, "cutoff": 1}),
]


class Twin:
    """The formulas, one probability at a time."""

    def __init__(self, lines, order, smoothing, options):
        self.order, self.smoothing, self.options = order, smoothing, options
        self.raw = Counter(
            tuple(padded[end - n : end])
            for padded in (["<s>", *line, "</s>"] for line in lines)
            for end in range(2, len(padded) + 1)
            for n in range(1, min(order, end) + 1)
        )
        self.words = sorted({gram[-1] for gram in self.raw} | {"<unk>"})
        self.counts = self.raw.copy()
        if smoothing == "kneser-ney":
            before = Counter(gram[1:] for gram in self.raw)
            self.counts = Counter(
                {
                    g: c if len(g) == order or g[0] == "<s>" else before[g]
                    for g, c in self.raw.items()
                }
            )
        self.after = cache(self.after)

    def after(self, h):
        """P(w | h) of every word."""
        size = len(self.words)
        is_flat = self.smoothing in ("mle", "add-k", "good-turing")
        lower = self.after(h[1:]) if h and not is_flat else dict.fromkeys(self.words, 1 / size)
        c = {w: self.counts[(*h, w)] for w in self.words if self.counts[(*h, w)]}
        total = sum(c.values())
        kept = {w: c[w] for w in c if not h or self.raw[(*h, w)] > self.options.get("cutoff", 0)}
        n = Counter(count for gram, count in self.counts.items() if len(gram) == len(h) + 1)
        if self.smoothing in ("mle", "stupid"):
            alpha = self.options.get("alpha", 0.4) if h and self.smoothing == "stupid" else 0
            return {w: kept[w] / total if w in kept else alpha * lower[w] for w in self.words}
        if self.smoothing == "add-k":
            k = self.options["k"]
            return {w: (c.get(w, 0) + k) / (total + k * size) for w in self.words}
        if not kept:
            return lower
        if self.smoothing in ("katz", "good-turing"):
            own = {w: self.adjusted(count, n) for w, count in kept.items()}
            used = sum(own.values())
            total = max(used, total) + 1 if used >= total * (1 - 3e-6) else total
            if len(own) == size:
                return {w: own[w] / used for w in own}
            backoff = (1 - used / total) / sum(lower[w] for w in lower if w not in own)
            return {w: own[w] / total if w in own else backoff * lower[w] for w in self.words}
        if self.smoothing == "witten-bell":
            own = {w: count / (total + len(c)) for w, count in kept.items()}
        elif self.smoothing == "jelinek-mercer":
            own = {w: self.options["weights"][len(h)] * count / total for w, count in kept.items()}
        else:
            own = {w: (count - self.discount(count, n)) / total for w, count in kept.items()}
        return {w: own.get(w, 0) + (1 - sum(own.values())) * lower[w] for w in self.words}

    def discount(self, r, n):
        if "discount" in self.options:
            return self.options["discount"]
        y = n[1] / (n[1] + 2 * n[2]) if n[1] and n[2] else 0.75
        if self.smoothing == "absolute":
            return y
        three = [k - (k + 1) * y * n[k + 1] / n[k] if n[k] else 0 for k in (1, 2, 3)]
        return (three if min(three) > 0 else [0.5, 1, 1.5])[min(r, 3) - 1]

    def adjusted(self, r, n):
        if self.smoothing == "good-turing":
            return simple_good_turing(n)[r]
        if "discount" in self.options:
            return r - self.options["discount"]
        k = self.options.get("k", 7)
        while k and not n[k + 1]:
            k -= 1
        if r > k or not n[1] or (a := (k + 1) * n[k + 1] / n[1]) == 1:
            return r
        shrunk = (r + 1) * n[r + 1] / (r * n[r])
        ratio = (shrunk - a) / (1 - a)
        return r * ratio if shrunk <= 1 and 3e-6 < ratio < 1 else r

    def probability(self, word, history):
        known = [w if w in self.words or w == "<s>" else "<unk>" for w in (*history, word)]
        return self.after(tuple(known[-self.order : -1]))[known[-1]]


def simple_good_turing(n):
    rs = sorted(n)
    if len(rs) < 2:
        return {r: r for r in rs}
    around = zip([0, *rs], rs, [*rs[1:], 2 * rs[-1] - rs[-2]], strict=False)
    slope = np.polyfit(np.log(rs), [math.log(2 * n[r] / (t - q)) for q, r, t in around], 1)[0]
    adjusted, is_turing = {}, True
    for r in rs:
        line, turing = (r + 1) * ((r + 1) / r) ** slope, (r + 1) * n[r + 1] / n[r]
        variance = (r + 1) ** 2 * n[r + 1] / n[r] ** 2 * (1 + n[r + 1] / n[r])
        is_turing = is_turing and turing and abs(turing - line) > 1.96 * variance**0.5
        adjusted[r] = r if slope >= -1 - 3e-6 else turing if is_turing else line
    scale = (sum(r * n[r] for r in rs) - n[1]) / sum(adjusted[r] * n[r] for r in rs)
    return {r: scale * adjusted[r] for r in rs}


@pytest.mark.parametrize(("smoothing", "options"), VARIANTS, ids=str)
@settings(max_examples=25)
@given(lines=corpora, order=st.integers(1, 6), asked=st.lists(histories, min_size=3, max_size=5))
def test_matches_its_twin_and_sums_to_one(trained, smoothing, options, lines, order, asked):
    model = trained(
        text_of(lines), order=order, smoothing=smoothing, tokenizer="whitespace", **options
    )
    twin = Twin(lines, order, smoothing, {**options, **model.info()})
    for history in [*asked, *(("<s>", *lines[0][:end]) for end in range(len(lines[0]) + 1))]:
        ours = [10 ** model.logprob(word, history) for word in twin.words]
        assert ours == pytest.approx([twin.probability(w, history) for w in twin.words], rel=1e-3)
        assert model.logprob("<s>", history) == -math.inf
        if smoothing != "stupid" and (smoothing != "mle" or any(ours)):
            assert sum(ours) == pytest.approx(1, abs=1e-5)
        context = model.internals.trie.context(map(model.vocabulary.id, history))
        size = len(model.vocabulary)
        penalty = WordPenalty(np.arange(size, dtype=np.uint8) % 3, np.array([0, -0.3, -0.1]))
        scores = sorted((context.logprob(w) + penalty.of(w) for w in range(size)), reverse=True)
        best = [score for _, score in context.top(0, size, 3, penalty) if score > -99]
        assert best == pytest.approx([score for score in scores[:3] if score > -math.inf])
    sentences = [*lines[:2], *([w for w in history if w != "<s>"] for history in asked)]
    sentences = [[w if w in model else "<unk>" for w in line] for line in sentences]
    expected = [
        math.prod(twin.probability(w, ["<s>", *line[:at]]) for at, w in enumerate([*line, "</s>"]))
        for line in sentences
    ]
    scores = model.score_many(map(" ".join, sentences))
    assert 10**scores == pytest.approx(expected, rel=1e-3, abs=0)


@pytest.mark.parametrize(("smoothing", "options"), VARIANTS, ids=str)
def test_small_batches_give_the_same_model(smoothing, options):
    def model(budget):
        counter = NgramCounter(3, "whitespace", budget)
        counter.add_text([text_of(zipf_lines(150, 1))])
        parameters = {name: value for name, value in options.items() if name != "cutoff"}
        parameters |= {"weights": [0.7] * 3} if "weights" in options else {}
        cutoffs = [0, *[options.get("cutoff", 0)] * 2]
        return LanguageModel(
            smooth(counter.finish(), smoothing, budget, parameters, cutoffs).pack()
        )

    whole, pieces = model(Budget()), model(Budget(batch=64, run=128, window=256))
    lines = list(map(" ".join, zipf_lines(150, 1) + zipf_lines(50, 2)))
    assert pieces.score_many(lines) == pytest.approx(whole.score_many(lines))
    assert pieces.info()["ngrams"] == whole.info()["ngrams"]


@pytest.mark.parametrize(
    ("smoothing", "name", "rivals"),
    [("add-k", "k", [1e-4, 1e-3, 0.01, 0.1, 1]), ("jelinek-mercer", "weights", [0.1, 0.3, 0.6])],
)
def test_fitted_parameters_beat_fixed_ones(trained, tmp_path, smoothing, name, rivals):
    text, unseen = text_of(zipf_lines(2000, 1)), text_of(zipf_lines(400, 2))
    (tmp_path / "unseen").write_text(unseen)

    def perplexity(**options):
        model = trained(text, order=3, smoothing=smoothing, tokenizer="whitespace", **options)
        return model.perplexity(unseen.splitlines())

    best = perplexity(held_out=tmp_path / "unseen")
    assert best <= min(perplexity(**{name: value}) for value in rivals)
    assert best <= perplexity() < 1.02 * best


def test_a_cutoff_removes_ngrams(trained):
    text = "a b c\n" * 3 + "a b d\n" * 2 + "e\n"
    sizes = [
        trained(text, order=3, tokenizer="whitespace", cutoff=cutoff).info()["ngrams"]
        for cutoff in (0, 1, [1, 2], 9)
    ]
    assert sizes == [[8, 8, 6], [8, 6, 5], [8, 6, 3], [8, 0, 0]]


@pytest.mark.parametrize("smoothing", SMOOTHERS)
def test_every_model_saves_completes_and_corrects(trained, tmp_path, smoothing):
    text = "i want to eat chinese food\ni want to eat lunch\nwe want to spend less\n" * 5
    trained(text, order=3, smoothing=smoothing).save(tmp_path / "model")
    predictor = Predictor.load(tmp_path / "model")
    assert predictor.complete("i want to ")[0].text == "eat"
    assert predictor.complete("some good chi")[0].text == "chinese"
    assert predictor.complete_phrase("some good chi").text.startswith("chinese")
    assert predictor.correct("i want to eat chinees food").text == "i want to eat chinese food"
    assert predictor.correct("we eat with Zorblat").edits == []
    assert predictor.model.internals.archive.header.get("normalised", True) == (
        smoothing != "stupid"
    )


@pytest.mark.parametrize("smoothing", SMOOTHERS)
def test_arpa_and_pruning_are_right_or_refused(trained, tmp_path, smoothing):
    model = trained(
        text_of(zipf_lines(99, 1)), order=3, smoothing=smoothing, tokenizer="whitespace"
    )
    lines = list(map(" ".join, zipf_lines(20, 1) + zipf_lines(20, 2)))
    scores = model.score_many(lines)
    assert model.shrink(quantize=True).score_many(lines) == pytest.approx(scores, rel=0.01)
    if smoothing in ("mle", "stupid", "add-k", "good-turing"):
        with pytest.raises(InputError, match="cannot be written as ARPA"):
            model.save(tmp_path / "x.arpa")
        with pytest.raises(InputError, match="cannot be pruned"):
            model.shrink(max_size="1MB")
    else:
        model.save(tmp_path / "x.arpa")
        assert LanguageModel.load(tmp_path / "x.arpa").score_many(lines) == pytest.approx(scores)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"smoothing": "laplace"}, "choose from kneser-ney"),
        ({"k": 1}, "use katz or add-k"),
        ({"discount": 1.5}, "below 1"),
        ({"discount": math.nan}, "below 1"),
        ({"smoothing": "add-k", "k": 0}, "above 0"),
        ({"smoothing": "katz", "k": 0.5}, "whole number"),
        ({"smoothing": "katz", "k": 5, "discount": 0.5}, "give one of them"),
        ({"smoothing": "jelinek-mercer", "weights": [0.5, 0.5]}, "2 weights for 4 orders"),
        ({"smoothing": "mle", "cutoff": 1}, "takes no cut-off"),
        ({"cutoff": [2, 1, 1]}, "never fall"),
        ({"cutoff": -1}, "from 0"),
        ({"held_out": "x"}, "nothing is left to fit"),
        ({"weight": 0.5}, "name the base"),
    ],
)
def test_bad_parameters_name_the_remedy(options, message):
    with pytest.raises(InputError, match=message):
        train([], **options)


def test_parameters_from_the_command_line(cli, tmp_path):
    options = ["--smoothing", "jelinek-mercer", "--weights", "0.9,0.6", "--cutoff", "1"]
    done = cli("train", "-o", "m", "--order", 2, *options, stdin="a b\na b c\n")
    assert done.returncode == 0, done.stderr
    info = LanguageModel.load(tmp_path / "m").info()
    assert (info["weights"], info["cutoffs"], info["ngrams"]) == ([0.9, 0.6], [1], [6, 2])
