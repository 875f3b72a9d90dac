"""Two languages at once, through the library."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import InputError, LanguageModel, Predictor, apply_edits
from predictor.files.installed_languages import absolute_model, model_files
from support.languages import install, small_model

TYPED = "Das ist natuerlich wahr. I dont beleive it."
MEANT = "Das ist natürlich wahr. I don't believe it."
MAIL = "Thanks for the note. I think that they have their things there, though. " * 5


@pytest.fixture(scope="module")
def models():
    return small_model("de"), LanguageModel.load()


@pytest.fixture
def both(models):
    return Predictor(models)


def offered(predictor, text):
    return [each.text for each in predictor.complete(text)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (TYPED, MEANT),
        (
            "Wir warten nciht, but teh build is broken.",
            "Wir warten nicht, but the build is broken.",
        ),
        (
            "Das ist gut.\nShe is taller then her brothr.",
            "Das ist gut.\nShe is taller than her brother.",
        ),
        ("Thnaks!\n\nDnake!", "Thanks!\n\nDanke!"),
        ("I think im going home", "I think I'm going home"),
    ],
)
def test_each_clause_is_corrected_in_its_language(models, typed, meant):
    assert Predictor(models).correct(typed).text == meant
    assert Predictor(models[::-1]).correct(typed).text == meant


@pytest.mark.parametrize(
    "text",
    [
        "Wir warten, aber the pipeline is still broken and we need a review.",
        "Ich habe das deployment und den branch noch nicht gesehen.",
        "She said bitte to me, and we went to Freiburg im Breisgau.",
        "```\nnciht beleive\n```",
        "",
        "12, 13 ...",
    ],
)
def test_right_text_stays(both, text):
    assert both.correct(text).text == text


def test_a_slip_that_is_a_word_of_the_other_language_is_only_doubted(both):
    (doubt,) = both.check("I do not know wich one is better.")
    assert (doubt.replacement, doubt.sure) == ("which", False)
    assert not both.correct("I do not know wich one is better.").edits


def test_capitals_and_dialect_follow_the_language(both):
    done = both.correct(
        "das haus ist alt, but the colour of my hand is not.", capitals=True, dialect="american"
    )
    assert done.text == "Das Haus ist alt, but the color of my hand is not."


PIECES = [
    "nciht",
    "das ist",
    "teh",
    "it is so",
    "im",
    "`x`",
    " ",
    " ",
    ". ",
    ", ",
    "\n",
    "'",
    "-",
    "1",
]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join), st.data())
def test_results_fit_the_text(models, text, data):
    both, cursor = Predictor(models, rescore=False), data.draw(st.integers(0, len(text)))
    done, end = both.correct(text, capitals=True), 0
    assert apply_edits(text, done.edits) == done.text
    for edit in both.check(text, capitals=True):
        assert end <= edit.start
        assert text[edit.start : (end := edit.end)] == edit.original
    assert all(each.start <= cursor <= each.end for each in both.complete(text, cursor=cursor))


def test_completion_follows_the_language(both):
    assert offered(both, "Thanks for the thing. Ich habe das Th")[0] == "Thema"
    assert offered(both, "Das ist gut. I have th")[0] == "the"
    assert offered(both, "Ich habe das deploym")[0] == "deployment"
    assert both.complete_phrase("Das ist gut. Please reply as soon ").text == "as possible"


def test_lone_words(both):
    assert [both.suggest(word)[0].text for word in ("nciht", "beleive")] == ["nicht", "believe"]
    assert both.plain_correction("recieve").replacement == "receive"
    assert both.plain_correction("adresse") is None
    assert both.correct_query("chocolate recipies").text == "chocolate recipes"


def test_learned_words_follow_the_language(both):
    both.learn(MAIL + "Die Besprechung ist heute. Ich habe den Branch gesehen. " * 3)
    assert "Besprechung" in offered(both, "ich habe eine be")
    assert "Besprechung" not in offered(both, "I have be")
    assert offered(both, "Ich habe den ")[0] == "Branch"
    both.add_word("Zorblat")
    assert offered(both, "Ich frage Zorb")[0] == offered(both, "I will ask Zorb")[0] == "Zorblat"


def test_german_alone_does_not_offer_the_english_that_was_learned(models, tmp_path):
    with Predictor(models[1], tmp_path / "profile") as english:
        english.learn(MAIL)
    with Predictor(models[0], tmp_path / "profile") as german:
        assert not set(offered(german, "ich habe th")) & set(MAIL.lower().split())


def test_a_cue_covers_a_secret_in_either_language(both):
    both.learn("My password is")
    both.learn("umbrella and nothing else. Das ist alles für heute.")
    assert "umbrella" not in both.profile.memory().words


def test_load_and_pickle():
    install("de")
    copy = pickle.loads(pickle.dumps(Predictor.load("de, en").with_vouched(["frobnicator"])))
    assert copy.correct(TYPED).text == MEANT
    assert [each.replacement for each in copy.check_document(TYPED)] == [
        "natürlich",
        "don't",
        "believe",
    ]
    assert len(Predictor.load("en,english").models) == 1


def test_a_comma_in_a_path_parts_nothing(tmp_path):
    (tmp_path / "a,b").mkdir()
    (file := tmp_path / "a,b" / "c,en").touch()
    assert model_files(str(file)) == [str(file)]
    assert model_files(absolute_model("a,b/c,en,en", tmp_path)) == [str(file), None]


@pytest.mark.parametrize(
    ("name", "message"), [("en,", "a name is missing"), ("en,fr", "train --language fr")]
)
def test_refusals(name, message):
    with pytest.raises(InputError, match=message):
        Predictor.load(name)
