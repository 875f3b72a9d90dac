"""A file is replaced whole, with all that the system knows of it, or is left alone."""

import errno
import os
import signal
import subprocess
import sys
import tempfile

import numpy as np
import pytest

from predictor.files.archive import Archive
from predictor.files.writing import replacing
from predictor.lm.arrays.disk_arrays import Column

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
root = pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root")


@pytest.fixture(params=["unnamed draft", "named draft"])
def old(request, tmp_path, monkeypatch):
    if request.param == "named draft":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    (tmp_path / "kept").write_text("old")
    return tmp_path / "kept"


def write(path, error=None):
    with replacing(path) as file:
        file.write(b"new")
        if error:
            raise error


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def test_a_failed_write_leaves_the_old_file_and_nothing_else(old):
    with pytest.raises(KeyboardInterrupt):
        write(old, KeyboardInterrupt)
    assert contents(old.parent) == {"kept": "old"}


def test_a_new_file_has_the_usual_mode(old):
    write(new := old.with_name("é" * 120))
    assert (new.read_text(), new.stat().st_mode) == ("new", old.stat().st_mode)


@linux
def test_links_the_mode_and_attributes_are_kept(old):
    old.chmod(0o640)
    os.setxattr(old, "user.origin", b"here")
    old.with_name("link").symlink_to("kept")
    write(old.with_name("link"))
    assert contents(old.parent) == {"kept": "new", "link": "new"}
    assert (old.stat().st_mode & 0o7777, os.getxattr(old, "user.origin")) == (0o640, b"here")


@root
def test_the_owner_and_group_are_kept(old):
    os.chown(old, 1234, 5678)
    old.chmod(0o2750)
    write(old)
    status = old.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o7777) == (1234, 5678, 0o2750)


@linux
def test_a_file_whose_attributes_cannot_be_kept_is_left_alone(old, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    os.setxattr(old, "user.origin", b"here")
    monkeypatch.setattr(os, "setxattr", refuse)
    with pytest.raises(PermissionError, match=r"cannot be kept.*kept'"):
        write(old)
    assert contents(old.parent) == {"kept": "old"}


def test_a_read_only_file_is_left_alone(old):
    old.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write(old)
    assert contents(old.parent) == {"kept": "old"}


@linux
@pytest.mark.parametrize(
    ("name", "setting", "during"),
    [
        ("SIGKILL", "pass", "fsync"),
        ("SIGTERM", "pass", "replace"),
        ("SIGTERM", "del os.O_TMPFILE", "fsync"),
        ("SIGHUP", "del os.O_TMPFILE", "fsync"),
    ],
)
def test_no_signal_leaves_a_partial_file(tmp_path, name, setting, during):
    (tmp_path / "kept").write_text("old")
    code = f"""if True:
        import os, pathlib, signal, sys
        from predictor.files.writing import replacing
        {setting}
        owner = os if {during!r} == "fsync" else pathlib.Path
        setattr(owner, {during!r}, lambda *_: signal.raise_signal(signal.{name}))
        with replacing(sys.argv[1]) as first, replacing(sys.argv[1] + "2") as second:
            first.write(b"new")
    """
    done = subprocess.run([sys.executable, "-c", code, tmp_path / "kept"])
    assert (done.returncode, contents(tmp_path)) == (-getattr(signal, name), {"kept": "old"})


@linux
@pytest.mark.parametrize(
    "work", [lambda a: Column(a.dtype, [a]), lambda a: Archive.build({}, {"a": a})]
)
def test_a_full_temporary_folder_is_blamed(tmp_path, monkeypatch, work):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: open("/dev/full", "w+b", 0))  # noqa: SIM115
    with pytest.raises(OSError, match="point TMPDIR") as caught, replacing(tmp_path / "model"):
        work(np.zeros(1 << 18))
    assert caught.value.filename == tempfile.gettempdir()
