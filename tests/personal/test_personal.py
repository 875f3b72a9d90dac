"""What learn, add_word, forget and reject do to completion and correction."""

import gc
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from predictor import Edit, InputError, Predictor, PredictorError
from predictor.spelling.corrector import Corrector
from predictor.spelling.speller import Speller


def offered(predictor, text, k=5):
    return [suggestion.text for suggestion in predictor.complete(text, k)]


def repeat(predictor, text, times=3):
    for _ in range(times):
        predictor.learn(text)


def test_one_use_of_a_phrase_brings_it_forward(predictor):
    assert "walrus" not in offered(predictor, "Please feed the ")
    predictor.learn("Please feed the walrus before noon.")
    assert offered(predictor, "Please feed the ")[0] == "walrus"


def test_a_habit_becomes_a_phrase(predictor):
    repeat(predictor, "Please feed the walrus before noon.", 8)
    assert predictor.complete_phrase("Please feed the w").text == "walrus before noon"


def test_a_phrase_stops_where_the_person_stops(predictor):
    predictor.learn("Kind regards from Lisbon")
    repeat(predictor, "Kind regards,", 20)
    assert predictor.complete_phrase("Kind reg").text == "regards"


def test_of_two_equal_habits_the_newer_leads(predictor):
    repeat(predictor, "Ask about penguins")
    predictor.learn("It rained all day and we stayed in.\n" * 200)
    repeat(predictor, "Ask about walruses")
    assert offered(predictor, "Ask about ")[:2] == ["walruses", "penguins"]


def test_all_numbers_are_one_context(predictor):
    predictor.learn("We fed 12 walruses.\nWe fed 7 walruses.")
    assert offered(predictor, "We fed 31 ")[0] == "walruses"


def test_an_unknown_word_needs_several_uses(predictor):
    repeat(predictor, "We met Zorblat today.", 2)
    assert "Zorblat" not in offered(predictor, "We met Zorb")
    assert [edit.original for edit in predictor.check("We met Zorblat today.")] == ["Zorblat"]
    predictor.learn("Ask Zorblat.")
    assert offered(predictor, "We met ")[0] == "Zorblat"  # the first two uses count too
    assert predictor.check("We met Zorblat today.") == []
    assert predictor.profile.words() == ["Zorblat"]


@pytest.mark.parametrize(
    ("typo", "word"), [("teh", "the"), ("recieve", "receive"), ("becuase", "because")]
)
def test_a_repeated_typo_does_not_become_a_word(predictor, typo, word):
    repeat(predictor, f"{typo.title()} mail. They {typo} mail.", 10)
    assert predictor.profile.words() == []
    assert typo not in offered(predictor, f"They {typo[:-1]}")
    assert predictor.suggest(typo)[0].text == word


def test_an_added_word_is_offered_accepted_and_proposed(predictor):
    predictor.add_word("Zorblatt")
    assert offered(predictor, "I asked zorb")[0] == "Zorblatt"
    assert predictor.check("I asked Zorblatt about Zorblatt's plan.") == []
    assert predictor.suggest("Zorbaltt")[0].text == "Zorblatt"


def test_even_a_typo_can_be_added_on_purpose(predictor):
    predictor.add_word("recieve")
    assert predictor.correct("We recieve mail.").edits == []


def test_each_word_of_a_name_is_added(predictor):
    predictor.add_word("Xiu-Zorblat")
    assert predictor.profile.words() == ["Xiu", "Zorblat"]


@pytest.mark.parametrize("word", ["", " ", "42", "bob@example.org", "hunter2", "x" * 100, "!"])
def test_only_words_can_be_added(predictor, word):
    with pytest.raises(InputError, match="word"):
        predictor.add_word(word)


def test_capitals_follow_the_person(predictor):
    repeat(predictor, "Grobnitz is down. We run grobnitz on the Falcon with eZorb. WE RUN IT.")
    assert offered(predictor, "Is grob")[0] == "grobnitz"
    assert offered(predictor, "on the falc")[0] == "Falcon"
    assert offered(predictor, "with ezo")[0] == "eZorb"
    assert offered(predictor, "and we ru")[0] == "run"


def test_accents_need_not_be_typed(predictor):
    predictor.add_word("Zörblat")
    assert offered(predictor, "Ask Zorbl")[0] == "Zörblat"


def test_a_taboo_word_is_offered_once_it_has_been_typed_in_full(predictor):
    assert "fucking" not in offered(predictor, "this fuck")
    predictor.learn("I hate this fucking printer")
    assert "fucking" in offered(predictor, "this fuck")


def test_forget_undoes_learning_and_adding(predictor):
    repeat(predictor, "We met Zorblat and Zorblat's dog.")
    predictor.add_word("Quuxle")
    predictor.forget("zorblat")
    predictor.forget("Quuxle")
    assert not any("Zorblat" in word for word in offered(predictor, "We met Zorb"))
    assert len(predictor.check("We met Zorblat and Quuxle.")) == 2
    assert predictor.profile.words() == []


@pytest.mark.parametrize("restore", [Predictor.add_word, Predictor.learn])
def test_a_forgotten_word_of_the_model_is_not_offered_until_it_returns(predictor, restore):
    predictor.forget("believe")
    assert "believe" not in offered(predictor, "I don't belie")
    assert "believe" not in [suggestion.text for suggestion in predictor.suggest("beleive")]
    assert predictor.check("I believe it.") == []
    restore(predictor, "believe")
    assert offered(predictor, "I don't belie")[0] == "believe"
    assert predictor.correct("I don't beleive it.").text == "I don't believe it."


def test_a_rejected_correction_is_not_made_again(predictor):
    [edit] = predictor.correct("We recieve mail.").edits
    predictor.reject(edit)
    assert predictor.correct("Recieve teh mail.").text == "Recieve the mail."
    assert predictor.check("We recieve mail.") == []
    predictor.forget("recieve")
    assert predictor.correct("We recieve mail.").text == "We receive mail."


def test_a_rejected_capital_is_not_made_again(predictor):
    [edit] = predictor.correct("So i went", capitals=True).edits
    predictor.reject(edit)
    assert predictor.correct("So i went to london", capitals=True).text == "So i went to London"


def test_a_rejected_real_word_edit_leaves_other_replacements(predictor):
    text = "It is better then that."
    predictor.reject(Edit(0, 4, "then", "them", 0.9, "real-word"))
    [edit] = predictor.check(text)
    assert edit.replacement == "than"
    predictor.reject(edit)
    assert predictor.check(text) == []


def test_people_share_a_model_and_nothing_else(english, predictor):
    other = Predictor(english)
    before = other.complete("We met ")
    repeat(predictor, "We met Zorblat.")
    predictor.forget("with")
    assert other.complete("We met ") == before
    assert other._completer(None) is predictor._completer(None)


def test_a_model_is_freed_with_its_last_predictor(trained):
    predictor = Predictor(trained("the cat sat on the mat\n" * 3))
    predictor.learn("the mat sat")
    assert offered(predictor, "the c")[0] == "cat"
    model = weakref.ref(predictor.model)
    del predictor
    gc.collect()
    assert model() is None


@pytest.mark.parametrize("tokenizer", ["default", "whitespace"])
def test_learning_over_a_model_of_ones_own(trained, tokenizer):
    predictor = Predictor(trained("der Hund schläft\ndie Katze läuft\n" * 3, tokenizer=tokenizer))
    repeat(predictor, "der Bürgermeister schläft")
    assert offered(predictor, "der B")[0] == "Bürgermeister"


@pytest.mark.parametrize("text", ["", "\n", "...", "\ud800 a\0b", "a" * 50_000, "'); DROP TABLE x"])
def test_any_text_can_be_learned(predictor, text):
    repeat(predictor, text)
    predictor.profile.add_history(text)
    predictor.forget(text.strip() or "x")
    assert offered(predictor, "thank you very m")[0] == "much"


def test_threads_lose_no_word(predictor):
    def work(name):
        for _ in range(25):
            predictor.learn(f"We met {name} today.")
            predictor.complete("We met ")
            predictor.correct("We met Zorblta today.")

    names = ["Grobnitz", "Quuxle", "Vrendak", "Zorblat"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, names))
    assert predictor.profile.summary()["words_typed"] == 400
    assert sorted(offered(predictor, "We met ", 4)) == names


def test_a_closed_predictor_says_so(english):
    with Predictor(english) as predictor:
        predictor.learn("hello there")
    predictor.close()
    with pytest.raises(PredictorError, match="closed"):
        predictor.learn("hello again")


def test_queries_without_a_profile_load_no_store():
    code = (
        "import sys, predictor; p = predictor.Predictor.load(); p.complete('a'); p.check('teh')\n"
        "print({'sqlite3', 'platformdirs', 'predictor.personal.privacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("name", ["C++", "F#"])
def test_a_name_with_symbols_is_not_added_as_its_letters(predictor, name):
    with pytest.raises(InputError, match="cannot be added"):
        predictor.add_word(name)
    assert predictor.profile.words() == []


def test_completion_and_the_profile_ask_the_corrector_about_typos():
    is_typo = Corrector(Speller.of(Predictor.load().model)).is_typo
    assert is_typo("beleive")
    assert Predictor.load()._lexicon.is_typo("Beleive", has_own_capitals=False)
    assert not is_typo("believe")
    assert not is_typo("Okafor")
