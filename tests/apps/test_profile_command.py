"""`predictor profile`, and the files that it imports and exports."""

import json
import subprocess

import pytest

from predictor import InputError, default_profile_path

WORDS = ["Zoëblat", "Zorblat"]


def test_a_profile_from_first_import_to_clearing(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("We met Zorblat today.\n" * 3)
    assert cli("profile", "import", "notes.txt").stdout == "notes.txt: text; words: 12 learned\n"
    assert cli("profile", "add", "Quuxle", "Vrendak").returncode == 0
    assert cli("profile", "forget", "vrendak").returncode == 0
    assert cli("profile", "export").stdout == "Quuxle\nZorblat\n"
    contents = json.loads(cli("profile", "export", "--json").stdout)
    assert {"text": "met Zorblat today", "count": 3} in contents["phrases"]
    refused = cli("profile", "clear")
    assert (refused.returncode, "--yes" in refused.stderr) == (2, True)
    summary = json.loads(cli("profile", "--json").stdout)
    assert (summary["path"], summary["words_typed"]) == (str(default_profile_path()), 12)
    assert cli("profile", "clear", "--yes").returncode == 0
    assert cli("profile", "export").stdout == ""


def test_the_path_may_come_before_the_subcommand_or_after(cli):
    cli("profile", "--profile", "mine", "import", "-", stdin="Zorblat\n")
    assert cli("profile", "export", "--profile", "mine").stdout == "Zorblat\n"
    assert not default_profile_path().exists()


def test_a_missing_file_stops_an_import_before_it_starts(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("We met today.")
    done = cli("profile", "import", "notes.txt", "absent.txt")
    assert (done.returncode, done.stderr) == (
        2,
        "predictor: absent.txt: No such file or directory\n",
    )
    assert not default_profile_path().exists()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("words.txt", "Zorblat\r\n\r\n Zoëblat \r\n".encode("utf-16")),
        ("words.txt", "# names\nZorblat\nZoëblat".encode("cp1252")),
        (".hunspell_en_US", "Zorblat/Robert\nZoëblat\n".encode()),
        ("names.dic", "2\nZorblat/MS\nZoëblat/M\n".encode("utf-8-sig")),
        ("list", "personal_ws-1.1 en 0 utf-8\nZorblat\nZoëblat\n".encode()),
        (".aspell.en.pws", "personal_ws-1.1 en 2\nZorblat\nZoëblat\n".encode("latin-1")),
    ],
)
def test_word_lists(predictor, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    done = predictor.import_file(tmp_path / name)
    assert (done["kind"], done["added"], done["skipped"]) == ("words", 2, 0)
    assert predictor.profile.words() == WORDS


def test_aspells_header_names_the_encoding(predictor, tmp_path):
    (tmp_path / "ru.pws").write_bytes("personal_ws-1.1 ru 1 koi8-r\nзорблат\n".encode("koi8-r"))
    predictor.import_file(tmp_path / "ru.pws")
    assert predictor.profile.words() == ["зорблат"]


def test_forbidden_words_are_forgotten_and_non_words_are_skipped(predictor, tmp_path):
    (tmp_path / "mine.dic").write_text("Zorblat\n*believe\nbob@example.org\n")
    done = predictor.import_file(tmp_path / "mine.dic")
    assert (done["added"], done["forgotten"], done["skipped"]) == (1, 1, 1)
    assert "believe" not in [s.text for s in predictor.complete("I don't belie")]


def test_the_kind_can_be_named(predictor, tmp_path):
    (tmp_path / "names").write_text("Zorblat Quuxle\nVrendak\n")
    assert predictor.import_file(tmp_path / "names")["learned"] == 3
    assert predictor.profile.words() == []
    assert predictor.import_file(tmp_path / "names", kind="words")["added"] == 2
    assert predictor.profile.words() == ["Quuxle", "Vrendak", "Zorblat"]


def test_aspells_replacements_are_not_learned(predictor, tmp_path):
    (tmp_path / "en.prepl").write_text("personal_repl-1.1 en 0\nteh the\n")
    with pytest.raises(InputError, match=r"import the \.pws file"):
        predictor.import_file(tmp_path / "en.prepl")


@pytest.mark.parametrize(
    ("style", "options"),
    [("aspell", ["list", "-l", "en", "--encoding=utf-8"]), ("hunspell", ["-l", "-d", "en_US"])],
)
def test_the_real_spell_checkers_read_an_export(predictor, program, tmp_path, style, options):
    predictor.profile.add_words([*WORDS, "O'Zorb", "зорблат", "Łukzorb"])
    (tmp_path / "list").write_text(predictor.profile.word_list(style), "utf-8")
    command = [program(style), *options, "-p", tmp_path / "list"]
    assert subprocess.check_output(command, input=b"Zorblat Quuxle\n") == b"Quuxle\n"
