"""What differs between systems and builds of Python. Each release wheel must pass these."""

import os
import subprocess
import sys

import psutil
import pytest

from predictor.apps.repl import rescue
from predictor.files.sizes import machine_memory

ISPELL = [sys.executable, "-c", "from predictor.apps.ispell import main; main()", "-a"]


@pytest.mark.parametrize("repeats", [1, 5000], ids=["buffered", "long"])
@pytest.mark.parametrize("command", [[sys.executable, "-m", "predictor", "correct"], ISPELL])
def test_a_closed_pipe_ends_a_program_silently(command, repeats, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    text = b"I think so.\n" * repeats
    done = subprocess.run(command, input=text, stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_the_size_of_memory():
    assert machine_memory() == pytest.approx(psutil.virtual_memory().total, rel=0.01)


def test_a_bad_file_name_is_not_taken_for_a_closed_pipe(cli):
    """Windows reports both with EINVAL."""
    done = cli("score", 'a"b?.txt')
    assert (done.returncode, 'a"b?.txt' in done.stderr) == (2, True)


def test_emacs_is_sent_no_warning_about_the_gil(tmp_path):
    """Free-threaded Python gives this warning itself, at the first kernel. Others are made to."""
    code = """if True:
        import sys, warnings
        def on_import(event, arguments):
            if event == "import" and arguments[0] == "numpy":
                warnings.warn("The global interpreter lock (GIL) has been enabled", RuntimeWarning)
        sys.addaudithook(on_import)
    """
    command = [sys.executable, "-c", f"{code}\n{ISPELL[2]}", "-a"]
    done = subprocess.run(command, input=b"beleive\n", capture_output=True, cwd=tmp_path)
    assert (b"believe" in done.stdout, done.stderr) == (True, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_on_macos_keys_are_not_read_from_dev_tty(tmp_path):
    """A new session has no /dev/tty, so only the terminal's own name can serve."""
    code = """if True:
        import os, sys, types
        from prompt_toolkit.application import get_app_session
        from predictor.apps.repl import tty
        tty.sys = types.SimpleNamespace(**vars(sys) | {"platform": "darwin"})
        with tty.terminal(borrow=True):
            print(os.ttyname(get_app_session().input.fileno()))
    """
    screen, terminal = os.openpty()
    name = os.ttyname(terminal)
    shown = subprocess.check_output(
        [sys.executable, "-c", code],
        stdin=subprocess.DEVNULL,
        stderr=terminal,
        start_new_session=True,
        cwd=tmp_path,
        env=os.environ | {"TERM": "xterm"},
        text=True,
    )
    os.close(terminal)
    os.close(screen)
    assert shown.strip() == name


def test_only_a_dead_editor_s_text_is_rescued(tmp_path, monkeypatch):
    monkeypatch.setattr(rescue, "_places", lambda _: [tmp_path / "rescue"])
    file = tmp_path / "note.txt"
    living, dead = rescue.RescueCopy(file, ""), rescue.RescueCopy(file, "")
    living.update("still being typed")
    living.flush()
    dead.close("left behind")
    (found,) = rescue.rescued_texts(file, "")
    assert found.text == "left behind"
    found.discard()
    living.close(None)
    assert os.listdir(tmp_path / "rescue") == []
