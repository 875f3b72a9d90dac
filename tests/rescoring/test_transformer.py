"""The transformer's kernel against its slow twin in numpy, and the second look that uses it."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor import Predictor
from predictor.files.archive import Archive
from predictor.lm.model import bundled_file
from predictor.rescoring.fields import CAPITAL, HEAD, LAYERS, MATRICES, MAX_SYMBOLS
from predictor.rescoring.rescorer import bundled_rescorer
from predictor.text.scanner import scan

pytestmark = pytest.mark.kernels
SYMBOLS = st.lists(st.integers(0, 2 * CAPITAL - 1), min_size=1, max_size=MAX_SYMBOLS)
UNDECIDED = "The plain landed an hour late."


@pytest.fixture(scope="module")
def weights():
    file = Archive.open(bundled_file("english.rescorer"))
    found = {name: file[f"network.{name}"] for name in ("bias", "extra")}
    for name, (rows, columns, _) in MATRICES.items():
        scaled = file[f"network.{name}"] * file[f"network.{name}.scales"][:, None]
        found[name] = scaled.reshape(-1, rows, columns)
    return found


def norm(x):
    return x / np.sqrt(np.square(x).mean(-1, keepdims=True) + 1e-6)


def rotate(x):
    angles = np.arange(x.shape[-2])[:, None] * 200.0 ** (-np.arange(HEAD // 2) / (HEAD // 2))
    a, b, cos, sin = x[..., : HEAD // 2], x[..., HEAD // 2 :], np.cos(angles), np.sin(angles)
    return np.concatenate([a * cos - b * sin, a * sin + b * cos], -1)


def slow_logprobs(w, symbols, target, both_sides):
    size = len(symbols)
    x = norm(w["words"][0][symbols % CAPITAL]) @ w["widen"][0].T
    x += (symbols >= CAPITAL)[:, None] * w["extra"][0] + both_sides * w["extra"][1]
    hidden = 0 if both_sides else np.triu(np.full((size, size), -1e4), 1)
    for layer in range(LAYERS):
        q, k, v = (norm(x) @ w["qkv"][layer].T).reshape(size, 3, -1, HEAD).transpose(1, 2, 0, 3)
        scores = rotate(q) @ rotate(k).transpose(0, 2, 1) * HEAD**-0.5 + hidden
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        shares /= shares.sum(-1, keepdims=True)
        x += (shares @ v).transpose(1, 0, 2).reshape(size, -1) @ w["mix"][layer].T
        x += np.square(np.maximum(norm(x) @ w["up"][layer].T, 0)) @ w["down"][layer].T
    return w["words"][0][:50] @ (w["narrow"][0] @ norm(x)[target]) + w["bias"][:50]


def logprobs(transformer, symbols, first, target, both_sides):
    np.asarray(transformer.symbols)[: len(symbols)] = symbols
    transformer.run(first, len(symbols), target, both_sides)
    return [transformer.logprob(symbol) for symbol in range(50)]


@settings(max_examples=20)
@given(SYMBOLS, st.booleans())
def test_the_kernel_agrees_with_the_formula(weights, symbols, both_sides):
    target = len(symbols) // 2 if both_sides else len(symbols) - 1
    fast = logprobs(bundled_rescorer().transformer(), symbols, 0, target, both_sides)
    assert fast == pytest.approx(
        slow_logprobs(weights, np.array(symbols), target, both_sides), abs=0.05
    )


@settings(max_examples=10)
@given(SYMBOLS)
def test_one_symbol_at_a_time_gives_the_same_bits_as_all_at_once(symbols):
    transformer = bundled_rescorer().transformer()
    whole = logprobs(transformer, symbols, 0, len(symbols) - 1, False)
    in_turn = [
        logprobs(transformer, symbols[: at + 1], at, at, False) for at in range(len(symbols))
    ]
    assert in_turn[-1] == whole


def test_a_word_outside_the_list_stands_as_its_kind():
    rescorer, tokens = bundled_rescorer(), scan("The Zorblat zorblat's frobbing frobs qzx 12 a.b ☃")
    symbols = [rescorer.symbols.of_token(tokens, at) for at in range(tokens.count - 1)]
    kinds = "the <name> <rare-'s> <rare-ing> <rare-s> <rare> <number> <code> <mark>"
    assert " ".join(rescorer.vocabulary[each % CAPITAL] for each in symbols) == kinds
    assert [each >= CAPITAL for each in symbols[:3]] == [True, True, False]


def test_only_an_undecided_word_gets_a_second_look_and_explains_it(predictor):
    (edit,) = predictor.correct(UNDECIDED).edits
    typed, best, *_ = edit.readings
    assert best.rescorer > typed.rescorer
    assert f"{best.rescorer:.2f}" in edit.explain()
    assert edit.features["rescorer.gain"] == pytest.approx(best.rescorer - typed.rescorer, abs=1e-4)
    assert predictor.correct("I definately agree.").edits[0].readings[1].rescorer is None


def test_it_can_be_left_out(english, predictor, cli):
    first_pass = Predictor(english, rescore=False)
    assert first_pass.correct(UNDECIDED) == predictor.correct(UNDECIDED, rescore=False)
    assert first_pass.correct(UNDECIDED).text == UNDECIDED != predictor.correct(UNDECIDED).text
    assert cli("correct", "--no-rescore", UNDECIDED).stdout == UNDECIDED + "\n"
    prompt = "Can you send me the "
    assert first_pass.complete(prompt) == predictor.complete(prompt, rescore=False)
    assert "address" in [each.text for each in predictor.complete(prompt)]
    assert "address" not in [each.text for each in first_pass.complete(prompt)]


def test_a_model_of_ones_own_text_and_queries_do_without_it(trained, english, predictor):
    own = Predictor(trained("Can you send me the kettle.\nYour right hand.\n"))
    assert own.complete("Can you send me the ") == own.complete(
        "Can you send me the ", rescore=False
    )
    assert predictor.correct_query(UNDECIDED) == Predictor(english, rescore=False).correct_query(
        UNDECIDED
    )


def test_a_completion_does_not_depend_on_what_was_asked_before(predictor):
    text = "We looked at the report together, and then we talked about it for a while. " * 4
    cursors = range(0, len(text), 3)
    forwards = [predictor.complete(text[:cursor]) for cursor in cursors]
    with ThreadPoolExecutor(3) as pool:
        backwards = list(pool.map(lambda cursor: predictor.complete(text[:cursor]), cursors[::-1]))
    assert forwards == backwards[::-1]
