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


def test_tex_mode():
    line = "^It is \\label{abuot} time\n"
    assert replies(f"!\n+\n{line}-\n^abuot\n") == ["", "& abuot 1: about", ""]


def test_one_word_gets_one_result():
    assert len(replies("^漢字abuot\n")) == 2


def test_bad_input_does_not_end_the_pipe():
    said = b"!\n^caf\xe9 abuot\n^\0\x1b\n^" + b"x" * 1_000_000 + b"_\n^abuot"
    assert replies(said)[-6:] == ["& abuot 6: about", "", "", "", "& abuot 1: about", ""]


@pytest.mark.parametrize("arguments", [[], ["--nonesuch"], ["-a", "-d", "german"]])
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
