"""Errors that are not edits of one word's letters, and right text that is like them."""

import pytest

pytestmark = pytest.mark.kernels


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("The the report is ready.", "The report is ready."),
        ("We waited for a hour.", "We waited for an hour."),
        ("It needs an URL to start.", "It needs a URL to start."),
        ("It returns a `int` value.", "It returns an `int` value."),
        ("Thanks alot for the help.", "Thanks a lot for the help."),
        ("It was a long jurney.We were all tired.", "It was a long journey. We were all tired."),
        ("He said 'ok' and didnt' care.", "He said 'ok' and didn't care."),
        ("Thats' what I thought.", "That's what I thought."),
        ("Read the the the report.", "Read the report."),
        ("She said 'I didnt' and left.", "She said 'I didn't' and left."),
    ],
)
def test_is_mended(predictor, typed, meant):
    assert predictor.correct(typed).text == meant


@pytest.mark.parametrize(
    "text",
    [
        "She had had enough of it.",
        "The text is tokenised, and then rasterised.",
        "I know that that is true.",
        "It was very very cold.",
        "Look at what it refers to to get the value.",
        "Make sure that that file exists.",
        "@return result result of the call",
        "It has the fields name,age,email in the file.",
        "Let A equal the matrix.",
        "Rename recieve to receive",
        "Fix the spelling of recieve",
        "Co-authored-by: Jon Smyth <jon@example.com>",
        "Put the plug-in in the folder.",
        "If a is larger, swap a and b.",
        "It is a one-time cost for an honest user.",
        "Call http.Get and then time.Sleep in the handler.",
        "It returns a (row,column) pair for the `Cursor` struct.",
        "Convert it with str2int or use sha256 and base64.",
        "S The type of the state.",
        'The sign read "Fresh tomatos [sic] sold here".',
        "We recieved (sic) no news today.",
        'Many people write "accomodate" when they mean "accommodate".',
        "Corrected the label (Prefrences -> Preferences).",
        'A common misspelling is "recieve".',
    ],
)
def test_stays(predictor, text):
    assert predictor.correct(text).text == text


def test_a_doubled_word_has_its_own_kind(predictor):
    (edit,) = predictor.correct("I pushed the the fix to main.").edits
    assert (edit.original, edit.replacement, edit.kind) == ("the the", "the", "doubled")
