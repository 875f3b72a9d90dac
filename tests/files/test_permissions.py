"""A file is no more readable than the most private input that it was made from."""

import os
import struct
import sys
from pathlib import Path

import pytest

from predictor import LanguageModel, adapt, enrich, train
from predictor.files.permissions import ACCESS_LIST, PRIVATE, attribute_names
from predictor.files.writing import replacing

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")

TEXT = "I like green tea.\nWe like green tea.\nI like cake.\n" * 4
FILES = {
    "text": TEXT,
    "notes/deep/more": TEXT,
    "log": "green tea\t9\n",
    "words": "green\ntea\n",
    "pairs": "teh\tthe\n",
    "classes": "tea\tdrink\ncake\tfood\n",
    "rules": "tea, chai\n",
}


@pytest.fixture(autouse=True)
def _inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    umask = os.umask(0o022)
    Path("notes/deep").mkdir(parents=True)
    for name, text in FILES.items():
        Path(name).write_text(text)
    train("text").save("base")
    yield
    os.umask(umask)


def mode(path="out"):
    return os.stat(path).st_mode & 0o777


@pytest.mark.parametrize(
    ("command", "private"),
    [
        ("train text notes -o out", "notes/deep/more"),
        ("train notes/deep/more -o out", "notes"),
        ("train text --base base -o out", "base"),
        ("train text --counts log -o out", "log"),
        ("train text --queries log -o out", "log"),
        ("train text --rewrites rules -o out", "rules"),
        ("train text --pairs pairs -o out", "pairs"),
        ("train text --vocabulary words -o out", "words"),
        ("train text --base base --held-out words -o out", "words"),
        ("count text -o out", "text"),
        ("convert base out --quantize", "base"),
        ("enrich text -m base --cache 9 -o out", "base"),
        ("enrich text -m base --classes classes -o out", "classes"),
        ("split text --train other --test out", "text"),
    ],
)
def test_each_input_of_each_command_counts(cli, command, private):
    cli(*command.split())
    assert mode() == 0o644
    os.chmod(private, mode(private) & 0o700)
    cli(*command.split())
    assert mode() == 0o600


@pytest.mark.parametrize("given", [0o644, 0o640, 0o600])
@pytest.mark.parametrize("name", ["out", "out.arpa.gz"])
def test_a_model_remembers_its_inputs_until_it_is_saved(given, name):
    os.chmod("log", given)
    model = train(iter(["text"]), counts=iter(["log"]))
    os.remove("log")
    model = train("text", base=model).shrink(quantize=True)
    (enrich(model, "text", cache=9) if name == "out" else model).save(name)
    assert mode(name) == given


def test_what_has_no_mode_is_private(cli):
    cli("train", "-o", "piped", stdin=TEXT)
    train(sentences=[TEXT]).save("given")
    train("text", pairs=[("teh", "the")]).save("paired")
    adapt(LanguageModel.load("base"), [TEXT]).save("adapted")
    assert {mode(name) for name in ("piped", "given", "paired", "adapted")} == {0o600}


def test_a_closed_folder_counts_only_for_a_file_that_leaves_it():
    os.chmod("notes", 0o700)
    os.symlink("notes/deep/more", "link")
    model = train("link")
    model.save("notes/out")
    model.save("out")
    assert (mode("notes/out"), mode()) == (0o644, 0o600)


def test_a_private_file_stays_so_when_it_is_replaced():
    os.chmod("base", 0o600)
    train("text").save("base")
    assert mode("base") == 0o600


@pytest.mark.parametrize("name", ["base", "new"])
def test_the_draft_is_private_from_the_start(name):
    with replacing(name, PRIVATE) as draft:
        assert mode(draft.fileno()) == 0o600


def test_a_replaced_file_does_not_let_its_owner_or_its_group_in():
    if os.geteuid():
        pytest.skip("only root can give a file away")
    os.chown("base", 4242, 4242)
    os.chmod("text", 0o640)
    train("text").save("base")
    assert (os.stat("base").st_uid, mode("base")) == (0, 0o600)


def test_an_access_list_lets_nobody_in():
    rows = [(1, 6, -1), (2, 4, 4242), (4, 0, -1), (16, 4, -1), (32, 0, -1)]  # user 4242 may read
    listed = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *row) for row in rows)
    try:
        for name in ("text", "base"):
            os.setxattr(name, ACCESS_LIST, listed)
    except (AttributeError, OSError):
        pytest.skip("the file system has no access lists")
    for name in ("out", "base"):
        train("text").save(name)
        assert (mode(name), ACCESS_LIST in attribute_names(name)) == (0o600, False)
