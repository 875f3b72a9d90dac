"""How a program ends: whatever the user can cause gives an exit status, never a traceback.

This is imported before Ctrl-C is handled, so it imports little.
"""

import errno
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from predictor import PredictorError
from predictor.apps.terminal import guard_streams

USAGE_ERROR, INTERRUPTED, PIPE_CLOSED = 2, 130, 141
_GRACE_SECONDS = 0.5  # to remove partial files; work in other threads is not waited for


@contextmanager
def program(name: str) -> Iterator[None]:
    """Handle Ctrl-C, unsafe output and errors for the program `name`.

    Wrap all of its `main` in this, including the imports.
    """
    # Nothing here multiplies large matrices, and numpy's idle threads slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Free-threaded Python warns when a kernel turns the GIL on. Emacs takes that for a reply.
    warnings.filterwarnings("ignore", "The global interpreter lock", RuntimeWarning)
    deadline = threading.Timer(_GRACE_SECONDS, os._exit, [INTERRUPTED])

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.unraisablehook = lambda _: None  # a finaliser swallows the exit, and would print it
        deadline.start()
        sys.exit(INTERRUPTED)

    is_heeded = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    try:
        if is_heeded:  # a shell has its background jobs ignore it
            signal.signal(signal.SIGINT, interrupt)
        guard_streams()
        with reporting_errors(name):
            yield
    finally:
        if is_heeded:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        if deadline.ident:  # an import that is interrupted may raise anything
            os._exit(INTERRUPTED)


@contextmanager
def reporting_errors(name: str) -> Iterator[None]:
    """Turn an error into one line and an exit status. A closed pipe exits silently."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (PredictorError, OSError, MemoryError) as error:
        if is_closed_pipe(error):
            _drop_output()
            sys.exit(PIPE_CLOSED)
        with suppress(OSError):
            print(f"{name}: {describe(error)}", file=sys.stderr)
        _drop_output()
        sys.exit(USAGE_ERROR)


def is_closed_pipe(error: Exception) -> bool:
    """Whether an error says that nobody reads what was written.

    Windows says so with EINVAL. It also has EINVAL for a bad file name and for a failed call to
    the system, but then the error carries that name, or the system's own code.
    """
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and error.winerror is None
    return isinstance(error, BrokenPipeError)


def describe(error: Exception) -> str:
    """An error as one line for the user."""
    if sys.platform == "win32" and isinstance(error, PermissionError) and error.winerror is None:
        is_folder = error.filename and os.path.isdir(error.filename)  # it was opened as a file
        error.strerror = os.strerror(errno.EISDIR) if is_folder else error.strerror
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error) or "there is not enough memory"


def _drop_output() -> None:
    """Discard buffered output, which Python would try again to write at exit, and complain."""
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
