"""What never reaches the profile's file, and what leaves it when it is forgotten."""

import os
import random
import stat
import subprocess
import sys

import pytest
from predictor.personal.privacy import Screen

from predictor import Predictor, Profile

SECRETS = [
    ("my password is swordfish", "swordfish"),
    ("The Wi-Fi PASSWORD for the office is: purple walrus staple", "walrus"),
    ("I changed the passphrase to swordfish.", "swordfish"),
    ("The password for the office is:\n\n  swordfish", "swordfish"),
    ("So it goes, " * 20 + "and swordfish is the password", "swordfish"),
    ("Password:\nswordfish", "swordfish"),
    ('{"password": "swordfish"}', "swordfish"),
    ("DB_PASSWORD = swordfish", "swordfish"),
    ("swordfish is my new password.", "swordfish"),
    ("the PIN for my card is walrus", "walrus"),
    ("my pin is 4821", "4821"),
    ("my pin 4821", "4821"),
    ("I changed my pin to 4821", "4821"),
    ("new PIN - 4821", "4821"),
    ("the code is 4821", "4821"),
    ("2FA code 482 193", "482 193"),
    ("my  pin\tis\twalrus", "walrus"),
    ("my pin\nis walrus", "walrus"),
    ("my API  key is walrus", "walrus"),
    ("The **PIN** is walrus", "walrus"),
    ("DB_PASSWORD_PROD: walrus", "walrus"),
    ("API_TOKEN_PROD: walrus", "walrus"),
    ("dbPassword: walrus", "walrus"),
    ("Authorization: Bearer walrus", "walrus"),
    ("mnemonic: purple walrus", "walrus"),
    ("walrus is my wifi key", "walrus"),
    ("I'm living at Walrus House", "walrus"),
    ("mysql -u root -pwalrus", "walrus"),
    ("sshpass -p walrus ssh home", "walrus"),
    ("curl -u bob:walrus home", "walrus"),
    ("pay with 4111\u00a01111\u00a01111\u00a01111 now", "4111"),
    ("pay with 4111 - 1111 - 1111 - 1111 now", "4111"),
    ("api key: swordfish", "swordfish"),
    ("my mother's maiden name is Walrus", "walrus"),
    ("try Tr0ub4dor&3 there", "tr0ub4dor"),
    ("try swordfish!Walrus there", "swordfish"),
    ("try xKqPzLmWvB there", "xkqpzlmwvb"),
    ("use sk-walrus-9f8e7d6c5b4a now", "walrus"),
    ("pay with 4111 1111 1111 1111 now", "4111 1111"),
    ("call (555) 867-5309 now", "867-5309"),
    ("call 555 867 5309x12 now", "867 5309"),
    ("pay with 4111 2019 2020 1111 now", "2019"),
    ("write to walrus@example.org now", "walrus"),
    ("see https://example.org/walrus?x=1 now", "walrus"),
    ("the box at 192.168.10.14 is down", "192.168"),
    ("come to 221B Walrus Street, Swordfish Bay", "walrus"),
    ("come to 221B Walrus Street, Swordfish Bay", "swordfish"),
    ("my address is Walrus Cottage", "walrus"),
    ("-----BEGIN PRIVATE KEY-----\nswordfish\n-----END PRIVATE KEY-----", "swordfish"),
]
ORDINARY = [
    "Meet me at 10:30am on the 21st, 2024-05-01, or 5/1/2024.",
    "It cost $1,250.00 in the 1990s, i.e. 12.5% more.",
    "The key point is that McDonald's and/or AT&T won't pass.",
    "I forgot my password.",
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
        assert predictor.profile.summary()["pending_words"] == 0
        assert secret not in [
            word["text"].lower() for word in predictor.profile.contents()["words"]
        ]
        assert len(secret) < 5 or secret.encode() not in on_disk(path)


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_is_no_secret(text):
    assert Screen().secrets(text) == []


def test_a_cue_reaches_into_the_next_entry_only(predictor):
    for line in ("The password is", "", "swordfish", "see you soon"):
        predictor.learn(line)
        predictor.profile.add_history(line)
    assert predictor.profile.history() == ["see you soon", "The password is"]
    words = {word["text"].lower() for word in predictor.profile.contents()["words"]}
    assert words == {"the", "password", "is", "see", "you", "soon"}


def test_a_cue_reaches_past_what_it_is_for():
    screen = Screen()
    screen.secrets("The password for the office is")
    assert [screen.secrets("swordfish"), screen.secrets("see you")] == [[(0, 9)], []]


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
    for entry in ("the cat sat", "a category", "Cat’s cradle", "room 101", "to a@b.org"):
        profile.add_history(entry)
    profile.forget(["cat", "101", "@b.org"])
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
