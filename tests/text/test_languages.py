"""The table of languages, and the tokens and capitals that follow from it."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.text.case import capitalised, styled_like
from predictor.text.languages import LANGUAGES, alternatives
from predictor.text.scanner import rules_of
from predictor.text.tokens import each_sentence


def keys(text, code):
    found = each_sentence(text, rules_of(LANGUAGES[code]))
    return " | ".join(" ".join(token.key for token in sentence) for sentence in found)


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("fr", "L'homme qu'il a vu", "l' homme qu' il a vu"),
        ("fr", "Jusqu’à aujourd’hui, quelqu'un", "jusqu' à aujourd'hui , quelqu'un"),
        ("fr", "QU'IL n'y", "qu' il n' y"),
        ("en", "L'homme qu'il a vu", "l'homme qu'il a vu"),
        ("it", "dell'anno", "dell' anno"),
        ("tr", "Işık İSTANBUL'DA IRMAK", "ışık istanbul'da ırmak"),
        ("tr", unicodedata.normalize("NFD", "İyi Işık"), "iyi ışık"),
        ("tr", "III IIII", "ııı ıııı"),
        ("en", "Işık", "işık"),
        ("de", "gut bzw. teuer. Ja", "gut bzw . teuer . | ja"),
        ("de", "am 3. Mai 1990. Dann", "am 3 . mai 1990 . | dann"),
        ("en", "on the 3. Then bzw. Then", "on the 3 . | then bzw . | then"),
        ("ru", "до н. э. жил. Да", "до н . э . жил . | да"),
        ("es", "la pág. tres. Sí", "la pág . tres . | sí"),
    ],
)
def test_tokens(code, text, expected):
    assert keys(text, code) == expected


@given(st.text("Iİiıaş\u0307", min_size=1).filter(lambda word: word[0] != "\u0307"))
def test_the_scanner_folds_turkish_as_the_language_does(word):
    word = unicodedata.normalize("NFC", word).replace("\u0307", "")
    assert keys(word, "tr") == LANGUAGES["tr"].fold(word)


def test_capitals():
    turkish, french = LANGUAGES["tr"], LANGUAGES["fr"]
    assert capitalised("istanbul", turkish) == "İstanbul"
    assert styled_like("BİLGİSYAAR", "bilgisayar", turkish) == "BİLGİSAYAR"
    assert styled_like("Isik", "ışık", turkish) == "Işık"
    assert styled_like("Leurope", "l'Europe", french) == "L'Europe"


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_each_row_is_well_formed(language):
    pairs = alternatives(f"{language.stand_ins} {language.optional} {language.folded}")
    assert all(len(letter) == 1 and plain for letter, plain in pairs)
    assert all(len(alike) > 1 for alike in alternatives(language.sounds))
    listed = f"{language.keyboard} {language.abbreviations} {language.elisions}"
    assert listed == language.fold(listed)
    keyboard = language.keyboard.replace(" ", "")
    assert len(set(keyboard)) == len(keyboard)
    assert bool(language.elisions) == bool(language.vowels)


def test_wordfreq_has_each_language():
    wordfreq = pytest.importorskip("wordfreq")
    assert wordfreq.available_languages().keys() - LANGUAGES.keys() == {"ja", "ko", "zh"}
    assert LANGUAGES.keys() <= wordfreq.available_languages().keys()
