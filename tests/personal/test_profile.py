"""The profile's file: shared, killed, bounded, and refused when it cannot be used."""

import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from predictor import Predictor, PredictorError, Profile, default_profile_path
from predictor.apps.own_profile import usable_profile
from predictor.personal import forgetting, history, loaded_profile, store

WRITER = """
import sys, predictor
path, name, lines = sys.argv[1:]
with predictor.Predictor.load(profile=path) as writer:
    print("ready", flush=True)
    sys.stdin.readline()
    for line in range(int(lines)):
        writer.learn(f"we met {name} today")
        writer.profile.add_history(f"met at {line}")
        print(line, flush=True)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "profile"


def writers(path, names, lines):
    """Processes that start to learn at the same moment."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    started = [
        subprocess.Popen([sys.executable, "-c", WRITER, path, name, str(lines)], **pipes)
        for name in names
    ]
    for process in started:
        process.stdout.readline()
    for process in started:
        process.stdin.close()
    return started


def phrase_counts(path):
    with Profile(path) as profile:
        return {phrase["text"]: phrase["count"] for phrase in profile.contents()["phrases"]}


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_two_writers_at_once_lose_nothing(path):
    for process in writers(path, ["Zorblat", "Quuxle"], 150):
        with process:
            assert len(process.stdout.readlines()) == 150
        assert process.returncode == 0
    counts = phrase_counts(path)
    assert (counts["we met"], counts["met Zorblat"], counts["met Quuxle today"]) == (300, 150, 150)


def test_a_killed_writer_loses_at_most_its_last_line(path):
    rng, total = random.Random(1), 0
    for _ in range(4):
        [process] = writers(path, ["Zorblat"], 10**6)
        with process:
            done = len([process.stdout.readline() for _ in range(rng.randint(3, 60))])
            sum(range(rng.randint(0, 50_000)))  # so that the kill falls anywhere in a line
            process.kill()
            done += len(process.stdout.readlines())
        counts = phrase_counts(path)
        assert counts["we met"] - total in (done, done + 1)
        total = counts["we met"]
        assert set(counts.values()) == {total}  # no line is there by half
        assert sql(path, "PRAGMA integrity_check") == [("ok",)]


def test_a_change_shows_at_once_through_another_connection(english, path):
    with Predictor(english, path) as reader, Predictor(english, path) as writer:
        versions = [reader.profile.version]
        for change, is_known in (writer.add_word, True), (writer.forget, False):
            change("Zorblat")
            assert (reader.check("Ask Zorblat now.") == []) is is_known
            assert ("Zorblat" in [s.text for s in reader.complete("Ask Zorb")]) is is_known
            versions.append(reader.profile.version)
        writer.reject(writer.correct("We recieve mail.").edits[0])
        assert reader.correct("We recieve mail.").edits == []
        assert len({*versions, reader.profile.version}) == 4


def test_a_failed_change_leaves_no_trace(predictor, monkeypatch):
    predictor.learn("feed the penguin")
    before = predictor.complete("feed the ")
    with monkeypatch.context() as patch:
        patch.setattr("predictor.personal.loaded_profile.LoadedProfile.save_state", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            predictor.learn("feed the walrus")
    assert predictor.complete("feed the ") == before


def test_the_profile_stays_bounded_and_keeps_what_matters(english, predictor, monkeypatch):
    monkeypatch.setattr(forgetting, "MAX_ROWS", {"words": 300, "ngrams": 1000, "rejections": 9})
    monkeypatch.setattr(forgetting, "PRUNE_EVERY", 1)
    predictor.add_word("Zorblat")
    predictor.forget("believe")
    rng, words = random.Random(2), [word for word in english.vocabulary[::50] if word.isalpha()]
    for _ in range(30):
        predictor.learn("Please feed the walrus.\n" + " ".join(rng.choices(words, k=200)))
    summary = predictor.profile.summary()
    assert summary["ngrams"] <= 1000
    assert summary["known_words"] + summary["pending_words"] + summary["learned_words"] <= 300
    assert (summary["added_words"], summary["forgotten_words"]) == (1, 1)
    assert predictor.complete("Please feed the ")[0].text == "walrus"


def test_history_is_newest_first_without_repeats_and_bounded(monkeypatch):
    monkeypatch.setattr(history, "MAX_ENTRIES", 3)
    profile = Profile()
    for entry in ("go one", "go two", 'it\'s "three";\n--', " ", "go four", "go two"):
        profile.add_history(entry)
    assert profile.history(10) == ["go two", "go four", 'it\'s "three";\n--']
    assert profile.history(1) == ["go two"]


def test_many_words_at_once_are_added_as_a_few_are(english, predictor, monkeypatch):
    words, other = ["Zorblat", "zorbing", "Quuxle"], Predictor(english)
    predictor.profile.add_words(words)
    monkeypatch.setattr(loaded_profile, "MANY_WORDS", 2)
    other.profile.add_words(words)
    assert other.complete("Ask zorb") == predictor.complete("Ask zorb")


def test_too_long_a_list_is_refused_whole(predictor, tmp_path):
    (tmp_path / "all.dic").write_text("zorblat\n" * 1_000_001)
    with pytest.raises(PredictorError, match="over 1,000,000 lines"):
        predictor.import_file(tmp_path / "all.dic")
    with pytest.raises(PredictorError, match="1,000,000 words"):
        predictor.profile.forget(["zorblat"] * 1_000_001)
    assert predictor.profile.version == 0


def make_text(path):
    path.write_text("These are my notes.\n" * 50)


def make_one_byte(path):
    path.write_text("x")


def make_foreign(path):
    sql(path, "CREATE TABLE recipes (name)")


def make_profile(path):
    with Profile(path) as profile:
        profile.add_words(["Zorblat"])


def make_newer(path):
    make_profile(path)
    sql(path, "PRAGMA user_version = 99")


def make_truncated(path):
    make_profile(path)
    path.write_bytes(path.read_bytes()[:5000])


def make_stateless(path):
    make_profile(path)
    sql(path, "DELETE FROM state")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (make_text, "not a predictor profile; name another"),
        (make_one_byte, "not a predictor profile; name another"),
        (make_foreign, "not a predictor profile; name another"),
        (make_newer, "later release; upgrade"),
        (make_truncated, "damaged .*; restore a copy"),
        (make_stateless, "damaged .*; restore a copy"),
    ],
)
def test_an_unusable_file_is_named_and_left_as_it_is(path, make, message):
    make(path)
    before = path.read_bytes()
    with pytest.raises(PredictorError, match=message) as raised, Profile(path) as profile:
        profile.add_words(["Quuxle"])
    assert path.name in str(raised.value)
    assert path.read_bytes() == before


def make_scrambled(path):
    """Damage to a table that is not read until a query needs it."""
    make_profile(path)
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'ngrams'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def make_headless(path):
    make_profile(path)
    path.write_bytes(bytes(100) + path.read_bytes()[100:])


DAMAGE = [make_truncated, make_stateless, make_scrambled, make_headless, make_newer]


@pytest.mark.parametrize("make", DAMAGE)
def test_a_damaged_profile_can_be_erased(path, make):
    make(path)
    assert Profile.erase(path) is None
    assert list(path.parent.iterdir()) == []


@pytest.mark.parametrize("make", [make_text, make_one_byte, make_foreign])
def test_erasing_never_destroys_another_file(path, make, monkeypatch):
    make(path)
    before = path.read_bytes()
    with pytest.raises(PredictorError, match="not a predictor profile"):
        Profile.erase(path)
    assert path.read_bytes() == before
    monkeypatch.setenv("PREDICTOR_PROFILE", str(path))
    assert (Profile.erase(path).read_bytes(), path.exists()) == (before, False)


def test_a_profile_that_is_only_held_is_not_deleted(path, monkeypatch):
    monkeypatch.setattr(store, "LOCK_TIMEOUT", 0.01)
    make_profile(path)
    with closing(sqlite3.connect(path)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(PredictorError, match="held by another program"):
            Profile.erase(path)
    assert Profile(path).words() == ["Zorblat"]


@pytest.mark.parametrize("make", [make_text, make_truncated, make_scrambled])
def test_commands_go_on_without_a_damaged_profile_until_it_is_cleared(cli, make):
    default_profile_path().parent.mkdir()
    make(default_profile_path())
    done = cli("check", "-", stdin="We recieve mail.")
    assert (done.returncode, "receive" in done.stdout) == (1, True)
    assert "going on without a profile" in done.stderr
    assert cli("profile", "clear", "--yes").returncode == 0
    assert "profile" not in cli("check", "-", stdin="We recieve mail.").stderr


@pytest.mark.skipif(os.name != "posix", reason="a limit on file size stands in for a full disk")
def test_a_full_disk_stops_neither_checking_nor_clearing(path):
    make_profile(path)

    def run(*arguments):
        command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", sys.executable, "-m", "predictor"]
        command += [*arguments, "--profile", path]
        return subprocess.run(command, input="All is well.", capture_output=True, text=True)

    done = run("check", "-")
    assert (done.returncode, "going on without a profile" in done.stderr) == (0, True)
    assert run("profile", "clear", "--yes").returncode == 0
    assert list(path.parent.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot delete an open file")
def test_a_profile_whose_file_is_deleted_goes_on_in_a_new_one(path):
    with Profile(path) as profile:
        profile.add_words(["Zorblat"])
        for file in path.parent.iterdir():
            file.unlink()
        profile.add_words(["Quuxle"])
    assert Profile(path).words() == ["Quuxle"]


FORKER = """
import os, sys, threading, predictor
p, scratch = predictor.Predictor.load(profile=sys.argv[1]), predictor.Profile()
scratch.add_words(["Zorblat"])
busy = threading.Thread(target=lambda: [p.learn("the thread wrote") for _ in range(50)])
p.learn("the parent wrote")
busy.start()
wait, go = os.pipe()
if child := os.fork():
    busy.join()
    p.close()
    os.write(go, b".")
    sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
os.read(wait, 1)
p.learn("the child wrote")
os._exit(scratch.words() != ["Zorblat"])
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_forked_child_learns_after_its_parent_has_closed_the_profile(path):
    subprocess.run([sys.executable, "-c", FORKER, path], check=True, timeout=300)
    counts = phrase_counts(path)
    assert [counts[f"{who} wrote"] for who in ("parent", "thread", "child")] == [1, 50, 1]


def test_a_read_only_profile_is_refused_before_it_is_opened(path, monkeypatch):
    make_profile(path)
    monkeypatch.setattr("os.access", lambda *_: False)  # file modes do not stop root
    with pytest.raises(PredictorError, match="read-only; make the file"):
        Profile(path)
    assert list(path.parent.iterdir()) == [path]
    assert usable_profile(str(path)) is None
    Profile.erase(path)
    assert not path.exists()


def test_a_profile_that_turns_read_only_still_answers(path):
    make_profile(path)
    with Profile(path) as profile:
        profile._connection.store().run("PRAGMA query_only = ON")
        with pytest.raises(PredictorError, match="read-only; make the file"):
            profile.add_words(["Quuxle"])
        assert profile.words() == ["Zorblat"]


def test_a_held_profile_still_answers(path, monkeypatch):
    monkeypatch.setattr(store, "LOCK_TIMEOUT", 0.01)
    make_profile(path)
    with closing(sqlite3.connect(path)) as holder, Profile(path) as profile:
        holder.execute("BEGIN IMMEDIATE")
        with pytest.raises(PredictorError, match="held by another program"):
            profile.add_words(["Quuxle"])
        assert profile.words() == ["Zorblat"]


def test_a_path_that_cannot_be_a_file(tmp_path, path):
    with pytest.raises(PredictorError, match="not a file"):
        Profile(tmp_path)
    path.touch()
    with pytest.raises(PredictorError, match="cannot be made"):
        Profile(path / "inside").add_words(["Zorblat"])


def test_the_default_path(monkeypatch, path):
    monkeypatch.setenv("PREDICTOR_PROFILE", str(path))
    assert default_profile_path() == path
    monkeypatch.delenv("PREDICTOR_PROFILE")
    assert default_profile_path().parts[-2:] == ("predictor", "profile.sqlite")
