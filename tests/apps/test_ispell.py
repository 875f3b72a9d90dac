import os
import re
import subprocess
import sys

import pytest

from predictor import Profile

COMMAND = [sys.executable, "-c", "from predictor.apps.ispell import main; main()"]


def run(*arguments, stdin=b""):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    return subprocess.run([*COMMAND, *arguments], input=data, capture_output=True, timeout=300)


def replies(stdin, *arguments):
    """The lines after the banner, with only the first suggestion of each."""
    done = run("-a", "-m", "-B", *arguments, stdin=stdin)
    assert (done.returncode, done.stderr) == (0, b"")
    lines = done.stdout.decode("utf-8", "backslashreplace").split("\n")[1:-1]
    return [re.sub(r"^(& \S+) \d+ ([^,]*).*", r"\1 \2", line) for line in lines]


def test_the_version_is_one_that_emacs_takes():
    done = run("-vv")
    assert done.returncode == 0
    assert re.search(rb"[0-9]+\.[0-9.]+", done.stdout)[0] == b"3.1.20"


def test_the_banner_needs_no_numpy():
    command = [
        sys.executable,
        "-c",
        f"import sys; sys.modules['numpy'] = None; {COMMAND[-1]}",
        "-a",
    ]
    assert subprocess.run(command, input=b"", capture_output=True).stdout.startswith(b"@(#) ")


def test_offsets_count_characters_and_the_caret():
    assert replies("^😀 I beleive it\nbeleive\r\n\n") == [
        *["*", "& beleive 5: believe", "*", ""],
        *["& beleive 0: believe", ""],
        "",
    ]


def test_commands_have_no_reply():
    said = (
        "!\n@abuot\n*Zorblatski\n&Quuxenberg\n*12\n#\n~tex\n$$ra a,b\n^abuot Zorblatski\n%\n^it\n"
    )
    assert replies(said) == ["", "*", ""]
    with Profile(os.environ["PREDICTOR_PROFILE"]) as profile:
        assert profile.words() == ["quuxenberg", "Zorblatski"]


def test_a_named_list_takes_the_place_of_the_profile(tmp_path):
    path = tmp_path / "words"
    path.write_text("personal_ws-1.1 en 1\nabuot")
    assert replies("*beleive\n^abuot beleive\n", "-p", path) == ["*", "*", ""]
    assert path.read_text() == "personal_ws-1.1 en 1\nabuot\nbeleive\n"
    assert not os.path.exists(os.environ["PREDICTOR_PROFILE"])


def test_a_line_is_read_in_context_but_a_list_holds_no_real_word():
    line = "It is much better then that, I beleive, I beleive.\n"
    assert replies(f"!\n^{line}")[0] == "& then 19: than"
    done = run("-l", stdin=line)
    assert (done.returncode, done.stdout) == (0, b"beleive\nbeleive\n")


def test_a_damaged_profile_does_not_disturb_the_pipe(tmp_path, monkeypatch):
    (tmp_path / "damaged.db").write_text("This is no database. " * 100)
    monkeypatch.setenv("PREDICTOR_PROFILE", str(tmp_path / "damaged.db"))
    assert replies("^abuot\n") == ["& abuot 1: about", ""]


def test_tex_mode():
    line = "^It is \\label{abuot} time\n"
    assert replies(f"!\n+\n{line}-\n^abuot\n") == ["", "& abuot 1: about", ""]


def test_one_word_gets_one_result():
    assert len(replies("^漢字abuot\n")) == 2


def test_bad_input_does_not_end_the_pipe():
    said = b"!\n^caf\xe9 abuot\n^\0\x1b\n^" + b"x" * 1_000_000 + b"_\n^abuot"
    assert replies(said)[-6:] == ["& abuot 6: about", "", "", "", "& abuot 1: about", ""]


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--nonesuch"],
        ["-a", "-d", "german"],
        ["-a", "--encoding=utf-16"],
        ["-a", "--encoding=hex"],
        ["-a", "--ignore=few"],
        ["-l", "absent.txt"],
    ],
)
def test_a_wrong_call_is_one_line(arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)


def test_a_whole_file_is_answered_in_order_with_its_commands():
    lines = "^Ask Zorblat abuot it\n" * 2500
    before, after = ["*", "# Zorblat 5", "& abuot 13: about", "*", ""], ["& abuot 13: about", ""]
    found = [
        re.sub(r"& (Zorblat \d+).*", r"# \1", r) for r in replies(f"{lines}@Zorblat\n!\n{lines}")
    ]
    assert found == before * 2500 + after * 2500


def listed(text, *arguments):
    done = run(*arguments, stdin=text)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().split()


@pytest.mark.parametrize(
    ("arguments", "wrong"),
    [
        ("-l", []),
        ("-l -d en_US", ["colour"]),
        ("-l -d en_GB", ["flavor"]),
        ("-l -d /usr/share/hunspell/en_GB", ["flavor"]),
        ("-l -d en_US,en_GB", []),
        ("list --master=british-ise", ["flavor"]),
        ("-l en_US.UTF-8 list", ["colour"]),
    ],
)
def test_the_dictionary_chooses_the_dialect(arguments, wrong):
    assert listed("I like the colour.\n\nI like the flavor.\n", *arguments.split()) == wrong


def test_words_that_are_run_together():
    text = "The teapotlid, the teapotlidknob and the teapotlidd.\n"
    assert listed(text, "-l", "-C", "-B") == ["teapotlid", "teapotlidknob", "teapotlidd"]
    assert listed(text, "-l", "--run-together") == ["teapotlidknob", "teapotlidd"]
    assert listed(text, "-l", "--run-together", "--run-together-limit=3") == ["teapotlidd"]


def test_camel_case():
    said = "!\n^getRecieveData\n^parseHTMLFile\n"
    assert replies(said) == ["", ""]
    assert replies(said, "--camel-case") == ["& getRecieveData 1: getReceiveData", "", ""]


def test_short_words_and_markup_are_passed_over():
    text = "I saw teh `abuot` and beleive it.\n"
    assert listed(text, "list", "--mode=markdown", "--ignore=3") == ["beleive"]


def test_files_are_listed_in_the_named_encoding(tmp_path):
    (tmp_path / "a").write_bytes("Ask Mr Żorblatski abuot it".encode("iso-8859-2"))
    (tmp_path / "b").write_text("I beleive it")
    (tmp_path / "own").write_text("Żorblatski", "utf-8")
    options = ["--encoding=iso-8859-2", f"--personal={tmp_path / 'own'}"]
    assert listed("", *options, "-l", tmp_path / "a", tmp_path / "b") == ["abuot", "beleive"]


def test_the_questions_of_aspell_are_answered():
    said = "$$cr master\n$$cr nonesuch\n*Zorblat\n@abuot\n$$pp\n$$ps\n$$cs master,en_GB\n$$l\n"
    said += "$$cs master,german\n$$cs camel-case,true\n$$cr camel-case\n^color\n"
    answers = ["en_US", "", "1: Zorblat", "1: abuot", "en_GB", "true", "& color 1: colour", ""]
    assert replies(said, "-d", "en_US") == answers


def test_two_words_are_never_one_error(predictor):
    line = "I saw the the cat, and it was some thing to see."
    assert "doubled" in [edit.kind for edit in predictor.check(line)]
    assert replies(f"^{line}\n") == ["*"] * 12 + [""]
    assert listed(line, "-l") == []


@pytest.mark.parametrize("is_new", [False, True])
def test_aspell_reads_the_list_afterwards(program, tmp_path, is_new):
    def aspell(*arguments, stdin):
        command = [program("aspell"), "-d", "en_US", "--encoding=utf-8", "-p", path, *arguments]
        return subprocess.run(command, input=stdin.encode(), capture_output=True, check=True).stdout

    path = tmp_path / "own.pws"
    if not is_new:
        aspell("-a", stdin="*Chloëx\n#\n")
    said = "*Zoëx\n*d’Zorb\n*Łukaszx\n*µzorb\n*Zorb-Quux\n!\n^Zoëx Łukaszx Chloëx\n"
    assert len(replies(said, "-p", path)) == 1 + is_new
    assert aspell("list", stdin="Zoëx d'Zorb Chloëx").decode().split() == ["Chloëx"] * is_new
    with Profile(os.environ["PREDICTOR_PROFILE"]) as profile:  # it keeps what Aspell cannot
        assert {"Łukaszx", "Quux"} <= set(profile.words())
