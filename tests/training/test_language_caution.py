"""A model with no context leaves new words alone, and mends the errors that need none."""

import pytest

from predictor import Predictor
from predictor.policy import CORRECT
from predictor.spelling.speller import Speller
from predictor.text.languages import LANGUAGES
from predictor.training.languages.loanwords import loanwords
from support.languages import small_model


def corrected(code, text):
    return Predictor(small_model(code)).correct(text).text


def test_english_words_take_a_languages_endings():
    english = {"merge": 1e-5, "ghost": 2e-5, "ghosts": 1e-5, "the": 0.05}
    forms = loanwords(english, LANGUAGES["de"])
    assert {"gemergt", "gemerged", "mergen", "geghostet"} <= forms.keys()
    assert not {"mergeen", "ghostsen", "gethet"} & forms.keys()
    assert loanwords(english, LANGUAGES["ru"]) == {}


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("de", "Er hat mich geghostet."),
        ("de", "Wir warten, aber the pipeline is still broken and we need a review."),
        ("de", "Das ist die Frau, die die Pakete bringt."),
        ("de", "Das war sehr sehr gut."),
        ("fr", "Demain nous nous levons tôt."),
    ],
)
def test_right_text_stays(code, text):
    assert corrected(code, text) == text


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("de", "Brot und und Käse", "Brot und Käse"),
        ("fr", "Il est dans dans le jardin.", "Il est dans le jardin."),
        ("de", "Das habe ich garnicht gewusst.", "Das habe ich gar nicht gewusst."),
        ("nl", "We gaan mischien naar huis.", "We gaan misschien naar huis."),
    ],
)
def test_errors_of_habit_are_mended(code, typed, meant):
    assert corrected(code, typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Gartenhuastür", "Gartenhaustür"), ("Versicherungskrate", "Versicherungskarte")],
)
def test_a_slip_in_a_compound_is_mended_in_one_word(typed, meant):
    assert Predictor(small_model("de")).suggest(typed)[0].text == meant


def test_a_name_that_english_writes_without_accents_is_no_known_misspelling():
    speller = Speller.of(small_model("fr"))
    assert speller.listed_correction("tres") == "très"
    assert speller.listed_correction("montreal") is None


def test_only_context_can_choose_between_accents():
    (doubt,) = Predictor(small_model("fr")).check("un eleve")
    assert {doubt.replacement, doubt.alternatives[0]} == {"élève", "élevé"}
    assert not doubt.sure


def test_a_word_that_is_listed_only_in_small_letters_is_offered_so():
    assert Predictor(small_model("nl")).complete("in septem")[0].text == "september"


def test_a_threshold_is_all_that_a_change_needs():
    assert CORRECT.without_context().change > CORRECT.change
    assert CORRECT.with_threshold(0.2).without_context() == CORRECT.with_threshold(0.2)
