"""What the prompt mends as one types, and what a profile learns of errors."""

import pytest

from predictor import Predictor
from predictor.apps.repl.draft import Draft
from predictor.apps.repl.suggestions import Choice


def typed(predictor, text, **options):
    draft = Draft(predictor, **options)
    for key in text:
        draft.type(key)
    return draft


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("She is taller then her brother ", "She is taller than her brother "),
        ("Thanks fro the help ", "Thanks for the help "),
        ("We need someone ot fix it ", "We need someone to fix it "),
        ("Send the the report today ", "Send the report today "),
        ("I am on th eway home ", "I am on the way home "),
        ("THe report is late ", "The report is late "),
        ("You should of come. ", "You should have come. "),
        ("Fix teh race ", "Fix the race "),
        ('He called it "wierd" and went home ', 'He called it "weird" and went home '),
        ("Yes, i think so ", "Yes, I think so "),
        ("yes i dont think so ", "yes i don't think so "),
    ],
)
def test_an_error_is_mended_once_the_words_after_it_settle_it(predictor, keys, text):
    assert typed(predictor, keys).text == text


@pytest.mark.parametrize(
    "keys",
    [
        "She is taller then ",
        "We heard a talk by Karel Whos today ",
        "pls let me know if u can ",
        "Rename recieve to receive in the docs ",
        "Fix recieve -> receive in the docs ",
        'He said "teh" is a typo here ',
    ],
)
def test_text_that_may_be_right_stays(predictor, keys):
    assert typed(predictor, keys).text == keys


def test_a_word_far_back_is_not_changed(predictor):
    draft = typed(predictor, "I beleive that it is all ", autocorrect=False)
    draft.autocorrect = True
    for key in "trueh now ":
        draft.type(key)
    assert draft.text.startswith("I beleive that it is all")


def test_one_key_undoes_the_last_correction_later_and_for_good(english):
    draft = typed(Predictor(english), "I beleive the stroy that you told ")
    draft.undo_correction()
    assert draft.text == "I believe the stroy that you told "
    draft.undo_correction()
    assert (draft.text, draft.cursor) == ("I beleive the stroy that you told ", len(draft.text))
    draft.undo_correction()
    assert draft.state.note == "No correction to undo"
    assert draft.predictor.correct("I beleive it.").edits == []


def test_one_key_mends_all_that_is_underlined_as_one_step(english):
    text = "Ask Zorblat abuot it.\nI dont beleive the the story. "
    draft = typed(Predictor(english), text, autocorrect=False)
    draft.fix_all(0, len(text))
    assert draft.text == "Ask Zorblat about it.\nI don't believe the story. "
    assert len(list(draft.corrected_words.between(draft.text, 0, len(text)))) == 4
    draft.buffer.undo()
    assert draft.text == text


def test_an_error_is_not_learned(english):
    predictor = Predictor(english)
    for _ in range(4):
        predictor.learn("I hope your doing well. I think its a good start.")
    assert predictor.complete("I hope ")[0].text != "your"
    assert predictor.correct("I think its going to rain.").text == "I think it's going to rain."
    assert predictor.complete("a good s")[0].text == "start"


def test_a_word_is_learned_once_its_correction_is_undone(english):
    predictor, text = Predictor(english), "We beleive in it."
    predictor.reject(predictor.correct(text).edits[0])
    for _ in range(3):
        predictor.learn(text)
    assert predictor.complete("We bele")[0].text == "beleive"


def test_a_full_name_is_offered_after_one_use_and_a_lone_unknown_word_is_not(english):
    predictor = Predictor(english)
    predictor.learn("Zdzisław Krzyżanowiak is here. Ask Quorblat about the zintrofex.")
    assert predictor.complete("Zdzisław K")[0].text == "Krzyżanowiak"
    assert predictor.complete("I saw Zdzi")[0].text == "Zdzisław"
    stored = str(predictor.profile.contents()).lower()
    assert ("quorblat" in stored, "zintrofex" in stored) == (False, False)


@pytest.mark.parametrize(("at", "keys", "word"), [(10, "ory", "theory"), (7, "ba", "bathe")])
def test_a_corrected_word_that_was_made_longer_is_not_taken_back(english, at, keys, word):
    draft = typed(Predictor(english), "I like teh ")
    draft.buffer.cursor_position = at
    for key in keys:
        draft.type(key)
    draft.undo_correction()
    assert (draft.text, draft.state.note) == (f"I like {word} ", "No correction to undo")


def test_a_doubled_word_is_brought_back_only_once(english):
    draft = typed(Predictor(english), "Send the the report ", autocorrect=False)
    draft.fix_all(0, draft.cursor)
    assert draft.text == "Send the report "
    draft.buffer.undo()
    draft.undo_correction()
    assert draft.text == "Send the the report "


def test_a_completion_settles_the_words_before_it(predictor):
    draft = typed(predictor, "She is taller then he")
    draft.complete(Choice("her", draft.cursor - 2, draft.cursor, None))
    draft.complete(Choice("brother", draft.cursor, draft.cursor, None))
    draft.type(".")
    assert draft.text == "She is taller than her brother."


def test_a_picked_word_is_not_corrected(predictor):
    draft = typed(predictor, "She is taller th")
    draft.complete(Choice("then", draft.cursor - 2, draft.cursor, None))
    for key in "her brother. ":
        draft.type(key)
    assert draft.text == "She is taller then her brother. "


def test_a_word_picked_before_another_keeps_its_space_when_the_entry_ends(predictor):
    draft = typed(predictor, "Thank you much")
    draft.buffer.cursor_position = 10
    draft.complete(Choice("very", 10, 10, None))
    draft.finish()
    assert draft.text == "Thank you very much"
