"""A program on a real pseudo-terminal, with the screen that a person would see."""

import contextlib
import fcntl
import os
import select
import struct
import subprocess
import termios
import time

import pyte

PATIENCE = 120  # seconds; only a test that fails waits this long

TAB, ENTER, BACKSPACE, ESCAPE, SHIFT_TAB = "\t", "\r", "\x7f", "\x1b", "\x1b[Z"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
HOME, END, PAGE_UP, PAGE_DOWN = "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~"
F1, F2, F3, F4 = "\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS"
F5, F8 = "\x1b[15~", "\x1b[19~"


def ctrl(key):
    return chr(ord(key.upper()) & 0x1F)


def alt(key):
    return ESCAPE + key


def bracketed(text):
    return f"\x1b[200~{text}\x1b[201~"


class Terminal:
    def __init__(self, command, *, rows=24, columns=80, env=None, **popen):
        self.screen = pyte.Screen(columns, rows)
        self.received = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, self._slave = os.openpty()
        os.set_blocking(self._master, False)
        self.resize(rows, columns)
        settings = ("NO_COLOR", "PROMPT_TOOLKIT_", "PREDICTOR_VI", "PREDICTOR_AUTOCORRECT")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(settings)}
        self.process = subprocess.Popen(
            command,
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(self._slave, termios.TIOCSCTTY, 0),
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._slave) | popen,
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, text):
        """Send text in one burst, as fast as the terminal takes it."""
        data = text.encode()
        while data:
            self.wait_until(lambda: select.select([], [self._master], [], 0)[1])
            with contextlib.suppress(BlockingIOError):
                data = data[os.write(self._master, data) :]

    def press(self, *keys):
        """Send each key when the program has read the last, so that none look like a paste."""
        for key in keys:
            self.send(key)
            self.wait_until(
                lambda: self._has_ended() or not select.select([self._slave], [], [], 0)[0]
            )

    def type(self, text):
        self.press(*text)

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def before_cursor(self):
        row, cursor = self.screen.buffer[self.screen.cursor.y], self.screen.cursor
        return "".join(row[x].data for x in range(cursor.x))

    def marked(self, attribute):
        """The words that are drawn with an attribute, such as "underscore" or "reverse"."""
        cells = (
            self.screen.buffer[y][x]
            for y in range(self.screen.lines)
            for x in range(self.screen.columns)
        )
        return "".join(cell.data if getattr(cell, attribute) else " " for cell in cells).split()

    def shows(self, text):
        self.wait_until(lambda: any(text in line for line in self.lines), f"{text!r}")

    def hides(self, text):
        self.wait_until(lambda: all(text not in line for line in self.lines), f"no {text!r}")

    def has_typed(self, text):
        self.wait_until(lambda: self.before_cursor.endswith(text), f"the cursor after {text!r}")

    def underlines(self, *words):
        self.wait_until(lambda: self.marked("underscore") == list(words), f"{words} underlined")

    def exit_status(self):
        self.wait_until(self._has_ended, "the program to end")
        self._read(0)
        return self.process.returncode

    def wait_until(self, condition, what="a change"):
        deadline = time.monotonic() + PATIENCE
        while True:
            ended = self._has_ended()
            self._read(0.001)
            if condition():
                return
            if ended or time.monotonic() > deadline:
                raise AssertionError("\n".join([f"waited for {what}; the screen:", *self.lines]))

    def _has_ended(self):
        return self.process.poll() is not None

    def _read(self, timeout):
        while select.select([self._master], [], [], timeout)[0]:
            try:
                data = os.read(self._master, 1 << 16)
            except OSError:  # some systems hang up the terminal when its program ends
                return
            if not data:
                return
            self.received += data
            self._stream.feed(data)
            timeout = 0
