"""What the commands that write models and counts may replace."""

import pytest
from click.testing import CliRunner

from predictor import InputError, LanguageModel, count
from predictor.apps.cli.enrich import enrich
from predictor.apps.cli.train import convert, train
from predictor.apps.cli.train import count as count_command
from predictor.files.model_files import kind_of

TEXT = "The cat sat.\nThe dog sat.\nA bird sang.\n"
WRITERS = {
    "train": (train, ["c", "-o"], "model"),
    "count": (count_command, ["c", "-o"], "counts"),
    "convert": (convert, ["old.model"], "model"),
    "enrich": (enrich, ["c", "-m", "old.model", "--cache", "9", "-o"], "model"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, trained):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "c").mkdir()
    for name in ("c/a.txt", "notes.txt", "notes.arpa"):
        (tmp_path / name).write_text(TEXT)
    trained(TEXT).save("old.model")
    count("c", "old.counts")


def run(name, *more):
    command, arguments, _ = WRITERS[name]
    CliRunner().invoke(command, [*arguments, *more], catch_exceptions=False)


@pytest.mark.parametrize("name", WRITERS)
def test_only_a_file_of_the_same_kind_is_replaced_unless_forced(tmp_path, name):
    kind = WRITERS[name][2]
    for other in ("notes.txt", "old.counts" if kind == "model" else "old.model"):
        before = (tmp_path / other).read_bytes()
        with pytest.raises(InputError, match="--force"):
            run(name, other)
        assert (tmp_path / other).read_bytes() == before
    (tmp_path / "empty").touch()
    run(name, "empty")
    run(name, f"old.{kind}")
    run(name, "notes.txt", "--force")
    assert kind_of("empty") == kind_of("notes.txt") == kind


def test_an_arpa_file_is_known_by_its_content():
    run("train", "new.arpa.gz")
    run("train", "new.arpa.gz", "--order", "2")
    assert LanguageModel.load("new.arpa.gz").order == 2
    with pytest.raises(InputError, match="--force"):
        run("train", "notes.arpa")


@pytest.mark.parametrize("name", WRITERS)
def test_a_read_only_file_is_never_replaced(tmp_path, name):
    (tmp_path / "old.model").chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        run(name, "old.model", "--force")


@pytest.mark.parametrize(("name", "output"), [("train", "c/m.arpa"), ("count", "c/m.counts")])
def test_a_command_does_not_read_its_own_output(name, output):
    run(name, output)
    with pytest.raises(InputError, match="also an input"):
        run(name, output, "--force")


@pytest.mark.parametrize("option", ["--vocabulary", "--pairs", "--held-out", "--counts"])
def test_no_input_is_replaced(option):
    with pytest.raises(InputError, match="also an input"):
        run("train", "notes.txt", "--force", option, "notes.txt")


@pytest.mark.parametrize("option", ["--queries", "--pairs"])
def test_what_arpa_would_lose_is_refused(option):
    with pytest.raises(InputError, match="ARPA file cannot hold"):
        run("train", "new.arpa", option, "notes.txt")


def test_counts_can_be_added_to_in_place():
    run("count", "old.counts", "old.counts")
    run("train", "twice.model", "old.counts")
    assert LanguageModel.load("twice.model").info()["sentences"] == 9
