"""The key that corrects quoted text: on lines alone, and in the real shells."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import Edit, InputError, Profile
from predictor.apps.shell.correction import MAX_LINE_LENGTH, corrected, quoted_text
from predictor.apps.shell.quoting import words

pytest.importorskip("termios")

from support.terminal_driver import ENTER, LEFT, Terminal, bracketed, ctrl

F7 = "\x1b[18~"
SHELLS = ["bash", "zsh", "fish"]


def pressed(predictor, marked, shell="bash"):
    """The line after the key, where ‸ marks the cursor."""
    line, cursor = marked.replace("‸", ""), marked.index("‸")
    line, cursor, _ = corrected(predictor, line, cursor, quoted_text(line, cursor, shell))
    return f"{line[:cursor]}‸{line[cursor:]}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('git comit -m "I beleive it"‸', 'git comit -m "I believe it"‸'),
        ('git commit -m "I beleive it" ‸', 'git commit -m "I believe it" ‸'),
        ('git commit -m "I beleive it‸', 'git commit -m "I believe it‸'),
        ('git commit -am"I beleive‸ it"', 'git commit -am"I believe‸ it"'),
        ('a --title="See you tomor‸ow"', 'a --title="See you tomorrow‸"'),
        ('NOTE="See you tomorow"‸', 'NOTE="See you tomorrow"‸'),
        ('a "I beleive" ‸"I beleive" "I beleive"', 'a "I beleive" ‸"I believe" "I beleive"'),
        ('a "I beleive‸ --no recieve', 'a "I believe‸ --no recieve'),
        ('x=$(a "I beleive it‸")', 'x=$(a "I believe it‸")'),
        ('a "Close the the file when done‸"', 'a "Close the file when done‸"'),
        ('a "I dont know‸"', 'a "I don\'t know‸"'),
        ("a 'I dont know‸'", r"a 'I don'\''t know‸'"),
        ("a $'I dont know‸'", r"a $'I don\'t know‸'"),
        (r"a 'I don'\''t beleive it‸'", r"a 'I don'\''t believe it‸'"),
        (r'a "Say \"I beleive it\"‸"', r'a "Say \"I believe it\"‸"'),
        ('a "😀 \udcff I beleive it‸"', 'a "😀 \udcff I believe it‸"'),
        ('# it\'s\na "Fix\n\nI beleive it‸"', '# it\'s\na "Fix\n\nI believe it‸"'),
    ],
    ids=ascii,
)
def test_the_text_at_the_cursor_is_corrected(predictor, typed, meant):
    assert pressed(predictor, typed) == meant
    assert pressed(predictor, meant) == meant


@pytest.mark.parametrize(
    "code",
    [
        "$recieve",
        "${x:-we recieve it}",
        '$(echo ")" we recieve it)',
        '$(a "$(b ")")" we recieve it)',
        "$((1 + recieve + 1))",
        "`we recieve it`",
        "!recieve",
        r"\nrecieve",
        '"recieve"',
        "src/recieve.py",
    ],
)
def test_code_inside_the_text_stays(predictor, code):
    line = f'a "I beleive it, so run {code} again tomorow"‸'
    assert pressed(predictor, line) == f'a "I believe it, so run {code} again tomorrow"‸'


@pytest.mark.parametrize(
    "line",
    [
        "‸",
        "echo I beleive it‸",
        'git comit‸ -m "I beleive it"',
        'a "I beleive it"; ‸',
        '"I beleive it‸" a',
        'a # "I beleive it‸"',
        'cat <<EOF\nsay "I beleive it‸"\nEOF',
        'end of the text" && we recieve it‸',
        'end of the text " && we recieve it‸',
        '"&& we recieve it‸',
    ],
)
def test_nothing_else_is(predictor, line):
    assert pressed(predictor, line) == line


@pytest.mark.parametrize("word", ["$(id)", "`id`", 'a"b', "a\\", "!!", "a\nb", "\x1b[2J"])
def test_no_model_can_put_code_on_the_line(word):
    result = SimpleNamespace(edits=[Edit(0, 3, "teh", word, 1.0, "spelling")])
    assert pressed(SimpleNamespace(correct=lambda _: result), 'a "teh"‸') == 'a "teh"‸'


@given(st.text("\"'\\$`(){}[]!#<; \na"), st.sampled_from(SHELLS))
def test_each_character_is_read_once(line, shell):
    ends = [at for word in words(line, shell) for part in word.parts for at in part[:2]]
    assert ends == sorted(ends)
    assert all(at <= len(line) for at in ends)


@pytest.mark.parametrize("run", ['$("', "$", "!", "\\", "(", "-", "'", "#\n"])
def test_a_line_at_the_limit_is_read_and_a_longer_one_refused(run):
    line = f'a "{run * MAX_LINE_LENGTH}'[:MAX_LINE_LENGTH]
    assert quoted_text(line, len(line), "bash")[-1].end == len(line)
    with pytest.raises(InputError, match="100,000"):
        quoted_text(line + "a", 0, "bash")


@pytest.fixture(params=SHELLS)
def shell(request, program, tmp_path):
    """shell(...) starts the real one, with the manual's line in its start-up file."""
    name, started = request.param, []
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = {"PATH": path, "LC_ALL": "C.UTF-8", "HOME": str(tmp_path), "ZDOTDIR": str(tmp_path)}
    env |= {f"XDG_{each}_HOME": str(tmp_path) for each in ("CONFIG", "DATA", "CACHE")}
    # Without this folder, fish would leave a process behind to read every manual page.
    (tmp_path / "fish" / "generated_completions").mkdir(parents=True)

    def start(options="", vi=False):
        if name == "fish":
            lines = ["function fish_prompt; echo -n '> '; end", "set fish_greeting"]
            lines += ["function fish_mode_prompt; end", "set fish_autosuggestion_enabled 0"]
            lines += [f"predictor shell fish {options} | source", "fish_vi_key_bindings" * vi]
        else:
            lines = ["PS1='> '", f'eval "$(predictor shell {name} {options})"']
            lines += ["set -o vi" if vi else "set -o emacs"]
        file = "fish/config.fish" if name == "fish" else f".{name}rc"
        (tmp_path / file).write_text("\n".join(lines) + "\n")
        started.append(terminal := Terminal([program(name), "-i"], env=env, cwd=tmp_path))
        terminal.has_typed("> ")
        return terminal

    start.name = name
    yield start
    for terminal in started:
        terminal.close()


def output(terminal, path):
    """Enter the line, and return what it writes to a file."""
    terminal.press(ENTER)
    terminal.wait_until(lambda: path.exists() and path.read_text("utf-8").endswith("\n"))
    return path.read_text("utf-8")


def test_a_commit_message(shell, program, tmp_path):
    git = [program("git"), "-C", tmp_path]
    subprocess.run([*git, "init", "-q"], check=True)
    (tmp_path / ".gitconfig").write_text("[user]\nname = A\nemail = a@example.org\n")
    terminal = shell()
    terminal.send("git commit -q --allow-empty -m 'Dont retry 😀 when the conection")
    terminal.press(F7)
    terminal.shows("conection -> connection")
    terminal.has_typed("connection")
    terminal.send(" is closed'; git log --format=%s > log")
    assert output(terminal, tmp_path / "log") == "Don't retry 😀 when the connection is closed\n"


@pytest.mark.parametrize("vi", [False, True], ids=["emacs", "vi"])
def test_the_cursor_keeps_its_place(shell, tmp_path, vi):
    terminal = shell(vi=vi)
    terminal.send(bracketed('printf "%s\\n" "Café 😀\n\nSee you tomorow" recieve > out'))
    terminal.press(*[LEFT] * len('" recieve > out'), F7)
    terminal.has_typed("tomorrow")
    terminal.press(".")
    assert output(terminal, tmp_path / "out") == "Café 😀\n\nSee you tomorrow.\nrecieve\n"


def test_the_note_is_seen_beside_a_line_that_wraps(shell):
    terminal = shell()
    terminal.send(f'echo "{"It is a long story. " * 9}See you tomorow')
    terminal.press(F7)
    terminal.has_typed("See you tomorrow")
    terminal.shows("tomorow -> tomorrow")


def test_undo_brings_the_text_back(shell):
    terminal = shell()
    terminal.send('echo "See you tomorow')
    terminal.press(F7)
    terminal.has_typed('"See you tomorrow')
    terminal.press(ctrl("_"))
    terminal.wait_until(lambda: terminal.lines[terminal.screen.cursor.y].endswith("you tomorow"))


def test_nothing_on_the_line_is_run(shell, tmp_path):
    terminal = shell()
    terminal.send('echo "$(touch ran) I beleive it"')
    terminal.press(F7)
    terminal.has_typed('echo "$(touch ran) I believe it"')
    assert not (tmp_path / "ran").exists()


def test_a_failure_is_shown_and_leaves_the_line(shell, tmp_path):
    terminal = shell(r'''--model "it's \\ (\$gone)"''')
    terminal.send('echo > out "I beleive it"')
    terminal.press(F7)
    terminal.wait_until(lambda: rb"/it's \ ($gone): No such file" in terminal.received)
    terminal.has_typed('"I beleive it"')
    assert output(terminal, tmp_path / "out") == "I beleive it\n"


def test_a_command_that_goes_on_after_enter(shell, tmp_path):
    """bash alone cannot see the first line, so it does nothing."""
    terminal = shell()
    terminal.send('echo > out "I beleive it')
    terminal.press(ENTER)
    terminal.send('See you tomorow" we recieve it')
    terminal.press(*[LEFT] * len('" we recieve it'), F7)
    terminal.shows("no quoted text" if shell.name == "bash" else "tomorow -> tomorrow")
    first = "I believe it" if shell.name == "fish" else "I beleive it"
    last = "tomorow" if shell.name == "bash" else "tomorrow"
    assert output(terminal, tmp_path / "out") == f"{first}\nSee you {last} we recieve it\n"


def test_a_damaged_profile_is_done_without(cli, tmp_path, monkeypatch):
    (tmp_path / "damaged").write_text("not a profile " * 100)
    monkeypatch.setenv("PREDICTOR_PROFILE", str(tmp_path / "damaged"))
    line, _, note, _ = cli("shell", "zsh", "--correct-line", stdin='a "I beleive it"').stdout.split(
        "\0"
    )
    assert (line, "without your own words" in note) == ('a "I believe it"', True)


def test_own_words_stay_and_nothing_is_learned(cli):
    line, path = 'a "I beleive it"\0\0', Path(os.environ["PREDICTOR_PROFILE"])
    command = ["shell", "bash", "--correct-line"]
    assert cli(*command, stdin=line).stdout == 'a "I believe it"\0\0beleive -> believe\0'
    assert not path.exists()
    with Profile(path) as profile:
        profile.add_words(["beleive"])
    assert cli(*command, stdin=line).stdout == f"{line}nothing to correct\0"
    assert "believe" in cli(*command, "--no-profile", stdin=line).stdout
