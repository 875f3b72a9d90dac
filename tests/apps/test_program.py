"""How every command ends on Ctrl-C or a closed pipe, and what it lets through to a terminal."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from predictor.apps.cli.commands import COMMANDS
from predictor.apps.terminal import printable

pty = pytest.importorskip("pty")

CONTROLS = "\x1b]0;x\x07\x1b[2J\x9b"
NAME = f"a{CONTROLS}\r.txt"
TEXT = f"I beleive the cat{CONTROLS} sat.\nThe cat{CONTROLS} ran\b off.\n" * 3
MODEL = ["-m", "odd.model"]
RUNS = {
    "complete": ["The ", *MODEL],
    "correct": ["--explain", f"I beleive {CONTROLS}\udc9b it"],
    "suggest": ["sta", *MODEL],
    "train": [NAME, "-o", f"{NAME}.model"],
    "count": [NAME, "-o", f"{NAME}/absent"],
    "convert": ["odd.model", f"{NAME}.arpa"],
    "score": [NAME, "--tokens", *MODEL],
    "info": ["odd.model"],
    "eval": [NAME, *MODEL],
    "check": [NAME, "--diff"],
    "lsp": ["-m", NAME],
    "serve": ["--allow-origin", NAME],
    "enrich": [NAME, "--cache", "9", "-o", f"{NAME}.rich", *MODEL],
    "generate": ["--seed", "1", *MODEL],
    "compare": [NAME, "--orders", "1", "--smoothing", "katz"],
    "stats": [NAME],
    "collocations": [NAME, "--tokenizer", "whitespace"],
    "closest": [NAME, NAME, f"./{NAME}"],
    "split": [NAME, "--train", "a", "--test", "b"],
    "shell": ["bash"],
    "type": [NAME],
    "edit": [f"{NAME}/absent"],
    "profile": ["import", NAME],
    "--help": [],
    "ispell": ["-a", "-d", "odd.model"],
}


@pytest.fixture
def start(tmp_path, trained):
    """start(command) runs it on text, names and a model that are full of control characters."""
    (tmp_path / NAME).write_text(TEXT, "utf-8")
    trained(TEXT, tokenizer="whitespace").save(tmp_path / "odd.model")

    def run(command, *arguments, before="", **streams):
        module, words = ("ispell", []) if command == "ispell" else ("cli", [command])
        code = f"{before}\nfrom predictor.apps.{module} import main\nmain()"
        with open(tmp_path / NAME) as text:
            return subprocess.Popen(
                [sys.executable, "-c", code, *words, *(arguments or RUNS[command])],
                cwd=tmp_path,
                **{"stdin": text, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
            )

    return run


def ending(process):
    with process:
        try:
            message = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    return process.returncode, message


def test_every_command_is_tried():
    assert set(COMMANDS) <= set(RUNS)


@pytest.mark.parametrize("command", RUNS)
def test_no_control_character_reaches_a_terminal(start, command):
    screen, terminal = pty.openpty()
    with start(command, stdout=terminal, stderr=terminal), open(screen, "rb", 0) as reader:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error
            while more := reader.read(4096):
                shown += more
    text = re.sub(r"\rreading[^\r]*|\r +\r", "", shown.decode())  # the progress bar
    assert text.strip()
    assert "Traceback" not in text
    assert text == printable(text)


@pytest.mark.parametrize("command", RUNS)
def test_a_closed_pipe_ends_it(start, command):
    reader, writer = os.pipe()
    os.close(reader)
    status, _ = ending(start(command, stdout=writer, stderr=writer))
    os.close(writer)
    assert status == (2 if command in ("count", "lsp", "serve", "edit") else 141)  # their errors


@pytest.mark.parametrize("command", ["correct", "score", "--help", "ispell"])
def test_a_closed_pipe_is_not_complained_of(start, command):
    reader, writer = os.pipe()
    os.close(reader)
    assert ending(start(command, stdout=writer)) == (141, b"")
    os.close(writer)


def test_the_language_server_ends_when_its_editor_is_gone(start, tmp_path):
    body = '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
    (tmp_path / NAME).write_text(f"Content-Length: {len(body)}\r\n\r\n{body}")
    reader, writer = os.pipe()
    os.close(reader)
    assert ending(start("lsp", "--no-profile", stdout=writer)) == (141, b"")
    os.close(writer)


@pytest.mark.parametrize(
    ("command", "module"), [("info", "click"), ("info", "numpy"), ("ispell", "numpy")]
)
def test_ctrl_c_during_an_import(start, command, module):
    """A compiled module turns whatever interrupts it into an ImportError."""
    before = f"""if True:
        import signal, sys
        def on_import(event, arguments):
            if event == "import" and arguments[0] == {module!r}:
                try:
                    signal.raise_signal(signal.SIGINT)
                except BaseException as error:
                    raise ImportError from error
        sys.addaudithook(on_import)
    """
    assert ending(start(command, before=before)) == (130, b"")


@pytest.mark.parametrize("command", ["train", "convert", "enrich", "split"])
def test_ctrl_c_while_writing_leaves_no_file(start, tmp_path, command):
    before = "import os, signal; os.fsync = lambda _: signal.raise_signal(signal.SIGINT)"
    assert ending(start(command, before=before)) == (130, b"")
    assert sorted(os.listdir(tmp_path)) == [NAME, "odd.model"]


def test_ctrl_c_does_not_wait_for_threads(start):
    before = """if True:
        import os, signal, time, predictor.checker.first_pass as files
        files.find_prose = lambda *_: (os.kill(os.getpid(), signal.SIGINT), time.sleep(600))
    """
    assert ending(start("check", before=before)) == (130, b"")


def test_json_holds_no_control_characters(cli):
    line = cli("correct", "--json", CONTROLS).stdout
    assert (line.isascii(), json.loads(line)["text"]) == (True, CONTROLS)


@pytest.mark.parametrize(
    ("arguments", "module", "extra"),
    [
        (["lsp", "--no-profile"], "pygls", "lsp"),
        (["serve", "--port", "0"], "uvicorn", "serve"),
        (["compare", NAME, "--plot", "a.png"], "matplotlib", "plot"),
        (["count", NAME, "-o", "a", "--scheduler", "unused"], "distributed", "cluster"),
    ],
)
def test_a_missing_extra_names_its_command(start, arguments, module, extra):
    status, message = ending(
        start(*arguments, before=f"import sys; sys.modules[{module!r}] = None")
    )
    assert (status, message.count(b"\n")) == (2, 1)
    assert (
        f'needs {module}; in a clone of predictor, run: pip install ".[{extra}]"'
        in message.decode()
    )
