"""Training from an iterable, and models of characters."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor import InputError, LanguageModel, Predictor, train

LINES = ["We like green tea.", "", "I like  Tea\tand cake", "naïve 😀"]


def image(model):
    return bytes(model.internals.archive.image)


@pytest.mark.parametrize("tokenizer", ["default", "whitespace", "characters"])
def test_an_iterable_gives_the_model_of_its_file(tmp_path, tokenizer):
    (tmp_path / "a.txt").write_text("\n".join(LINES) + "\n", "utf-8")
    expected = image(train(tmp_path / "a.txt", tokenizer=tokenizer))
    assert image(train(sentences=iter(LINES), tokenizer=tokenizer)) == expected
    with open(tmp_path / "a.txt", encoding="utf-8") as file:
        assert image(train(sentences=file, tokenizer=tokenizer)) == expected


def test_a_sentence_may_be_a_list_of_tokens():
    lists = train(sentences=[["New", "York"], ("is", "big")], tokenizer="whitespace")
    assert image(lists) == image(train(sentences=["New York", "is big"], tokenizer="whitespace"))


def test_a_base_is_adapted_to_sentences():
    model = train(sentences=iter(["Nespresso machine"]), base=train(sentences=LINES))
    assert {"nespresso", "tea"} <= set(model.vocabulary)


def test_what_is_not_sentences_is_refused():
    with pytest.raises(TypeError, match="list of strings"):
        train(sentences="one string")
    with pytest.raises(TypeError, match="not NoneType"):
        train(sentences=[None])
    with pytest.raises(InputError, match="'New York' has a space"):
        train(sentences=[["New York", "is"]], tokenizer="whitespace")
    with pytest.raises(InputError, match="no words"):
        train(sentences=[])
    with pytest.raises(FileNotFoundError, match="sentences="):
        train(["a sentence", "another"])


@pytest.fixture(scope="module")
def letters():
    return train(sentences=LINES, tokenizer="characters", order=3)


def spaced(line):
    return " ".join(line.replace(" ", "▁").replace("\t", "▁"))


@pytest.mark.kernels
@settings(max_examples=50)
@given(st.text("We lik\tïx😀", max_size=30))
def test_characters_score_as_ready_tokens_of_one_letter_do(letters, text):
    twin = train(sentences=map(spaced, LINES), tokenizer="whitespace", order=3)
    expected = pytest.approx(twin.score(spaced(text)))
    assert letters.score(text) == letters.score_many([text, "a b"])[0] == expected
    total, state = 0.0, letters.start_state()
    for token in [*text, "</s>"]:
        logprob, state = letters.score_word(token, state)
        total += logprob
    assert total == expected


def test_characters_are_generated_with_no_spaces_between_them(letters):
    assert letters.generate("We l", temperature=0, max_tokens=4) == ["We like "]
    assert letters.logprob(" ", list("We")) == letters.logprob("▁", list("We")) > -0.5


def test_an_arpa_file_remembers_that_it_is_of_characters(letters, tmp_path):
    letters.save(tmp_path / "a.arpa")
    again = LanguageModel.load(tmp_path / "a.arpa")
    assert again.score("I like it") == pytest.approx(letters.score("I like it"), abs=1e-4)


def test_a_model_of_characters_does_not_correct(letters):
    with pytest.raises(InputError, match="only scores and generates"):
        Predictor(letters)
