"""The short cuts to secrets, and their slow twins: searching all of a text, token by token."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from predictor.text import secrets
from predictor.text.privacy import SecretFinder
from predictor.text.whitespace_tokens import WhitespaceTokenTable, plain, whitespace_tokens

SECRETS = [
    *("my password is x", "dbPass: x", "HTPASSWD x", "DB_PASS=x", "PİN is x", "şifre x", "code123"),
    *("pin\n\n will be x", "api key for the shop is x", "I'm living at x", "address: x", "pw x y"),
    *("--auth x", "-p x", "echo x | sudo", "born on 3", "12 elm street", "Hauptstraße 5", "apt #4"),
    *("SW1A 1AA", "NY 10001", "ann at example DOT com", "ann lee outlook com", "a at protonmail"),
    *("one two three four", "Zero, oh-six nine"),
]
PARTS = st.sampled_from(
    [*SECRETS, *" \n\n\n.-_*(", "a", "B", "7", "é", "\xa0", "\x1c", "—", "word " * 9]
)
TEXTS = st.lists(PARTS, max_size=12).map("".join)


@settings(max_examples=400)
@given(TEXTS)
def test_hints_hide_no_secret(text):
    with patch.object(secrets, "_on_lines", lambda pattern, text, _: pattern.finditer(text)):
        expected = SecretFinder().secrets(text)
    assert SecretFinder().secrets(text) == expected


@given(TEXTS | st.text())
def test_the_table_has_the_whitespace_tokens(text):
    starts, ends, places, cores = WhitespaceTokenTable.of(plain(text))
    found = zip(starts, ends, map(cores.__getitem__, places), strict=True)
    assert list(found) == list(whitespace_tokens(plain(text)))
