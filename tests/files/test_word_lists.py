"""The word lists of other programs, read into a profile and added to."""

import subprocess

import pytest

from predictor import InputError
from predictor.files import word_lists

LIBREOFFICE = "OOoUserDict1\nlang: <none>\ntype: {}\n---\n"


def dictionary(folder, affixes, entries, encoding="utf-8"):
    (folder / "own.aff").write_text(affixes, encoding)
    (folder / "own.dic").write_text(entries, encoding)
    return folder / "own.dic"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("standard.dic", LIBREOFFICE.format("positive") + "Zor=blat\nZoëblat\n"),
        ("words", LIBREOFFICE.format("positive").replace("\n", "\r\n") + "Zorblat\r\nZoëblat"),
        ("dictionary.txt", "# Gboard Dictionary version:1\nzb\tZorblat\ten-US\n\tZoëblat\t\n"),
        ("own.dic", "2\nZorblat/M po:noun\nZoëblat\tst:Zoë\n"),
    ],
)
def test_only_the_words_are_imported(predictor, tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8", newline="")
    assert predictor.import_file(tmp_path / name)["added"] == 2
    assert predictor.profile.words() == ["Zoëblat", "Zorblat"]


def test_a_negative_list_of_libreoffice_forbids():
    assert word_lists.parse(LIBREOFFICE.format("negative") + "alot==a lot\n") == ([], ["alot"])


def test_the_affix_file_names_the_encoding_and_what_is_forbidden(predictor, tmp_path):
    affixes, entries = "SET ISO8859-2\nFORBIDDENWORD !\n", "2\nżółwik/A\nżułwik/A!\n"
    done = predictor.import_file(dictionary(tmp_path, affixes, entries, "iso-8859-2"))
    assert (done["added"], done["forgotten"], predictor.profile.words()) == (1, 1, ["żółwik"])


@pytest.mark.parametrize(
    ("style", "forbidding", "binding", "fields"),
    [
        ("", "x", "y", ["a", "ax", "ya"]),
        ("FLAG UTF-8", "é", "è", ["a", "aé", "è"]),
        ("FLAG long", "xy", "yy", ["axya", "aaxy", "yy"]),
        ("FLAG num", "1", "2", ["11,21", "7,1", "2"]),
        ("AF 3\nAF a\nAF ax\nAF y", "x", "y", ["1", "2", "3"]),
    ],
)
def test_flags_are_read_as_hunspell_reads_them(
    program, tmp_path, style, forbidding, binding, fields
):
    affixes = f"SET UTF-8\n{style}\nFORBIDDENWORD {forbidding}\nNEEDAFFIX {binding}\n"
    path = dictionary(
        tmp_path, affixes, "3\n\ta remark\nright/{}\nwrong/{}\nstem/{}\n".format(*fields)
    )
    assert word_lists.read(path) == (["right"], ["wrong"])
    command = [program("hunspell"), "-d", path.with_suffix(""), "-G"]
    assert subprocess.check_output(command, input=b"right wrong stem\n").split() == [b"right"]


@pytest.mark.parametrize(
    "start", ["", "1\n", LIBREOFFICE.format("positive"), "# Gboard Dictionary"]
)
@pytest.mark.parametrize("unit", ["[", " ", "\t", "a/", "\\", "hunspell_", "a'"])
def test_a_long_line_is_read(start, unit):
    """Any pattern that took quadratic time would need hours."""
    assert word_lists.parse(f"{start}\n{unit * 1_000_000}x\n").forbidden == []


def test_an_unknown_encoding_is_named(tmp_path):
    with pytest.raises(InputError, match="ISCII-DEVANAGARI"):
        word_lists.read(dictionary(tmp_path, "SET ISCII-DEVANAGARI\n", "1\nword\n"))


def test_a_forbidden_case_does_not_take_the_right_one_with_it():
    assert word_lists.parse("Paris\n*paris\nteh\n*teh\n") == (["Paris"], ["teh"])


@pytest.mark.parametrize(
    ("language", "word", "encoding"),
    [("en", "Zoë", "latin-1"), ("en", "Zoë", "utf-8"), ("pl", "żółw", "iso-8859-2")],
)
def test_a_list_of_aspell_that_names_no_encoding(tmp_path, language, word, encoding):
    (tmp_path / "own").write_text(f"personal_ws-1.1 {language} 1 \n{word}\n", encoding)
    assert word_lists.read(tmp_path / "own").accepted == [word]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# names\r\nQuux",
        "personal_ws-1.1 en 0",
        LIBREOFFICE.format("positive"),
        "# Gboard Dictionary version:1\n",
    ],
)
def test_an_added_word_is_read_back(text):
    longer = word_lists.with_word(text, "Zoë", "words", "utf-8")
    assert word_lists.parse(longer).accepted == [*word_lists.parse(text).accepted, "Zoë"]
