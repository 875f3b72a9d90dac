"""Running a command in a process of its own, without starting Python each time.

Most of a short command's time goes on imports and on loading the bundled model. So a server does
those once, and forks for each command. apps/test_program.py starts every command afresh.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from importlib import import_module
from tempfile import TemporaryFile

from predictor import Predictor
from predictor.apps.cli import main
from predictor.apps.cli.commands import COMMANDS

PATIENCE = 300  # seconds


@contextmanager
def runner():
    """run(arguments, data, folder) runs `predictor` there, with that input and our environment."""
    if sys.platform != "linux":  # elsewhere a fork is missing, or is not safe with numpy
        yield _start_afresh
        return
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, __file__], **pipes) as server:

        def run(arguments, data, folder):
            pickle.dump((arguments, data, folder, dict(os.environ)), server.stdin)
            server.stdin.flush()
            return subprocess.CompletedProcess(arguments, *pickle.load(server.stdout))

        try:
            yield run
        finally:
            server.kill()  # a worker that a test has forked may hold the other end of its input


def _start_afresh(arguments, data, folder):
    command = [sys.executable, "-m", "predictor", *arguments]
    return subprocess.run(command, input=data, capture_output=True, cwd=folder, timeout=PATIENCE)


def _warm_up():
    for module in COMMANDS.values():
        import_module(f"predictor.apps.cli.{module}")
    predictor = Predictor.load()
    predictor.correct("I beleive it")
    predictor.complete("I bel")


def _serve():
    """Answer requests. Only a child returns, ready to be the command."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:
        while requests.peek(1):
            arguments, data, folder, environment = pickle.load(requests)
            reader, writer = os.pipe()
            # With no folder named, tempfile would settle on one before the child has its TMPDIR.
            with TemporaryFile(dir=folder) as out, TemporaryFile(dir=folder) as errors:
                if not (child := os.fork()):
                    for number, stream in enumerate((reader, out.fileno(), errors.fileno())):
                        os.dup2(stream, number)
                    os.close(reader)
                    os.close(writer)
                    os.chdir(folder)
                    os.environ.clear()
                    os.environ.update(environment)
                    sys.argv[1:] = arguments
                    signal.alarm(PATIENCE)
                    return
                os.close(reader)
                with suppress(BrokenPipeError), open(writer, "wb") as stream:
                    stream.write(data)
                status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
                out.seek(0)
                errors.seek(0)
                pickle.dump((status, out.read(), errors.read()), replies)
                replies.flush()
    sys.exit()


if __name__ == "__main__":
    _warm_up()
    gc.freeze()  # or each child would copy every object's page as it exits
    _serve()
    main()
