import json
import os
import re
import shlex
import subprocess

import pytest

from predictor import InputError
from predictor.checker.accepted_words import AcceptedWords
from predictor.files.text_file import TextFile
from support.needs import ROOT

WRONG, RIGHT = "I beleive that it is so.\n", "I believe that it is so.\n"


@pytest.fixture
def write(tmp_path):
    (tmp_path / ".git").mkdir()

    def write(name, content=WRONG):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def reported(done):
    found = json.loads(done.stdout)
    return [(each["file"].replace(os.sep, "/"), each["original"]) for each in found]


def test_the_report_is_that_of_the_manual(cli, write):
    write("notes.md", "# Notes\n\nI beleive that `teh` is code.\n")
    done = cli("check", "notes.md")
    assert done.returncode == 1
    assert f"notes.md\n{done.stdout}{done.stderr}```" in (ROOT / "docs/check.md").read_text()


def test_a_name_fails_only_a_strict_run(cli, write):
    write("a.txt", "We spoke to Mr Zorblatski about it.\n")
    done = cli("check", "a.txt")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "1 file read\n")
    done = cli("check", "--strict", "a.txt")
    assert done.returncode == 1
    assert done.stdout.startswith('a.txt:1:16: "Zorblatski" is unknown')


def test_json_counts_characters_and_only_true_line_ends(cli, write):
    write("a.txt", "One\ftwo\u2028three.\r\n\r😀 " + WRONG)
    [found] = json.loads(cli("check", "--json", "a.txt").stdout)
    assert (found["line"], found["column"], found["replacement"]) == (3, 5, "believe")
    assert (found["level"], found["fixable"], found["fixed"]) == ("error", True, False)
    assert found["reason"] is None


def test_fix_changes_only_the_word_in_every_form_of_file(cli, write, tmp_path):
    text = "The café is open.\r\n\nI beleive that it is so.\rIt is “here”."
    forms = [("", "utf-8"), ("", "cp1252")]
    forms += [("\ufeff", codec) for codec in ("utf-8", "utf-16-le", "utf-16-be")]
    for number, (mark, codec) in enumerate(forms):
        write(f"{number}.txt", (mark + text).encode(codec)).chmod(0o751)
    assert cli("check", "--fix", ".").returncode == 0
    for number, (mark, codec) in enumerate(forms):
        path = tmp_path / f"{number}.txt"
        assert path.read_bytes() == (mark + text.replace("beleive", "believe")).encode(codec)
        assert path.stat().st_mode & 0o777 == (0o751 if os.name == "posix" else 0o666)
    assert len(os.listdir(tmp_path)) == len(forms) + 1


def test_a_long_file_is_fixed_throughout(cli, write):
    write("predictor.toml", "protect = ['keep: .*']")
    text = f"{WRONG}\n{'-' * 20_000}\n\nkeep: It is abuot time.\n\n" * 8
    path = write("a.txt", text)
    assert cli("check", "--fix", "a.txt").returncode == 0
    assert path.read_text() == text.replace(WRONG, RIGHT)


@pytest.mark.skipif(os.name != "posix", reason="Windows makes links only with a privilege")
def test_fix_keeps_links_and_leaves_what_is_not_safe(cli, write, tmp_path):
    target = write("elsewhere/a.md", f"{WRONG}\n```\nIt is teh end.\n```\n")
    (tmp_path / "link.md").symlink_to(target)
    title = "It is definitly a good idea\n" + "=" * 27 + "\n"
    data, more = "It is a seperate thing.\n", "It is the enviroment.\n"
    kept = {
        write("title.rst", title): title,
        write("table.csv", data): data,
        write(".env", more): more,
    }
    clean = write("clean.md", RIGHT)
    inode = clean.stat().st_ino
    done = cli("check", "--fix", "link.md", "title.rst", "table.csv", ".env", "clean.md")
    assert done.returncode == 1
    assert re.findall(r"(?m)^[\w.]+", done.stdout) == ["link.md", "title.rst", "table.csv", ".env"]
    assert (tmp_path / "link.md").is_symlink()
    assert target.read_text() == f"{RIGHT}\n```\nIt is teh end.\n```\n"
    assert {path: path.read_text() for path in kept} == kept
    assert clean.stat().st_ino == inode


@pytest.mark.parametrize("words", ["It doesnt work.", "I don;t know.", "One, \\\nit doesnt work."])
def test_a_fix_does_not_end_a_docstring(cli, write, words):
    unsafe = f"def f():\n    '{words}'\n\n"
    path = write("a.py", unsafe + "def g():\n    '''It doesnt work at all.'''\n")
    cli("check", "--fix", "a.py")
    assert path.read_text() == unsafe + "def g():\n    '''It doesn't work at all.'''\n"


def test_a_short_word_is_fixed_only_by_moving_its_letters(cli):
    text = "Return true iff the string is junk.\n\nIt is one of teh best.\n"
    assert cli("check", "--fix", "-", stdin=text).stdout == text.replace("teh", "the")


def test_a_word_is_fixed_when_written_twice_but_not_more_often(cli):
    text = 'The famous "the the the ... " example shows this.\n\nIt is one of the the best.\n'
    assert cli("check", "--fix", "-", stdin=text).stdout == text.replace("of the the", "of the")


@pytest.mark.parametrize("word", ["debuggee", "uuencoded", "mathemagical", "rasterised"])
def test_a_rare_word_near_a_common_one_is_not_fixed(cli, word):
    text = f"The {word} state is saved when we recieve the signal.\n"
    assert cli("check", "--fix", "-", stdin=text).stdout == text.replace("recieve", "receive")


@pytest.mark.parametrize("code", ["C<ok()>", "C<END { ... }>", "C<ExtraField>", "L<Exporter>"])
def test_the_letter_of_a_pod_code_does_not_choose_the_article(cli, code):
    text = f"=pod\n\nI beleive it.\n\nThese are usually used inside an {code} block.\n\n=cut\n"
    done = cli("check", "--json", "--format", "perl", "-", stdin=text)
    assert [each["original"] for each in json.loads(done.stdout)] == ["beleive"]


def test_a_term_of_software_is_not_fixed(cli):
    text = "We keep the state in the inout parameters.\n"
    assert cli("check", "--fix", "-", stdin=text).stdout == text


def test_a_file_that_changed_meanwhile_is_not_overwritten(write):
    file = TextFile(write("a.txt"))
    write("a.txt", "newer")
    with pytest.raises(InputError, match="changed"):
        file.save(RIGHT)
    assert file.path.read_text() == "newer"


@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "--batch"]])
def test_the_diff_applies(cli, write, program, tmp_path, tool):
    path = write("my notes.md", "\ufeffOne\ftwo.\n\n" + WRONG.strip())
    done = cli("check", "--diff", "my notes.md")
    assert (done.returncode, "beleive" in path.read_text()) == (1, True)
    subprocess.run([program(tool[0]), tool[1], "-p0"], input=done.stdout.encode(), cwd=tmp_path)
    assert path.read_text() == "\ufeffOne\ftwo.\n\n" + RIGHT.strip()


def test_standard_input_is_fixed_to_standard_output(cli, write):
    write("predictor.toml", 'exclude = ["/*", "!/docs/"]')
    done = cli("check", "--fix", "--format", "python", "-", stdin=f"x = 'teh'  # {WRONG}")
    assert (done.returncode, done.stdout) == (0, f"x = 'teh'  # {RIGHT}")


def test_a_folder_is_walked_as_git_would(cli, write):
    write(".gitignore", "build/\n*.txt\n")
    write("docs/.gitignore", "!kept.txt\n/own.md\n")
    for name in (
        "a.md",
        "kept.txt",
        "b.txt",
        "own.md",
        "sub/own.md",
        "build/a.md",
        ".a.md",
    ):
        write(f"docs/{name}")
    write("docs/binary.md", b"\0" + WRONG.encode())
    found = [file for file, _ in reported(cli("check", "--json", "docs", "docs/a.md"))]
    assert found == ["docs/a.md", "docs/kept.txt", "docs/sub/own.md"]
    assert reported(cli("check", "--json", "docs/build")) == [("docs/build/a.md", "beleive")]


def test_the_settings_of_the_manual(cli, write):
    write("pyproject.toml", re.search(r"```toml\n([^`]+)", (ROOT / "docs/check.md").read_text())[1])
    write("docs/words.txt", "# ours\nBeleive\n")
    write("vendor/a.md", "It is abuot time.\n")
    write("a.in", f"{WRONG}\nZorblat's color is red. TODO(abuot)\n\n.. It is teh time.\n")
    write("b.md", "It is abuot time. <!-- predictor: ignore -->\n")
    done = cli("check", "--json", "--strict", "a.in", "b.md", "vendor/a.md")
    assert reported(done) == [("a.in", "color")]


def test_personal_words_are_accepted_and_no_profile_is_made(cli, write, english, tmp_path):
    from predictor import Predictor

    write("a.txt")
    assert cli("check", "a.txt").returncode == 1
    assert not (tmp_path / "default-profile").exists()
    with Predictor(english, os.environ["PREDICTOR_PROFILE"]) as predictor:
        predictor.add_word("beleive")
    assert cli("check", "a.txt").returncode == 0
    assert cli("check", "--no-profile", "a.txt").returncode == 1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("wrods = []", "no setting 'wrods'"),
        ("words = 'a'", "words must be a list"),
        ("protect = ['(']", "mend '('"),
        ("words = [", "is not TOML"),
    ],
)
def test_a_wrong_setting_is_one_line(cli, write, settings, cause):
    write("predictor.toml", settings)
    done = cli("check", write("a.md"))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr


def test_one_bad_file_does_not_stop_the_rest(cli, write):
    write("bad.txt", b"\x81\x8d\xff")
    done = cli("check", "--json", "missing.md", "bad.txt", write("a.md").name)
    assert (done.returncode, reported(done)) == (2, [("a.md", "beleive")])
    assert "missing.md" in done.stderr
    assert "--encoding" in done.stderr


def test_control_characters_are_spelt_out_and_long_lines_are_cut(cli, write):
    name = "a\x1b.txt" if os.name == "posix" else "a.txt"
    write(name, "one word " * 3000 + "\x1b[2J " + WRONG)
    output = cli("check", ".").stdout
    assert "\x1b" not in output
    assert "\\x1b[2J I beleive" in output
    assert len(output) < 400


def test_the_hooks_run(cli, write):
    entries = re.findall(r"entry: predictor (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())
    statuses = []
    for entry in entries:
        statuses.append(cli(*shlex.split(entry), write("-x.md").name).returncode)
    assert statuses == [1, 0, 1]


def test_only_the_hook_for_messages_is_given_them():
    stages = re.findall(r"stages: (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())
    assert ["commit-msg" in each for each in stages] == [False, False, True]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "# I beleive that it is so\n\nSee [above](#i-beleive-that-it-is-so).\n"),
        ("a.rst", f"I beleive that it is so\n{'=' * 23}\n\nSee `I beleive that it is so`_.\n"),
    ],
)
def test_a_fix_breaks_no_link_to_a_heading(cli, write, name, text):
    path = write(name, text)
    assert cli("check", "--fix", name).returncode == 1
    assert path.read_text() == text


def test_comments_in_a_word_list_are_not_words(write):
    words = AcceptedWords(
        write("words", "Zorblat  # not beleive\n  # nor abuot\n *teh\nQuuxly/SM\n")
    )
    assert words.starting("") == ["Zorblat", "Quuxly"]


def test_a_named_text_file_that_looks_binary_is_not_passed_in_silence(cli, write):
    write("wide.md", WRONG.encode("utf-16-le"))
    write("logo.png", b"\x89PNG\0\0")
    done = cli("check", "wide.md", "logo.png")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "wide.md has zero bytes" in done.stderr
    assert cli("check", "--encoding", "utf-16-le", "wide.md").returncode == 1
