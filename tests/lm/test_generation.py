"""Sampling sentences."""

import json
from collections import Counter

import numpy as np
import pytest

from predictor import InputError
from predictor.lm import sampling
from predictor.lm.vocabulary import EOS
from support.corpora import prose

pytestmark = pytest.mark.kernels
COLOURS = "it is red\n" * 6 + "it is blue\n" * 3 + "it is green\n"


@pytest.fixture(scope="module")
def colours(trained):
    return trained(COLOURS, order=2, smoothing="mle", tokenizer="whitespace")


@pytest.mark.parametrize("temperature", [0.5, 1, 3])
def test_words_are_drawn_in_proportion_to_a_power_of_their_probability(colours, temperature):
    drawn = Counter(colours.generate("it is", 2000, seed=0, temperature=temperature))
    powers = {"red": 0.6, "blue": 0.3, "green": 0.1}
    powers = {f"it is {word}": p ** (1 / temperature) for word, p in powers.items()}
    expected = {text: 2000 * power / sum(powers.values()) for text, power in powers.items()}
    assert drawn == pytest.approx(expected, abs=60)


@pytest.mark.parametrize("temperature", [0, 0.4, 1, 2.5])
@pytest.mark.parametrize("smoothing", ["kneser-ney", "katz", "stupid", "add-k", "good-turing"])
def test_the_sampler_agrees_with_the_whole_distribution(trained, smoothing, temperature):
    lines = [[word[:2] for word in line.split()] for line in prose(150, 0).lower().splitlines()]
    text = "\n".join(map(" ".join, [*lines, [], [], ["rare"]]))
    model = trained(text, order=3, smoothing=smoothing, tokenizer="whitespace", min_count=2)
    sampler, rng, draws = sampling.Sampler(model, temperature), np.random.default_rng(0), 3000
    for history in (["<s>"], ["<s>", "gg"], ["gg", "ff"], ["gg", "unseen"], ["unseen", "aa"]):
        expected, may_end = model.distribution(history), history != ["<s>"]
        expected[: EOS + (not may_end)] = 0
        context = model.internals.trie.context(map(model.vocabulary.id, history))
        words = [sampler.word(context, may_end, rng) for _ in range(draws)]
        words = [word for word in words if word is not None]
        if temperature:
            expected **= 1 / temperature
            expected *= len(words) / expected.sum()
            found = np.bincount(words, minlength=len(expected))
            assert len(words) > 0.25 * draws  # Katz's large weights make it give up often
            assert (abs(found - expected) <= 4.5 * np.sqrt(expected) + 2 * (expected > 0)).all()
        else:
            assert expected[words] == pytest.approx(expected.max())


def test_the_likeliest_sentence_is_the_same_without_the_sampler(english, monkeypatch):
    prompts = ["", "I think", "Zorblat", "The cat sat on"]
    found = [english.generate(prompt, temperature=0, max_tokens=15) for prompt in prompts]
    monkeypatch.setattr(sampling, "_sampler", lambda *_: None)
    assert [english.generate(prompt, temperature=0, max_tokens=15) for prompt in prompts] == found


def test_what_the_sampler_keeps_changes_no_sentence(english, monkeypatch):
    expected = english.generate(count=5, seed=0, temperature=0.9)
    assert english.generate(count=5, seed=0, temperature=0.9) == expected
    english.generate(temperature=1)
    monkeypatch.setattr(sampling, "_MAX_KEPT", 1000)
    assert english.generate(count=5, seed=0, temperature=0.9) == expected


@pytest.mark.parametrize("temperature", [0, 1e-320])
def test_the_coldest_sample_is_the_likeliest(colours, temperature):
    assert colours.generate(count=3, temperature=temperature) == ["it is red"] * 3


def test_a_seed_fixes_the_sentences(english):
    first, again, other = (english.generate("I think", 3, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert all(text.startswith("I think") for text in first)


def test_sentences_are_written_as_people_write_them(trained):
    text = 'Then I met Anna (a well-known cook), who said "hello there" twice.'
    model = trained(f"{text}\n" * 3, smoothing="mle")
    assert model.generate() == [text]
    assert model.generate("Then I ") == [text]
    assert model.generate("That was all.") == [f"That was all. {text}"]
    assert model.generate(max_tokens=2) == ["Then I"]


def test_stand_ins_and_empty_sentences_are_never_drawn(trained):
    model = trained("a b c d 1 2\ne a f\n", min_count=2, order=2)
    assert {word for text in model.generate(count=50, seed=0) for word in text.split(" ")} <= {
        "A",
        "a",
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"temperature": -1}, "temperature"),
        ({"temperature": float("nan")}, "temperature"),
        ({"seed": -1}, "negative"),
        ({"prompt": "purple"}, "no word follow"),
    ],
)
def test_bad_options_are_named(colours, options, message):
    with pytest.raises(InputError, match=message):
        colours.generate(**options)


def test_the_command(cli, english):
    expected = english.generate("Thank you", 2, seed=7, temperature=0.7)
    arguments = "generate", "Thank", "you", "-n", 2, "--seed", 7, "--temperature", 0.7
    assert cli(*arguments).stdout.splitlines() == expected
    assert json.loads(cli(*arguments, "--json").stdout) == expected
