"""The body of a commit message is wrapped as it is typed."""

import textwrap

import pytest

from predictor import Predictor
from predictor.apps.repl.draft import Draft

NOTES = "\n# Please enter the commit message for your changes.\n#\n"
LONG = " ".join(["the server gives up after one try, which is too soon for a slow link"] * 3)
FULL = "x" * 66 + " issue"
URL = "https://example.org/" + "a" * 60


def typed(predictor, keys, above="Subject\n\n", below=NOTES, autocorrect=False):
    draft = Draft(predictor, autocorrect=autocorrect)
    draft.start(above + below)
    draft.treat_as_commit_message()
    draft.buffer.cursor_position = len(above)
    for key in keys:
        draft.type(key)
    return draft


@pytest.mark.parametrize(
    ("first", "rest"), [("", ""), ("- ", "  "), ("10. ", "    "), ("  * ", "    "), ("> ", "> ")]
)
def test_prose_is_wrapped_as_textwrap_does(predictor, first, rest):
    wrapped = textwrap.fill(LONG, 72, initial_indent=first, subsequent_indent=rest)
    assert typed(predictor, first + LONG).text == f"Subject\n\n{wrapped}{NOTES}"


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("", LONG),
        ("# A note\n\n", LONG),
        ("Subject\n\n```\n", LONG),
        ("Subject\n\n# ------------------------ >8 ------------------------\n", LONG),
        *(
            ("Subject\n\n", start + LONG)
            for start in ("# ", "    ", "\t", "$ ", "Co-authored-by: ", "Fixes: ")
        ),
        *(("Subject\n\n", start + URL) for start in ("", "- ", "[1] ", "[1]: ", "Bug: ")),
    ],
)
def test_the_subject_code_trailers_links_and_gits_lines_stay_whole(predictor, above, line):
    assert typed(predictor, line, above).text == above + line + NOTES


@pytest.mark.parametrize(
    "wrapped",
    [
        f"See\n{URL}\nfor more.",
        f"{FULL}\nand more",
        *(FULL.replace(" ", "\n") + rest for rest in (" #12 shows", " ; so", " - or not")),
    ],
)
def test_a_break_splits_no_word_and_starts_no_comment(predictor, wrapped):
    assert typed(predictor, wrapped.replace("\n", " ")).text == f"Subject\n\n{wrapped}{NOTES}"


def test_completion_and_correction_go_on_across_a_break(predictor):
    draft = typed(predictor, "- " + "x" * 54 + ". Thank you very m", below="")
    assert draft.text.endswith("very\n  m")
    draft.tab()
    assert draft.text.endswith("very\n  much ")
    draft = typed(predictor, "x" * 60 + ". I do beleive ", below="", autocorrect=True)
    assert draft.text.endswith("I do\nbelieve ")
    draft.backspace()
    assert draft.text.endswith("I do\nbeleive ")


def test_a_completed_word_is_wrapped(predictor):
    draft = typed(predictor, "x" * 54 + ". Thank you very m", below="")
    draft.tab()
    draft.type(".")
    assert draft.text.endswith("very\nmuch.")


def test_other_files_are_not_wrapped(predictor):
    draft = Draft(predictor, autocorrect=False)
    for key in f"Title\n\n{LONG}":
        draft.type(key)
    assert draft.text == f"Title\n\n{LONG}"


@pytest.mark.parametrize("bullet", ["", "- "])
@pytest.mark.parametrize("width", range(52, 62, 2))
@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        ("I am on th eway home ", "I am on the way home"),
        ("Send the the report ", "Send the report"),
    ],
)
def test_a_slip_is_mended_wherever_the_line_breaks(predictor, bullet, width, keys, meant):
    before = f"{bullet}{'x' * width}. "
    text = typed(predictor, f"{before}{keys}now. ", below="", autocorrect=True).text
    assert text.split()[1:] == f"{before}{meant} now.".split()
    assert max(len(line.rstrip()) for line in text.split("\n")) <= 72


def test_a_correction_across_a_break_is_taken_back(english):
    keys = "x" * 61 + ". Send the the report now. "
    draft = typed(Predictor(english), keys, below="", autocorrect=True)
    assert draft.text.endswith("Send the\nreport now. ")
    draft.undo_correction()
    assert draft.text.split()[1:] == keys.split()


def test_code_below_a_full_line_is_not_corrected(predictor):
    keys = f"{FULL}\n    echo we beleive it "
    assert typed(predictor, keys, below="", autocorrect=True).text == f"Subject\n\n{keys}"
