"""What never reaches the profile's file, and what leaves it when it is forgotten."""

import os
import random
import stat
import subprocess
import sys

import pytest

from predictor import Predictor, Profile
from predictor.text.privacy import SecretFinder
from support.probes import ENTRIES, SECRETS

ORDINARY = [
    "Meet me at 10:30am on the 21st, 2024-05-01, or 5/1/2024.",
    "It cost $1,250.00 in the 1990s, i.e. 12.5% more.",
    "The key point is that McDonald's and/or AT&T won't pass.",
    "I forgot my password.",
    "Bring apples, pears, plums, bread, milk and eggs, plus rice, beans, salt, tea, jam or honey.",
    "The code is ready, and the spin is good.",
    "Wait...what? A well-known 10-year-old, e.g. from the U.S.",
    "It is a 20 minute drive from here.",
    "We lived there in 2019-2020.",
    "We lived there in 2019–2020.",
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "profile"


def on_disk(path):
    """The file and its logs. Another process reads them, as closing a file drops its locks."""
    code = "import sys; [sys.stdout.buffer.write(open(f, 'rb').read()) for f in sys.argv[1:]]"
    files = path.parent.glob("*")
    return subprocess.check_output([sys.executable, "-S", "-c", code, *files]).lower()


@pytest.mark.parametrize(("text", "secret"), SECRETS)
def test_a_secret_is_never_stored_or_offered(english, path, text, secret):
    with Predictor(english, path) as predictor:
        for _ in range(5):
            predictor.learn(text)
            predictor.profile.add_history(text)
        before = text[: text.lower().index(secret)]
        assert secret not in [s.text.lower() for s in predictor.complete(before)]
        assert predictor.profile.history() == []
        assert secret not in [
            word["text"].lower() for word in predictor.profile.contents()["words"]
        ]
        assert len(secret) < 5 or secret.encode() not in on_disk(path)


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_is_no_secret(text):
    assert SecretFinder().secrets(text) == []


@pytest.mark.parametrize("text", ENTRIES)
def test_an_ordinary_entry_is_kept(text):
    profile = Profile()
    profile.add_history(text)
    assert profile.history() == [text]


def test_an_entry_needs_several_words_that_are_all_known(predictor):
    entries = ["swordfish", "Swordfish!", "ask Zorblat now"]
    for entry in entries:
        predictor.profile.add_history(entry)
    assert predictor.profile.history() == []
    predictor.add_word("Zorblat")
    for entry in entries:
        predictor.profile.add_history(entry)
    assert predictor.profile.history() == ["ask Zorblat now"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Okafor", "Okafor"),
        ("run zorblatctl", "zorblatctl"),
        ("wir kaufen morgen frisches schwarzbrot beim bäcker", "schwarzbrot"),
        ("मैं **किताब** पढ़ता हूँ।", "किताब"),
    ],
)
def test_names_and_other_languages_are_still_learned(predictor, text, word):
    for _ in range(3):
        predictor.learn(text)
    assert word in predictor.profile.words()


def test_a_cue_reaches_into_the_next_entry_only(predictor):
    for line in ("The password is", "", "swordfish", "see you soon"):
        predictor.learn(line)
        predictor.profile.add_history(line)
    assert predictor.profile.history() == ["see you soon"]
    words = {word["text"].lower() for word in predictor.profile.contents()["words"]}
    assert words == {"the", "password", "is", "see", "you", "soon"}


def test_a_cue_reaches_past_what_it_is_for():
    finder = SecretFinder()
    finder.secrets("The password for the office is")
    assert [finder.secrets("swordfish"), finder.secrets("see you")] == [[(0, 9)], []]


def test_an_unknown_word_is_not_spelt_out_until_it_is_trusted(english, path):
    with Predictor(english, path) as predictor:
        predictor.learn("ask zorblat, and ask zorblat again")
        assert b"zorblat" not in on_disk(path)
        predictor.learn("zorblat knows")
        assert b"zorblat" in on_disk(path)


def test_what_is_forgotten_is_gone_while_others_have_the_file_open(english, path):
    rng = random.Random(1)
    words = ["the", "walrus", "Zorblat", "met", "saw", "a", "penguin", "today", "Zorblat's", "we"]
    with Predictor(english, path) as predictor, Profile(path) as other:
        for _ in range(300):
            predictor.learn(line := " ".join(rng.choices(words, k=6)))
            predictor.profile.add_history(line)
        kept = [e for e in other.history() if "Zorblat" not in e and "walrus" not in e]
        predictor.forget("ZORBLAT")
        predictor.forget("walrus")
        data = on_disk(path)
        assert (b"zorblat" in data, b"walrus" in data, b"penguin" in data) == (False, False, True)
        assert other.history() == kept
        other.clear()
        assert b"penguin" not in on_disk(path)
        assert predictor.complete("we saw a ") == Predictor(english).complete("we saw a ")


def test_forget_takes_whole_words_from_the_history():
    profile = Profile()
    for entry in ("the cat sat", "a category", "Cat’s cradle", "in room 101"):
        profile.add_history(entry)
    profile.forget(["cat", "101"])
    assert profile.history() == ["a category"]


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX")
def test_only_the_owner_can_read_the_files(path):
    with Profile(path) as profile:
        profile.add_words(["Zorblat"])
        assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}
        assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700


def test_queries_make_no_file(english, path):
    with Predictor(english, path) as predictor:
        predictor.complete("hello ")
        predictor.check("teh cat")
        assert (predictor.profile.history(5), predictor.profile.version) == ([], 0)
        assert predictor.profile.summary()["words_typed"] == 0
    assert not path.parent.exists()
