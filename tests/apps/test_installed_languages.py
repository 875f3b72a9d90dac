"""An installed language in each front end."""

import subprocess
import sys

import pytest

from predictor import installed_languages
from predictor.files.installed_languages import language_called
from support.languages import dictionary_of, install
from support.lsp_client import Client
from support.service import serving

TYPED, MEANT = "Das ist natuerlich wahr.", "Das ist natürlich wahr."


@pytest.fixture
def german():
    return install("de")


@pytest.mark.parametrize(
    ("options", "typed", "meant"),
    [
        pytest.param(["--max-words", 2000], "tambien aqui", "también aquí", id="small"),
        pytest.param([], "tambien comio", "también comió", id="full", marks=pytest.mark.slow),
    ],
)
def test_train_installs_a_language(cli, options, typed, meant):
    dictionary_of("es")
    done = cli("train", "--language", "es", *options)
    assert done.returncode == 0, done.stderr
    assert "--model es" in done.stderr
    assert list(installed_languages()) == ["es"]
    assert cli("correct", "--model", "es", typed).stdout == f"{meant}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "--language", "de", "--smoothing", "katz"], "--smoothing cannot go with"),
        (["train", "--language", "de", "--counts", "x"], "--counts cannot go with"),
        (["train", "--language", "de", "-o", "de.arpa"], "ARPA file cannot hold"),
        (["train", "--language", "klingon"], "choose one of ar, bg"),
        (["train", "--dictionary", "de_DE", "-o", "m"], "--dictionary is for building a language"),
        (["train", "text.txt"], "name the file to write with -o"),
        (["check", "--model", "fr", "-"], "run: predictor train --language fr"),
    ],
)
def test_refusals(cli, arguments, message):
    done = cli(*arguments)
    assert done.returncode == 2
    assert message in done.stderr


def test_check(cli, tmp_path, german):
    notes = tmp_path / "notes.md"
    notes.write_text(f"{TYPED}\n\nDas haus ist alt.\n", "utf-8")
    (tmp_path / "code.py").write_text("natuerlich_wahr = 1\n")
    done = cli("check", "--model", "de", "notes.md")
    assert done.returncode == 1
    assert "natürlich" in done.stdout
    assert "Haus" in done.stdout
    (tmp_path / "predictor.toml").write_text('model = "de"\n')
    assert cli("check", "code.py").returncode == 0
    (tmp_path / "code.py").unlink()
    cli("check", "--fix", "notes.md")
    assert notes.read_text("utf-8") == f"{MEANT}\n\nDas haus ist alt.\n"


def test_language_server(tmp_path, german):
    (tmp_path / "predictor.toml").write_text('model = "de"\n')
    client = Client(tmp_path)
    try:
        (diagnostic,) = client.open("a.txt", TYPED)
        assert "natürlich" in diagnostic["message"]
    finally:
        client.close()


def test_ispell(german):
    command = [sys.executable, "-c", "from predictor.apps.ispell import main; main()", "-a"]
    done = subprocess.run([*command, "-d", "de_DE"], input=b"natuerlich\n", capture_output=True)
    assert ": natürlich" in done.stdout.decode()
    done = subprocess.run([*command, "-d", "fr"], input=b"", capture_output=True)
    assert b"predictor train --language fr" in done.stderr


@pytest.mark.parametrize(
    ("dictionary", "name"),
    [("de_de.utf-8", "de-DE"), ("de_de_frami", "de-DE"), ("german", "de"), ("deutsch", None)],
)
def test_names_of_dictionaries(dictionary, name):
    assert language_called(dictionary) == name


def checked(service, language, text):
    reply = service.client.post("/v2/check", data={"language": language, "text": text}).json()
    fixes = [each["replacements"][0]["value"] for each in reply["matches"]]
    return reply["language"]["code"], fixes


def test_languagetool_serves_installed_languages_beside_english(german):
    with serving() as service:
        listed = service.get("/v2/languages").json()
        assert listed[-1] == {"name": "German", "code": "de", "longCode": "de"}
        for language in ("de-DE", "auto"):
            assert checked(service, language, f"{TYPED} Das haus.") == ("de", ["natürlich", "Haus"])
        assert checked(service, "auto", "I beleive that it is so.") == ("en", ["believe"])
        refused = service.client.post("/v2/check", data={"language": "fr", "text": "Oui"})
        assert refused.status_code == 400


def test_a_damaged_language_costs_languagetool_only_that_language(german):
    file = installed_languages()["de"]
    sound = file.read_bytes()
    file.write_bytes(sound[: len(sound) // 2])
    with serving() as service:
        assert checked(service, "auto", "I beleive that it is so.") == ("en", ["believe"])
        refused = service.client.post("/v2/check", data={"language": "de", "text": TYPED})
        assert (refused.status_code, "German cannot be loaded" in refused.text) == (500, True)
        assert file.name not in refused.text
        file.write_bytes(sound)
        assert checked(service, "auto", TYPED) == ("de", ["natürlich"])


def test_a_language_in_service_needs_no_code(german):
    with serving("--model", "de") as service:
        assert [each["longCode"] for each in service.get("/v2/languages").json()] == ["de"]
        assert checked(service, "de-AT", TYPED) == ("de", ["natürlich"])


MIXED = f"{TYPED} I beleive that it is so."


def test_two_languages_in_commands(cli, tmp_path, german):
    meant = f"{MEANT} I believe that it is so."
    assert cli("correct", "-m", "de,en", MIXED).stdout == f"{meant}\n"
    assert f"{german},english" in cli("shell", "bash", "-m", "de,en").stdout
    (notes := tmp_path / "notes.md").write_text(MIXED, "utf-8")
    assert "natürlich" not in cli("check", "notes.md").stdout  # and the cache has that now
    (tmp_path / "predictor.toml").write_text('model = "de,en"\n')
    cli("check", "--fix", "notes.md")
    assert notes.read_text("utf-8") == meant
    for command in (["score", "-m"], ["train", "-o", "new.model", "--base"]):
        done = cli(*command, "de,en", "notes.md")
        assert (done.returncode, "de,en names several models" in done.stderr) == (2, True)


def test_two_languages_in_editors(tmp_path, german):
    (tmp_path / "predictor.toml").write_text('model = "de,en"\n')
    client = Client(tmp_path)
    try:
        first, second = client.open("a.txt", MIXED)
        assert ("natürlich" in first["message"], "believe" in second["message"]) == (True, True)
    finally:
        client.close()
    command = [sys.executable, "-c", "from predictor.apps.ispell import main; main()", "-l"]
    sent = f"{MIXED} What a colour!".encode()
    done = subprocess.run([*command, "-d", "de_DE,en_US"], input=sent, capture_output=True)
    assert done.stdout.split() == [b"natuerlich", b"beleive", b"colour"]


def test_two_languages_in_service(german):
    with serving("--model", "de,en") as service:
        for language, code in [("de", "de"), ("en-US", "en-US")]:
            assert checked(service, language, MIXED) == (code, ["natürlich", "believe"])
        assert checked(service, "auto", "I beleive that it is so.") == ("en", ["believe"])
        assert service.client.get("/v1/score", params={"q": "Hallo"}).status_code == 400
