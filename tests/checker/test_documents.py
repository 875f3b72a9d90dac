"""`Predictor.check_document`, and that the command and the language server agree with it."""

import json
import tracemalloc
from contextlib import closing

import pytest

from predictor import InputError, apply_edits
from support.lsp_client import Client, span

WRONG = "I beleive that it is so.\n"


@pytest.fixture
def write(tmp_path):
    (tmp_path / "predictor.toml").touch()

    def write(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def fixed_by_all(predictor, cli, tmp_path):
    """The text of a file after its safe fixes, which must be the same by all three ways."""

    def fixed_by_all(path):
        text = path.read_bytes().decode()
        found = predictor.check_document(text, path=path, baseline=False)
        by_library = apply_edits(text, [each for each in found if each.fixable])

        with closing(Client(tmp_path, "utf-32")) as client:
            client.open(path.name, text)
            actions = client.actions(span(0, 0, 0), only=["source.fixAll"])
        lines = [line.decode() for line in text.encode().splitlines(True)]
        for edit in reversed(actions[0]["edit"]["changes"][path.as_uri()] if actions else []):
            start, end = edit["range"]["start"], edit["range"]["end"]
            old = lines[start["line"]]
            new = old[: start["character"]] + edit["newText"] + old[end["character"] :]
            lines[start["line"]] = new

        reported = json.loads(cli("check", "--fix", "--json", path.name).stdout)
        assert [(each["line"] - 1, each["original"], each["reason"]) for each in reported] == [
            (each.line, each.original, each.reason) for each in found
        ]
        assert path.read_bytes().decode() == "".join(lines) == by_library
        return by_library

    return fixed_by_all


def test_all_three_make_the_same_fixes_in_real_sentences(fixed_by_all, write, sets):
    rows = (sets / "code-dev.jsonl").read_text("utf-8").split("\n")[:500]
    sentences = [json.loads(row)["noisy"] for row in rows]
    write("a.py", "def seperate_rows(paramter):\n    return paramter\n")
    fixed = fixed_by_all(write("a.md", "\n\n".join(sentences))).split("\n\n")
    assert sum(old != new for old, new in zip(sentences, fixed, strict=True)) > 200


@pytest.mark.parametrize(
    ("other", "content"),
    [
        ("b.md", "See [it](https://example.org/a.html#i-beleive-that-it-is-so).\n"),
        ("b.js", "let beleive = 1;\n"),
        (".predictor-words", "beleive\n"),
    ],
)
def test_all_three_leave_what_another_file_forbids(fixed_by_all, write, other, content):
    write(other, content)
    text = f"# {WRONG}\nIt is abuot time.\n"
    assert fixed_by_all(write("a.md", text)) == text.replace("abuot", "about")


def test_all_three_keep_the_marks_line_ends_and_apostrophes(fixed_by_all, write):
    text = "\ufeffI beleive it’s so.\r\n\r\n😀 It doesnt work.\r\rIt is abuot time."
    fixed = "\ufeffI believe it’s so.\r\n\r\n😀 It doesn’t work.\r\rIt is about time."
    assert fixed_by_all(write("a.md", text)) == fixed


@pytest.mark.parametrize("name", ["AUTHORS.md", "old.md", "a.csv"])
def test_all_three_leave_names_data_and_excluded_files(fixed_by_all, write, name):
    write("predictor.toml", "exclude = ['old.md']")
    assert fixed_by_all(write(name, WRONG)) == WRONG


def test_all_three_report_a_file_name_and_fix_only_the_text(fixed_by_all, write, predictor):
    path = write("recieve_mesage.md", "\ufeff" + WRONG)
    found = predictor.check_document(WRONG, path=path)
    assert [each.is_in_file_name for each in found] == [True, True, False]
    assert "\ufeff" + apply_edits(WRONG, found) == fixed_by_all(path) != "\ufeff" + WRONG


def test_all_three_mend_what_the_baseline_has(fixed_by_all, write, predictor, cli):
    path = write("a.md", WRONG)
    cli("check", "--write-baseline", ".")
    assert predictor.check_document(WRONG, path=path) == []
    assert fixed_by_all(path) == "I believe that it is so.\n"


def test_a_finding_says_why_it_is_not_safe(predictor):
    text = f'def getEnviroment():\r\n    print("It was succesfully sent to you.")  # {WRONG}'
    name, string, comment = found = predictor.check_document(text, "python")
    assert [text[each.start : each.end] for each in found] == [each.original for each in found]
    assert (name.identifier, name.reason) == ("getEnviroment", "it is a part of an identifier")
    assert (string.fixable, "in a string" in string.reason) == (False, True)
    assert (comment.line, comment.fixable, comment.reason) == (1, True, None)


def test_only_a_path_brings_in_a_project(predictor, write, tmp_path, monkeypatch):
    write("predictor.toml", "words = ['beleive']\nstrict = true")
    monkeypatch.chdir(tmp_path)
    text = f"{WRONG}\nWe spoke to Mr Zorblatski about it."
    assert [(f.original, f.level) for f in predictor.check_document(text)] == [("beleive", "error")]
    found = predictor.check_document(text, path="new.md")
    assert [(each.original, each.level) for each in found] == [("Zorblatski", "doubt")]


def test_the_text_counts_and_not_its_file_but_other_files_are_followed(predictor, write):
    path = write("a.py", "beleive = 1\n")
    for code, fixable in [("other = 1", True), ("beleive = 1", False), ("x = 1", True)]:
        write("b.py", code)
        assert [f.fixable for f in predictor.check_document(f"# {WRONG}", path=path)] == [fixable]


def test_vouched_words_and_the_profile_count(predictor):
    [found] = predictor.with_vouched(["beleive_it"]).check_document(WRONG)
    assert found.reason == "the project's code or data uses this word"
    predictor.add_word("beleive")
    assert predictor.check_document(f"beleive_it = 1  # {WRONG}", "python") == []


def test_a_huge_word_takes_little_memory(predictor):
    text = "x" * 10_000 + f". {WRONG}"
    predictor.check_document(WRONG)  # what is loaded once does not count
    tracemalloc.start()
    try:
        found = predictor.check_document(text)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert ([each.original for each in found], peak < 20_000_000) == (["beleive"], True)


def test_bad_arguments_are_refused(predictor, write):
    with pytest.raises(InputError, match="no format called 'nonesuch'"):
        predictor.check_document("", "nonesuch")
    with pytest.raises(TypeError, match="must be a str"):
        predictor.check_document(b"text")
    with pytest.raises(InputError, match="no setting 'wrods'"):
        predictor.check_document(WRONG, path=write("predictor.toml", "wrods = 1").with_name("a.md"))


@pytest.mark.parametrize(
    "text",
    [
        "+----+----------------------------+\n| So | We keep them untill Monday |\n"
        "+----+----------------------------+\n",
        "==  ==========================\nSo  We keep them untill Monday\n"
        "==  ==========================\n",
        "1. We keep them untill Monday\n=============================\n",
    ],
)
def test_a_fix_keeps_the_width_of_every_cell_and_of_a_numbered_title(predictor, text):
    found = predictor.check_document(f"{text}\nKeep it untill Friday.\n", "rst")
    assert [(each.original, each.fixable) for each in found] == [
        ("untill", False),
        ("untill", True),
    ]


@pytest.mark.parametrize("title", ["We beleive so", "We beleive in C# too"])
def test_a_headline_of_org_that_a_link_names_is_not_fixed(predictor, title):
    found = predictor.check_document(f"* {title}\nKeep it seperate. [[*{title}]]", "org")
    assert [each.reason for each in found] == ["a link points to this heading", None]
