"""Sampling sentences."""

import json
from collections import Counter

import pytest

from predictor import InputError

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
