"""Taboo words, capitals, joined words and encodings in the models of other languages."""

import pytest

from predictor import InputError, Predictor, train_language
from predictor.files.hunspell_files import HunspellFiles
from predictor.text.taboo import is_taboo
from support.languages import dictionary_of, small_model


def speaking(code):
    return Predictor(small_model(code))


def texts(suggestions):
    return [each.text for each in suggestions]


@pytest.mark.parametrize(
    ("code", "taboo", "harmless"),
    [
        ("de", "arschloch scheiße fucking", "marsch märsche tischlampe scheibe schwanz"),
        ("es", "puta mierda gilipollas", "disputa computadora follaje cojín cálculo"),
        ("fr", "putain connard enculé", "député conte culture chien technique"),
        ("ru", "блядь нахуй заебал", "рубля тебя хлеб небо страхуй ебе сукно херсон"),
        ("tr", "siktir orospu götü", "sikke eksik götür sıkıntı sikinti sıçan"),
        ("nl", "kut klootzak kankerhoer", "kanker hoera keuken sleutel"),
        ("pl", "kurwa zajebiście chuj", "kura kurs słuchuj duplikat sukces ciotka"),
    ],
)
def test_the_lists_of_taboo_words(code, taboo, harmless):
    words = f"{taboo} {harmless}".split()
    assert [word for word in words if is_taboo(word, code)] == taboo.split()


@pytest.mark.parametrize(
    ("code", "word", "typo"),
    [("de", "Arschloch", "Arschlcoh"), ("es", "mierda", "meirda"), ("fr", "putain", "putian")],
)
def test_an_obscenity_is_accepted_but_never_offered(code, word, typo):
    predictor = speaking(code)
    assert predictor.check(word) == []
    assert word in texts(predictor.complete(word))
    assert word not in texts(predictor.complete(word[:-1], 20))
    assert word not in texts(predictor.suggest(typo, 20))
    assert predictor.correct(typo).text == typo


def test_german_capitals_write_ss():
    predictor = speaking("de")
    offers = texts([*predictor.complete("Vielen D", 20), *predictor.complete("muß", 20)])
    assert [word for word in offers if "ß" in word and word[1].isupper()] == []
    assert predictor.check("DIE STRASSE IST GROSS") == []
    assert texts(predictor.suggest("STRASSE"))[0] == "STRASSE"
    assert predictor.correct("die Strasse").text == "die Straße"


def test_a_former_spelling_is_reported_but_not_changed():
    doubts = speaking("de").check("Er sagt, daß er gehen muß.")
    assert [(each.replacement, each.sure) for each in doubts] == [("dass", False), ("muss", False)]


def test_a_text_teaches_capitals_in_context(tmp_path):
    (file := tmp_path / "deu.tsv").write_text("7\tdeu\tMit freundlichen Grüßen\n", "utf-8")
    predictor = Predictor(
        train_language("de", file, dictionary=dictionary_of("de"), max_words=1000)
    )
    assert texts(predictor.complete("Mit freundlichen "))[0] == "Grüßen"
    assert predictor.correct("Die freundlichen grüßen.", capitals=True).edits == []


def test_the_dutch_ij_takes_its_capitals_together():
    predictor = speaking("nl")
    for typed in ("I", "IJ", "IJz"):
        offers = texts(predictor.complete(f"Hij zag {typed}", 100))
        assert "IJzer" in offers or "IJsland" in offers
    assert texts(predictor.complete("van ijze"))[0] in ("ijzer", "ijzeren")
    corrected = predictor.correct("ijzer uit ijsland is ijzer.", capitals=True)
    assert corrected.text == "IJzer uit IJsland is ijzer."


def test_learned_capitals_hold_where_they_were_used():
    predictor = speaking("de")
    predictor.learn("Mit freundlichen Grüßen")
    assert texts(predictor.complete("Mit freundlichen "))[0] == "Grüßen"
    assert "grüßen" in texts(predictor.complete("Wir grü"))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("fr", "Les utilisateur·ices sont tou·te·s là."),
        ("fr", "Les agricult·eur·rice·s et les étudiant(e)s"),
        ("de", "Nutzer*innen, Ärzt*innen, Nutzer:innen, Nutzer_innen und NutzerInnen"),
        ("de", "Oer-Erkenschwick"),
    ],
)
def test_inclusive_spellings_and_hyphenated_names_stay(code, text):
    assert speaking(code).check(text) == []


@pytest.mark.parametrize("word", ["Computer-Porgramm", "Kubernetes-Porgramm"])
def test_a_slip_after_a_hyphen_is_still_found(word):
    assert [edit.replacement for edit in speaking("de").check(f"ein {word}")][-1] == "Programm"


@pytest.mark.parametrize(
    ("name", "codec", "word"),
    [
        ("microsoft-cp1251", "cp1251", "слово"),
        ("KOI8R", "koi8-r", "слово"),
        ("KOI8-U", "koi8-u", "поїзд"),
        ("utf8", "utf-8", "слово"),
        ("TIS620-2533", "tis-620", "คำ"),
        ("iso88592", "iso8859-2", "żółw"),
        ("ISO-8859-15", "iso8859-15", "œuf"),
    ],
)
def test_hunspells_names_of_encodings(name, codec, word):
    pytest.importorskip("hunspell")
    files = HunspellFiles(f"SET {name}\r\n".encode(), f"1\n{word}\n".encode(codec))
    assert files.entries() == [word]
    assert list(map(files.opened(), [word, word.title(), word * 2])) == [True, True, False]


def test_an_encoding_that_python_lacks_is_refused(tmp_path):
    (tmp_path / "hi.aff").write_text("SET ISCII-DEVANAGARI\n")
    (tmp_path / "hi.dic").write_text("0\n")
    with pytest.raises(InputError, match="convert the dictionary to UTF-8"):
        HunspellFiles.read(tmp_path / "hi.dic")
