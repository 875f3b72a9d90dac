import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from predictor import InputError, sentences, tokenize
from predictor.text.case import styled_like
from predictor.text.characters import fold
from predictor.text.chunks import chunks
from predictor.text.scanner import Tokens, scan
from predictor.text.tokens import word_starts

pytestmark = pytest.mark.kernels
ANY_TEXT = st.text(st.characters() | st.sampled_from(" .'`/-:\n’e\u0301\ud800"))
SIZES = st.integers(1, 30)


def texts(text, kind=None):
    return [token.text for token in tokenize(text) if kind in (None, token.kind)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't re-enter, (please)!", ["Don't", "re", "-", "enter", ",", "(", "please", ")", "!"]),
        ("the dogs' 'bowl'", ["the", "dogs", "'", "'", "bowl", "'"]),
        ("wait...what--now", ["wait", "...", "what", "--", "now"]),
        ("and/or word(s)", ["and", "/", "or", "word", "(", "s", ")"]),
        ("$5.50 or 1,000%", ["$", "5.50", "or", "1,000", "%"]),
        ("मैं हिंदी बोलता हूँ।", ["मैं", "हिंदी", "बोलता", "हूँ", "।"]),
        ("我爱python", ["我", "爱", "python"]),
        ("hi 👨‍👩‍👧👍🏽", ["hi", "👨‍👩‍👧", "👍🏽"]),
    ],
)
def test_tokens(text, expected):
    assert texts(text) == expected


@pytest.mark.parametrize(
    "code",
    [
        "https://example.com/teh/page?q=wierd&b=2#top",
        "www.exmaple.test",
        "jo.bloggs@example.org",
        "./docs/notes.txt",
        "~/bin",
        "/usr/local",
        "C:\\Temp\\wierd.log",
        "snake_case",
        "std::vector",
        "#hashtag",
        "@someone",
        "--colr",
        "$HOME",
        "<div>",
        "{name}",
        "v2.10.3",
        "`grpe --colr`",
        "``a ` b``",
    ],
)
def test_what_is_not_prose_is_one_token(code):
    assert texts(f"See {code}, or ({code}).", "code") == [code, code]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It rained. We left! Why? No idea.", 4),
        ("Mr. J. Smith met Dr. Jones, e.g. on Monday.", 1),
        ('"Why?" he asked. "Because." She left.', 3),
        ("Well... maybe", 1),
        ("one\ntwo\r\n\r\nthree", 3),
        ("So do I. You too.", 2),
        (" \n\t", 0),
    ],
)
def test_sentences(text, count):
    assert len(sentences(text)) == count


def test_keys_fold_case_apostrophes_and_combining_accents_but_no_more():
    assert [t.key for t in tokenize("DON’T Cafe\u0301 Maße")] == ["don't", "café", "maße"]


@given(ANY_TEXT)
def test_tokens_cover_all_but_white_space_in_order(text):
    done = 0
    for token in tokenize(text):
        assert done <= token.start < token.end
        assert text[token.start : token.end] == token.text
        assert regex.fullmatch(r"[\s\0\x1c-\x1f\u200b\ufeff]*", text[done : token.start])
        assert "`" in token.text or token.key == fold(token.text)
        done = token.end
    assert not text[done:].strip("\0\u200b\ufeff").replace("\0", "").split()


@given(st.text("abÉéΩж क\u093f\u0301'’,;!\"()\n"))
def test_words_are_those_of_the_obvious_pattern(text):
    text = text.replace("(", " (")  # a name with a bracket after it is a call
    pattern = r"\p{L}[\p{L}\p{M}]*(?:['’]\p{L}[\p{L}\p{M}]*)*"
    assert texts(text, "word") == regex.findall(pattern, text)


@given(st.text("ab É\t\n\u00a0"))
def test_verbatim_tokens_are_cut_at_ascii_spaces_only(text):
    tokens = scan(text, True)
    keys = [tokens.key(index) for index in range(tokens.count)]
    assert [key for key in keys if key] == regex.findall(r"[^ \t\n]+", text)
    assert keys.count("") == text.count("\n") + (text[-1:] not in ("", "\n"))


@pytest.mark.parametrize(
    ("typed", "word", "expected"),
    [
        ("Teh", "the", "The"),
        ("TEH", "the", "THE"),
        ("Iphoen", "iPhone", "iPhone"),
        ("dosen’t", "doesn't", "doesn’t"),
        ("cafe\u0301e", "café", unicodedata.normalize("NFD", "café")),
    ],
)
def test_a_replacement_takes_the_style_of_what_was_typed(typed, word, expected):
    assert styled_like(typed, word) == expected


@given(st.lists(st.sampled_from(["word ", "pre-", ".", "\n", "\r\n", " "])).map("".join), SIZES)
def test_parts_are_whole_lines_and_never_end_in_half_a_word(text, size):
    found = list(chunks(text, size))
    assert "".join(part for _, part in found) == text
    assert all(text.startswith(part, offset) for offset, part in found)
    for _, part in found[:-1]:
        assert part.endswith("\n")
        assert not part.rsplit("\n", 2)[-2].rstrip().endswith("-")


def test_a_long_paragraph_is_cut_as_it_would_be_alone():
    long = "One line.\nand another\n" * 20
    alone = [part for _, part in chunks(long, 100)]
    assert len(alone) > 4
    assert [part for _, part in chunks("A title\n\n" + long, 100)] == ["A title\n\n", *alone]


def test_a_long_text_has_the_tokens_of_its_lines():
    line = "Mr. Müller didn’t pay $5. Why?\n"
    tokens = tokenize(line * 4000)
    assert [token.key for token in tokens] == [token.key for token in tokenize(line)] * 4000
    assert tokens[-1].end == len(line) * 4000 - 1


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(InputError, match="over 500,000,000 characters"):
        Tokens("", longest=500_000_001)


@given(st.lists(st.text("aZ1 .'`-@é\n")))
def test_the_starts_of_words_are_those_of_each_line_alone(lines):
    alone = [[token.start for token in tokenize(line) if token.kind == "word"] for line in lines]
    assert word_starts(lines) == alone
