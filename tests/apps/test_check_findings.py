"""What `check` does with its findings: names, unsafe fixes, the baseline, and asking a person."""

import json
import subprocess
import sys
from contextlib import closing
from typing import get_args

import pytest

from predictor import Finding
from predictor.apps.check.quoting import written
from predictor.results import EditKind

WRONG, RIGHT = "I beleive that it is so.\n", "I believe that it is so.\n"
OTHER = "It is a seperate thing.\n"
REAL_WORD = "It is much better then the old one.\n"


@pytest.fixture
def write(tmp_path):
    (tmp_path / "predictor.toml").touch()

    def write(name, text=WRONG):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def found(cli):
    return lambda *arguments: [
        f"{each['file']} {each['original']}"
        for each in json.loads(cli("check", "--json", *arguments).stdout)
    ]


@pytest.mark.parametrize(
    "pair",
    ["lenght length", "reponse response", "lable label", "colum column", "existant existent"],
)
def test_a_classic_misspelling_is_plain(predictor, pair):
    typed, meant = pair.split()
    assert predictor.plain_correction(typed).replacement == meant


@pytest.mark.parametrize("word", ["arange", "wronly", "conver", "ttest", "doesnt"])
def test_jargon_and_clipped_words_are_not(predictor, word):
    assert predictor.plain_correction(word) is None


def test_short_strings_are_checked(write, found):
    write("a.py", 'log("invalid lenght")\nraise ValueError("Unkown option")\n')
    assert found(".") == ["a.py lenght", "a.py Unkown"]


def test_a_file_name_is_checked_like_an_identifier(write, cli, found):
    write("recieve_mesage.md", "")
    assert found(".") == ["recieve_mesage.md recieve", "recieve_mesage.md mesage"]
    assert '"mesage" in the file\'s name should be "message"' in cli("check", ".").stdout
    assert found("--no-identifiers", ".") == []
    write(".predictor-words", "recieve\n")
    assert found(".") == ["recieve_mesage.md mesage"]
    cli("check", "--write-baseline", ".")
    assert found(".") == []


def test_since_reports_only_new_file_names(write, found, program, tmp_path):
    def git(*arguments):
        command = [program("git"), "-c", "user.name=A", "-c", "user.email=a@example.org"]
        subprocess.run([*command, *arguments], cwd=tmp_path, check=True, capture_output=True)

    old, _ = write("lenght.md", "One.\n"), write("a.md", RIGHT)
    git("init")
    git("add", ".")
    git("commit", "--message", "One")
    old.write_text("Two.\n")
    git("mv", "a.md", "reponse.md")
    assert found("--since", "HEAD", ".") == ["reponse.md reponse"]


def test_unsafe_fixes_change_prose_and_no_string(write, cli):
    string = f'print("{REAL_WORD.strip()}")\n'
    path = write("a.py", text := f"# {WRONG}\n# {REAL_WORD}\n{string}")
    done = cli("check", ".")
    assert [line.split("^ ")[1].split(":")[0] for line in done.stdout.splitlines()[2::3]] == [
        "--fix corrects it",
        "needs --unsafe-fixes",
        "--fix leaves it",
    ]
    assert done.stderr.endswith("--fix corrects 1; --unsafe-fixes adds 1\n")
    mended = REAL_WORD.replace("then", "than")
    assert f"+# {mended}" in cli("check", "--diff", "--unsafe-fixes", ".").stdout
    assert f"+# {mended}" not in cli("check", "--diff", ".").stdout
    assert cli("check", "--unsafe-fixes", ".").returncode == 2
    assert path.read_text() == text
    assert cli("check", "--fix", "--unsafe-fixes", ".").returncode == 1
    assert path.read_text() == f"# {RIGHT}\n# {mended}\n{string}"
    assert cli("check", "--fix", "--unsafe-fixes", "-", stdin=REAL_WORD).stdout == mended


def test_a_baseline_entry_belongs_to_its_file(write, cli, found):
    write("a.md", "We could not recieve the message.\n")
    cli("check", "--write-baseline", ".")
    write("b.py", "def recieve(): ...\n")
    assert found(".") == ["b.py recieve"]


def test_fix_reports_nothing_else_of_the_baseline(write, cli):
    path = write("a.py", f"lenght = 1  # {WRONG}")
    cli("check", "--write-baseline", ".")
    done = cli("check", "--fix", ".")
    assert (done.returncode, done.stderr.endswith("; 1 in the baseline; 1 fixed\n")) == (0, True)
    assert path.read_text() == f"lenght = 1  # {RIGHT}"


def test_sarif_declares_every_rule_as_github_requires(write, cli):
    [run] = json.loads(cli("check", "--sarif", write("a.md").name).stdout)["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert {rule["id"] for rule in rules} == {*get_args(EditKind), "identifier"} - {"rewrite"}
    parts = "shortDescription", "fullDescription", "help"
    assert all(rule[part]["text"] for rule in rules for part in parts)


def test_a_person_fixes_edits_adds_ignores_and_quits(write, cli, tmp_path):
    third, last = "It is the enviroment.\n", "It has occured to me.\n"
    path = write("a.md", "\n".join([WRONG, OTHER, third, last] * 2))
    done = cli("check", "--interactive", ".", stdin="1\nwhat\ne\nthink\na\ni\nq\n")
    edited = WRONG.replace("beleive", "think")
    assert path.read_text() == "\n".join([RIGHT, OTHER, third, last, edited, OTHER, third, last])
    assert (tmp_path / ".predictor-words").read_text() == "seperate\n"
    assert (done.returncode, "2 fixed; 4 to look at" in done.stderr) == (1, True)


def test_all_of_these_keeps_capitals_and_asks_about_protected_text(write, cli):
    code = f'print("{WRONG.strip()}")\n'
    paths = write("a.md"), write("b.md", "Beleive me, it is so.\n"), write("c.py", code)
    done = cli("check", "-i", ".", stdin="!\n")
    assert [path.read_text() for path in paths] == [RIGHT, "Believe me, it is so.\n", code]
    assert "[3 of 3]\nc.py" in done.stderr


def test_undo_takes_back_changes_and_added_words(write, cli, tmp_path):
    path = write("a.md", text := "\n".join([WRONG, OTHER, WRONG]))
    cli("check", "-i", ".", stdin="u\n!\na\nu\nu\nq\n")
    assert (path.read_text(), (tmp_path / ".predictor-words").exists()) == (text, False)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_in_a_terminal_an_apostrophe_breaks_no_program(write, tmp_path):
    from support.terminal_driver import ENTER, Terminal, ctrl

    path = write("a.py", f"print('I dont know')\n# {WRONG}")
    command = [sys.executable, "-m", "predictor", "check", "-i", "--no-profile", str(tmp_path)]
    with closing(Terminal(command, rows=60, columns=200)) as terminal:
        terminal.shows("[1 of 2]")
        terminal.send("?" + ENTER)
        terminal.shows("undo the last answer")
        terminal.send("1" + ENTER)
        terminal.shows("[2 of 2]")
        terminal.send(ctrl("d"))
        assert terminal.exit_status() == 1
    assert subprocess.check_output([sys.executable, path], text=True) == "I don't know\n"


@pytest.mark.parametrize(
    ("format", "text", "new", "expected"),
    [
        ("python", "print('I dont know')", "don't", r"don\'t"),
        ("python", 'x = 1\r\nprint("I dont know")', "don't", "don't"),
        ("python", "def f():\n    'I dont know.'", "don't", r"don\'t"),
        ("python", "print(r'I dont know')", "don't", None),
        ("python", "run(\"Then say 'I dont know why' to them\")", "don't", None),
        ("python", 'print("I dont know")', 'do "not"', None),
        ("python", 'print("I dont know")', "do\\not", None),
        ("python", 'print(f"I dont know")', "{do}", None),
        ("python", "print('I dont know')", "do not", "do not"),
        ("javascript", "log('I dont know')", "don't", r"don\'t"),
        ("yaml", "description: 'I dont know'", "don't", "don''t"),
        ("bash", "echo 'I dont know'", "don't", None),
        ("html", "<img alt='I dont know'>", "don't", None),
        ("c", "/* I dont know. */", "don't", "don't"),
        ("c", "/* I dont know. */", "do */ not", None),
    ],
)
def test_a_replacement_is_escaped_or_refused(format, text, new, expected):
    at = text.index("dont")
    place = at, at + 4, "dont", 0, at
    verdict = "error", "", False, ""
    finding = Finding(*place, new, (), 1.0, "spelling", None, *verdict, protected=format != "c")
    assert written(new, finding, text, format) == expected
