"""Fixtures for all tests. A test that needs data or a program skips without it, except in CI."""

import os

# The other cores have tests of their own, and numpy's threads would spin while they wait for one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from predictor import LanguageModel, Predictor, train
from predictor.threads import cores
from support import languages
from support.commands import runner
from support.needs import evaluation_sets, refuse_skip, require

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Under nohup, or in a background job, the programs that we start would ignore these too.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)  # unlike SIG_IGN, a handler is not inherited


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as a worker is often waiting for a server or a terminal."""
    return cores() + 1


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return refuse_skip((yield))


@pytest.fixture(autouse=True)
def scratch_profile(tmp_path, monkeypatch):
    monkeypatch.setenv("PREDICTOR_PROFILE", str(tmp_path / "default-profile" / "profile.db"))
    monkeypatch.setenv("PREDICTOR_CACHE", f"{tmp_path}-cache")  # outside what a test checks
    monkeypatch.setenv("PREDICTOR_LANGUAGES", str(tmp_path / "languages"))


@pytest.fixture(scope="session", autouse=True)
def shared_languages(tmp_path_factory):
    """Each worker of a parallel run has its folder inside that of the run."""
    own = tmp_path_factory.getbasetemp()
    languages.folder = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    # A server that outlives one test must not see the developer's own languages either.
    os.environ["PREDICTOR_LANGUAGES"] = str(own / "no-languages")


@pytest.fixture(scope="session")
def sets():
    """The folder of evaluation data."""
    return evaluation_sets()


@pytest.fixture(scope="session")
def program():
    """program("nvim") is the path of an outside program."""
    return lambda name: require(shutil.which(name), name)


@pytest.fixture(scope="session")
def english():
    return LanguageModel.load()


@pytest.fixture
def predictor(english):
    return Predictor(english)


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """trained(text, **options) is a model of that text."""
    path = tmp_path_factory.mktemp("corpus") / "corpus.txt"

    def train_on(text, **options):
        path.write_text(text, "utf-8", newline="")
        return train([path], **options)

    return train_on


@pytest.fixture(scope="session")
def run_command():
    with runner() as run:
        yield run


@pytest.fixture
def cli(run_command, tmp_path):
    """cli("correct", stdin=b"...") runs the real command in a scratch folder."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = run_command(list(map(str, arguments)), data, tmp_path)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run
