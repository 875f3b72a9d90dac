"""`predictor` and `predictor edit`, driven through a real terminal."""

import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from predictor import Predictor, default_profile_path
from support.languages import install
from support.needs import ROOT

pytest.importorskip("termios")

from support.terminal_driver import (
    BACKSPACE,
    DOWN,
    END,
    ENTER,
    ESCAPE,
    F1,
    F2,
    F3,
    F4,
    F5,
    F8,
    HOME,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    RIGHT,
    SHIFT_TAB,
    TAB,
    UP,
    Terminal,
    alt,
    bracketed,
    ctrl,
)

PREDICTOR = [sys.executable, "-m", "predictor"]


@pytest.fixture
def launch(tmp_path):
    terminals = []

    def run(command, ready="F1 help", env=None, **options):
        env = {"TMPDIR": str(tmp_path), "XDG_STATE_HOME": str(tmp_path / "state")} | (env or {})
        terminals.append(Terminal(list(map(str, command)), cwd=tmp_path, env=env, **options))
        terminals[-1].shows(ready)
        return terminals[-1]

    yield run
    for terminal in terminals:
        terminal.close()


@pytest.fixture
def repl(launch, tmp_path):
    """repl(*arguments) is `predictor ARGUMENTS > out.txt`."""

    def run(*arguments, **options):
        with open(tmp_path / "out.txt", "wb") as out:
            return launch([*PREDICTOR, *arguments], stdout=out, **options)

    return run


@pytest.fixture
def written(tmp_path):
    """written(terminal) leaves the prompt, and gives what went to standard output."""

    def finish(terminal):
        terminal.press(ctrl("d"))
        assert terminal.exit_status() == 0
        return (tmp_path / "out.txt").read_bytes().decode()

    return finish


@pytest.fixture
def file(tmp_path):
    return tmp_path / "note.txt"


@pytest.fixture
def editor(launch, file):
    def run(content, *arguments, **options):
        if content is not None:
            file.write_bytes(content)
        return launch([*PREDICTOR, "edit", file, *arguments], **options)

    return run


def test_a_long_entry_breaks_between_words(repl, written):
    terminal = repl(columns=40, ready="Tab")
    entry = "I believe that the committee will consider the remaining applications tomorrow"
    rows = ["> I believe that the committee will", "  consider the remaining applications"]
    terminal.type(entry)
    terminal.has_typed("  tomorrow")
    assert terminal.lines[:2] == rows
    terminal.press(ENTER)
    terminal.wait_until(lambda: terminal.lines[3].startswith(">"))
    assert terminal.lines[:3] == [*rows, "  tomorrow"]
    assert written(terminal) == f"{entry}\n"


def test_an_installed_language(repl, written):
    install("fr")
    terminal = repl("--model", "fr")
    terminal.type("tres bien, jusq")
    terminal.shows("jusqu'")
    terminal.press(TAB)
    terminal.type("ici")
    terminal.press(ENTER)
    assert written(terminal) == "très bien, jusqu'ici\n"


def history():
    with Predictor.load(profile=default_profile_path()) as predictor:
        return predictor.profile.history()


def rescued(folder):
    return [copy.read_text("utf-8") for copy in folder.rglob("unsaved.txt")]


# Completion


def test_ghost_text_and_menu_follow_every_key(launch):
    terminal = launch(PREDICTOR)
    terminal.type("thank you very m")
    terminal.has_typed("> thank you very m")
    terminal.shows("> thank you very much")
    terminal.wait_until(lambda: re.fullmatch(r" +1 much +\d+%", terminal.lines[1]))
    terminal.type("x")
    terminal.hides("very much")
    terminal.press(BACKSPACE)
    terminal.shows("> thank you very much")
    terminal.shows("1 much")
    terminal.press(TAB, ENTER, ctrl("d"))
    assert terminal.exit_status() == 0
    assert [line for line in terminal.lines if line] == ["> thank you very much"]


def test_tab_takes_a_word_and_fits_it_to_what_follows(repl, written):
    terminal = repl()
    terminal.type("thank you very m\t")
    terminal.shows("saved 3 keys (15%)")
    terminal.type(", reply as soon as p")
    terminal.shows("as soon as possible")
    terminal.press(TAB)
    terminal.type(" for more infromat")
    terminal.shows("infromat → information")
    terminal.press(TAB, ".")
    assert written(terminal) == (
        "thank you very much, reply as soon as possible for more information.\n"
    )


def test_right_takes_the_whole_phrase(repl, written, trained, tmp_path):
    trained("we ship parcels every Monday\n" * 50).save(tmp_path / "shop.model")
    terminal = repl("--model", "shop.model")
    terminal.type("we s")
    terminal.shows("> we ship parcels every Monday")
    terminal.press(RIGHT)
    assert written(terminal) == "we ship parcels every Monday\n"


@pytest.mark.parametrize(
    "keys", [[alt("2")], [DOWN, DOWN, ENTER], [SHIFT_TAB, SHIFT_TAB, SHIFT_TAB, UP, TAB]]
)
def test_picking_from_the_menu(repl, written, predictor, keys):
    second = predictor.complete("I want to s")[1].text
    terminal = repl()
    terminal.type("I want to s")
    terminal.shows(f"2 {second} ")
    terminal.press(*keys)
    assert written(terminal) == f"I want to {second}\n"


def test_completing_in_the_middle_keeps_the_next_word(repl, written):
    terminal = repl()
    terminal.press("thank you very indeed", alt("b"), "m", TAB, END)
    assert written(terminal) == "thank you very much indeed\n"


def test_moving_about_inserts_nothing(repl, written):
    terminal = repl()
    terminal.press("as soon ", LEFT, RIGHT, RIGHT, END)
    assert written(terminal) == "as soon \n"


# Correction


def test_sure_typos_and_a_lone_i_are_corrected(repl, written):
    terminal = repl()
    terminal.type("So i think i'm sure you beleive ")
    terminal.shows("beleive → believe")
    terminal.type("it")
    assert written(terminal) == "So I think I'm sure you believe it\n"


def test_enter_corrects_the_last_word_and_shows_it(repl, written):
    terminal = repl()
    terminal.type("I beleive it is in the documentaiton\r")
    terminal.shows("  documentaiton → documentation")
    row = terminal.screen.buffer[0]
    green = "".join(row[x].data for x in range(80) if row[x].fg == "green")
    assert green == "believedocumentation"
    assert written(terminal) == "I believe it is in the documentation\n"


def test_backspace_undoes_a_correction_for_good(repl, written):
    terminal = repl()
    terminal.type("I beleive ")
    terminal.has_typed("I believe ")
    terminal.press(BACKSPACE)
    terminal.has_typed("I beleive ")
    terminal.type("I beleive it")
    assert written(terminal) == "I beleive I beleive it\n"
    terminal = repl()
    terminal.type("I beleive it")
    assert written(terminal) == "I beleive it\n"


def test_doubts_are_underlined_and_one_key_fixes_them(repl, written):
    terminal = repl("--no-autocorrect")
    terminal.type("I beleive it is abuot the infor")
    terminal.has_typed("infor")
    terminal.underlines("beleive", "abuot")
    terminal.shows("abuot → about?")
    terminal.press(ctrl("t"))
    terminal.underlines("beleive")
    terminal.press(ctrl("t"), ctrl("t"))
    terminal.underlines()
    terminal.type("mation")
    assert written(terminal) == "I believe it is about the information\n"


def test_alternatives_and_adding_a_word(repl, written):
    terminal = repl()
    terminal.press("I told Zorblat abuot it.")
    terminal.underlines("Zorblat", "abuot")
    terminal.press(ctrl("g"))
    terminal.shows("1 about")
    terminal.press(ESCAPE)
    terminal.hides("Esc close")
    terminal.press(ctrl("g"), ctrl("g"))
    terminal.wait_until(lambda: terminal.marked("reverse") == ["Zorblat"])
    terminal.press("+")
    terminal.underlines("abuot")
    terminal.press(ctrl("g"), "1")
    assert written(terminal) == "I told Zorblat about it.\n"
    terminal = repl()
    terminal.type("Zorb")
    terminal.shows("1 Zorblat")


def test_f3_turns_autocorrection_off(repl, written):
    terminal = repl()
    terminal.press(F3)
    terminal.shows("no autocorrect")
    terminal.type("i beleive it")
    assert written(terminal) == "i beleive it\n"


# Pastes


@pytest.mark.parametrize("wrap", [bracketed, str])
def test_a_paste_is_never_altered(repl, written, wrap):
    text = "i beleive\tthank you very m\t , é 日本\n\n  abuot \nI beleive"
    terminal = repl()
    terminal.press(wrap(text.replace("\n", "\r")))
    terminal.type(" it")
    assert written(terminal) == f"{text} it\n"


@pytest.mark.parametrize("wrap", [bracketed, str])
def test_a_long_paste_loses_nothing(repl, written, wrap):
    text = "".join(f"i beleive line {n} is abuot right\n" for n in range(3000)) + "The end."
    terminal = repl()
    terminal.send(wrap(text))
    terminal.has_typed("The end.")
    assert written(terminal) == f"{text}\n"


def test_a_burst_keeps_its_last_blank_line(repl, written):
    terminal = repl()
    terminal.press("one\r\r")
    assert written(terminal) == "one\n\n"


def test_control_characters_are_shown_and_not_obeyed(repl, written):
    text = "a \x1b]0;title\x07 b \x9b2J"
    terminal = repl()
    terminal.press(bracketed(text))
    terminal.shows(r"a \x1b]0;title\x07 b \x9b2J")
    assert written(terminal) == f"{text}\n"
    assert b"\x1b]" not in terminal.received
    assert "\x9b".encode() not in terminal.received


# Entries, history and privacy


def test_several_entries_and_several_lines(repl, written):
    terminal = repl()
    terminal.type("one\r\rtwo")
    terminal.press(alt(ENTER))
    terminal.type("three\rdropped")
    terminal.press(ctrl("c"))
    terminal.type("four")
    assert written(terminal) == "one\n\ntwo\nthree\nfour\n"


def test_multiline_makes_enter_a_line_break(repl, written):
    terminal = repl("--once", "--multiline")
    terminal.type("I beleive\r\rit\r")
    assert written(terminal) == "I believe\n\nit\n"


def test_once_in_a_command_substitution(launch):
    command = f'echo "got <$({shlex.join(PREDICTOR)} --once 2>/dev/null)>"'
    terminal = launch(["sh", "-c", command])
    terminal.type("Fix the parser\r")
    terminal.shows("got <Fix the parser>")


def test_ctrl_c_leaves_with_nothing_written(repl, tmp_path):
    terminal = repl("--once")
    terminal.type("never mind" + ctrl("c"))
    assert terminal.exit_status() == 130
    assert (tmp_path / "out.txt").read_text() == ""


def test_history_lasts_for_one_run_by_default(repl, written):
    terminal = repl()
    terminal.type("first thing\r")
    terminal.press(UP, ENTER)
    assert written(terminal) == "first thing\nfirst thing\n"
    assert history() == []


def test_kept_history_outlives_the_process_and_can_be_searched(repl, written):
    terminal = repl("--keep-history")
    terminal.type("first thing\rmy password is hunter2\rsecond thing\r")
    written(terminal)
    terminal = repl()
    terminal.press(UP)
    terminal.has_typed("> second thing")
    terminal.press(UP)
    terminal.has_typed("> first thing")
    terminal.press(DOWN, DOWN, ctrl("r"), *"firs")
    terminal.shows("> first thing")
    terminal.press(ENTER, END)
    assert written(terminal) == "first thing\n"
    assert history() == ["second thing", "first thing"]


def test_private_mode_keeps_nothing(repl, written):
    terminal = repl("--private")
    terminal.shows("private")
    terminal.type(f"I beleive {BACKSPACE}this\r")
    assert written(terminal) == "I beleive this\n"
    assert not Path(default_profile_path()).exists()


def test_an_entry_that_was_private_at_any_time_is_not_kept(repl, written):
    terminal = repl("--keep-history")
    terminal.press(F2, *"in hiding", F2, ENTER, *"in view", ENTER)
    assert written(terminal) == "in hiding\nin view\n"
    assert history() == ["in view"]


def test_the_editor_starts_without_a_damaged_profile_and_says_so(editor):
    default_profile_path().parent.mkdir()
    default_profile_path().write_bytes(b"x" * 5000)
    terminal = editor(b"Some text\n")
    terminal.shows("Some text")
    assert b"going on without a profile" in terminal.received


def test_a_profile_that_breaks_midway_costs_no_text(repl, written):
    terminal = repl()
    terminal.type("one\rt")
    terminal.has_typed("> t")
    for part in Path(default_profile_path()).parent.iterdir():
        with part.open("r+b") as stream:
            stream.write(b"x" * part.stat().st_size)
    terminal.type("wo words\rthree")
    assert written(terminal) == "one\ntwo words\nthree\n"
    assert b"Traceback" not in terminal.received


# Keys and screens


def test_emacs_keys(repl, written):
    terminal = repl()
    terminal.press(*"one two three", ctrl("w"), ctrl("a"), ctrl("y"), " ", ctrl("k"), ctrl("_"))
    terminal.press(ctrl("e"), BACKSPACE)
    assert written(terminal) == "three one two\n"


@pytest.mark.parametrize(("arguments", "keys"), [(["--vi"], []), ([], [F4])])
def test_vi_keys(repl, written, arguments, keys):
    terminal = repl(*arguments)
    terminal.press(*keys, *"oh thank you very m", TAB, ESCAPE)
    terminal.shows("NORMAL")
    terminal.press("0dw$x", ENTER)
    assert written(terminal) == "thank you very much\n"


def test_keys_typed_during_start_up_are_kept(repl, written):
    terminal = repl(ready="")
    terminal.send("early words")
    terminal.shows("F1 help")
    terminal.wait_until(lambda: terminal.before_cursor == "> early words")
    assert written(terminal) == "early words\n"


def test_help(repl):
    terminal = repl()
    terminal.press(F1)
    terminal.shows("take the whole phrase")
    terminal.press(F1)
    terminal.hides("take the whole phrase")


def test_no_color(repl):
    terminal = repl(env={"NO_COLOR": "1"})
    terminal.press("I beleive that as soon as p")
    terminal.underlines("beleive")
    terminal.wait_until(lambda: terminal.marked("italics")[:1] == ["ossible"])
    codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", terminal.received)).split(b";")
    assert {int(code or 0) for code in codes} <= set(range(10))


def test_a_narrow_terminal_wraps_between_words(repl, written):
    terminal = repl(rows=6, columns=20, ready="Tab")
    terminal.type("we all want to thank you very m")
    terminal.has_typed("  thank you very m")
    assert terminal.lines[0] == "> we all want to"
    terminal.shows("1 much")
    terminal.resize(24, 60)
    terminal.shows("> we all want to thank you very much")
    terminal.resize(2, 4)
    terminal.press(TAB)
    assert written(terminal) == "we all want to thank you very much\n"


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM])
def test_an_unfinished_entry_outlives_a_signal(repl, tmp_path, ending):
    terminal = repl("--multiline")
    terminal.type("half a thought")
    terminal.has_typed("half a thought")
    terminal.process.send_signal(ending)
    assert (terminal.exit_status(), (tmp_path / "out.txt").read_text()) == (1, "half a thought\n")


def test_an_entry_that_cannot_be_written_stays_on_the_screen(launch):
    reader, writer = os.pipe()
    terminal = launch(PREDICTOR, stdout=writer)
    os.close(reader)
    os.close(writer)
    terminal.type("a whole thought\r")
    assert terminal.exit_status() != 0
    terminal.shows("> a whole thought")


def test_a_key_redraws_only_what_changes(repl):
    terminal = repl()
    terminal.type("Somebody ")
    terminal.has_typed("Somebody ")
    terminal.received = b""
    terminal.type("wrote this")
    terminal.has_typed("wrote this")
    assert not re.search(rb"Somebody|\x1b\[2?J", terminal.received)


@pytest.mark.parametrize("arguments", [[], ["--once"], ["edit", "note.txt"]])
def test_without_a_terminal(tmp_path, arguments):
    done = subprocess.run(
        [*PREDICTOR, *arguments],
        input="text",
        capture_output=True,
        text=True,
        cwd=tmp_path,
        start_new_session=True,
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(r"predictor: typing needs a terminal.*\n", done.stderr)


def test_the_example(launch):
    example = ROOT / "examples" / "prompt.py"
    terminal = launch([sys.executable, example], ready="Message:")
    terminal.type("I beleive it as soon as p")
    terminal.underlines("beleive")
    terminal.shows("as soon as possible")
    terminal.press(RIGHT, ENTER)
    terminal.shows("You wrote: I beleive it as soon as possible")


# The editor


def test_edit_keeps_the_form_of_the_file(editor, file, tmp_path):
    target = tmp_path / "target.txt"
    target.write_bytes("Café beleive\r\nsecond\r\n".encode("cp1252"))
    target.chmod(0o640)
    file.symlink_to(target)
    terminal = editor(None)
    terminal.press(DOWN, END, ENTER, *"I beleive it’s so", ctrl("q"))
    assert terminal.exit_status() == 0
    assert target.read_bytes() == "Café beleive\r\nsecond\r\nI believe it’s so\r\n".encode("cp1252")
    assert file.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o640


def test_edit_makes_a_new_file_and_tab_indents(editor, file):
    terminal = editor(None)
    terminal.press(*"one\r\ttwo", ctrl("s"))
    terminal.shows("Saved")
    terminal.press(ctrl("c"))
    assert terminal.exit_status() == 0
    assert file.read_text() == "one\n\ttwo"


def test_abandoning_asks_first_and_exits_with_1(editor, file):
    terminal = editor(b"old\n")
    terminal.press("x", ctrl("c"))
    terminal.shows("Ctrl-C again")
    terminal.press(ctrl("c"))
    assert terminal.exit_status() == 1
    assert file.read_text() == "old\n"


@pytest.mark.parametrize(
    ("command", "status", "text"),
    [(":wq\r", 0, "two\n"), ("ZZ", 0, "two\n"), (":q\r:q!\r", 1, "one\ntwo\n")],
)
def test_vi_commands(editor, file, command, status, text):
    terminal = editor(b"one\ntwo\n", "--vi")
    terminal.press("dd" + command)
    assert (terminal.exit_status(), file.read_text()) == (status, text)


def test_vi_moves_by_the_rows_in_view(editor, file):
    lines = [f"line {n}" for n in range(100)]
    terminal = editor("\n".join(lines).encode(), "--vi")
    terminal.press("G")
    terminal.shows("line 99")
    terminal.press("dH", "Hdd", "ZZ")
    assert terminal.exit_status() == 0
    assert file.read_text().split("\n") == lines[:78] + lines[79:]


def test_a_failed_save_loses_nothing(editor, file, tmp_path):
    terminal = editor("café\n".encode("cp1252"))
    terminal.press("日", ctrl("q"))
    terminal.shows("cannot be written in cp1252")
    terminal.press(ctrl("c"), ctrl("c"))
    assert terminal.exit_status() == 1
    assert b"your text is in" in terminal.received
    assert file.read_bytes() == "café\n".encode("cp1252")
    assert rescued(tmp_path) == ["日café\n"]


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM])
def test_unsaved_text_outlives_a_signal(editor, file, tmp_path, ending):
    terminal = editor(b"old\n")
    terminal.type("new ")
    terminal.has_typed("new ")
    terminal.process.send_signal(ending)
    assert (terminal.exit_status(), file.read_text()) == (1, "old\n")
    assert rescued(tmp_path) == ["new old\n"]


@pytest.mark.parametrize("death", [signal.SIGKILL, signal.SIGSEGV])
def test_unsaved_text_is_offered_back_after_sudden_death(editor, file, tmp_path, death):
    terminal = editor(b"old\n")
    terminal.type("new ")
    terminal.wait_until(lambda: rescued(tmp_path) == ["new old\n"])
    terminal.process.send_signal(death)
    assert terminal.exit_status() == -death
    terminal = editor(None)
    terminal.shows("was rescued")
    terminal.press(F5, ctrl("q"))
    assert (terminal.exit_status(), file.read_text(), rescued(tmp_path)) == (0, "new old\n", [])


def test_rescued_text_does_not_undo_a_later_change_unasked(editor, file, tmp_path):
    terminal = editor(b"old\n")
    terminal.type("new ")
    terminal.wait_until(lambda: rescued(tmp_path) == ["new old\n"])
    for _ in range(2):  # the copy of a restored text is as old as the first
        terminal.process.kill()
        terminal.exit_status()
        terminal = editor(b"old\ntheirs\n")
        terminal.shows("is behind the file  F5 restore it  F8 delete it")
        terminal.press(F5, ctrl("q"))
        terminal.shows("changes that the rescued text lacks")
        assert file.read_text() == "old\ntheirs\n"
    terminal.press(ctrl("q"))
    assert (terminal.exit_status(), file.read_text()) == (0, "new old\n")


def test_rescued_text_stays_until_it_is_deleted(editor, file, tmp_path):
    terminal = editor(b"old\n")
    terminal.type("new ")
    terminal.has_typed("new ")
    terminal.process.terminate()
    terminal.exit_status()
    for keys, left in (([], ["new old\n"]), ([F8], [])):
        terminal = editor(None)
        terminal.shows("was rescued")
        terminal.press(*keys, ctrl("q"))
        assert (terminal.exit_status(), file.read_text(), rescued(tmp_path)) == (0, "old\n", left)


def test_another_programs_change_is_not_overwritten_unasked(editor, file):
    terminal = editor(b"old\n")
    file.write_text("theirs\n")
    terminal.press(*"my ", ctrl("q"))
    terminal.shows("Another program")
    assert file.read_text() == "theirs\n"
    terminal.press(ctrl("q"))
    assert (terminal.exit_status(), file.read_text()) == (0, "my old\n")


def test_moving_and_searching_in_a_large_file(editor, file):
    lines = [f"This is line {n} of a long text." for n in range(30_000)]
    terminal = editor("\n".join(lines).encode())
    terminal.press(PAGE_DOWN, PAGE_DOWN, PAGE_UP, "A")
    terminal.shows("AThis is line 22 ")
    terminal.press(alt(">"), *" The end.", ctrl("r"), *"line 12345 ")
    terminal.shows(lines[12345])
    terminal.press(ENTER, HOME, "B", alt("<"), alt("s"), *"line 7 ", ENTER, "C", ctrl("q"))
    assert terminal.exit_status() == 0
    lines[22], lines[12345] = "A" + lines[22], "B" + lines[12345]
    lines[7] = lines[7].replace("line", "Cline")
    assert file.read_text() == "\n".join(lines) + " The end."


def test_as_the_editor_of_git(launch, program, tmp_path):
    git = [program("git"), "-c", "user.name=A", "-c", "user.email=a@example.org"]
    env = {"GIT_EDITOR": f"{shlex.join(PREDICTOR)} edit", "GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run([*git, "init", "-q"], cwd=tmp_path, check=True)
    terminal = launch([*git, "commit", "--allow-empty"], env=env, ready="save and quit")
    terminal.press(*"Say what it is abuot now", ctrl("q"))
    assert terminal.exit_status() == 0
    log = subprocess.check_output([*git, "log", "--format=%s"], cwd=tmp_path, text=True)
    assert log == "Say what it is about now\n"


@pytest.mark.parametrize("verbose", [[], ["-v"]])
def test_a_commit_message_knows_its_diff_and_its_limits(launch, program, tmp_path, verbose):
    git = [program("git"), "-c", "user.name=A", "-c", "user.email=a@example.org"]
    env = {"GIT_EDITOR": f"{shlex.join(PREDICTOR)} edit", "GIT_CONFIG_GLOBAL": os.devnull}
    (tmp_path / "net.py").write_text("def fetch_with_backoff(zorblat):  # we beleive it\n")
    subprocess.run([*git, "init", "-q"], cwd=tmp_path, check=True)
    subprocess.run([*git, "add", "net.py"], cwd=tmp_path, check=True)
    terminal = launch([*git, "commit", *verbose], env=env, ready="save and quit")
    terminal.type("Give the zorblat to fetch_w\twhen it is too late")
    terminal.shows("58/50")
    terminal.wait_until(lambda: terminal.marked("reverse") == ["too", "late"])
    terminal.underlines()
    body = "The server gives up after the first try, which is too soon, as we saw in\nissue #12."
    terminal.type("\r\r" + body.replace("\n", " "))
    terminal.press(ctrl("q"))
    assert terminal.exit_status() == 0
    log = subprocess.check_output([*git, "log", "--format=%B"], cwd=tmp_path, text=True)
    assert log == f"Give the zorblat to fetch_with_backoff when it is too late\n\n{body}\n\n"
