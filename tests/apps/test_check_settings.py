"""What `check` leaves alone: other people's files, and what the settings protect."""

import json
import os
import subprocess
import sys

import pytest

from predictor import Predictor
from predictor.apps.lsp.session import Session

S = "We could not recieve the message from the client.\n"
FIXED = S.replace("recieve", "receive")


@pytest.fixture
def write(tmp_path):
    (tmp_path / ".git").mkdir()

    def write(name, content=S):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def found(cli):
    """found(*arguments) lists each finding as "file word"."""
    return lambda *arguments: [
        f"{each['file'].replace(os.sep, '/')} {each['original']}"
        for each in json.loads(cli("check", "--json", *arguments).stdout)
    ]


@pytest.fixture
def cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PREDICTOR_CACHE", str(folder := tmp_path_factory.mktemp("cache")))
    return folder


def test_only_the_projects_own_files_are_fixed_even_by_name(write, cli, english):
    files = {"a.md": S, "LICENSE.txt": S, "vendor/a.md": S, "b.go": f"// @generated\n\n// {S}"}
    paths = [write(name, text) for name, text in files.items()]
    found = [Predictor(english).check_document(p.read_text(), path=p) for p in paths]
    assert [[each.fixable for each in file] for file in found] == [[True], [False], [], []]
    assert "read-only" in found[1][0].reason
    done = cli("check", "--fix", *files)
    assert "2 passed over (1 generated, 1 vendored); 1 fixed; 1 to look at" in done.stderr
    assert [path.read_text() for path in paths] == [FIXED, *[*files.values()][1:]]


def test_the_language_server_leaves_the_same_files(write, english):
    session = Session(lambda _: Predictor(english), None)
    write("predictor.toml", 'replace = {client = "peer"}')
    uris = [write(name).as_uri() for name in ("a.md", "LICENSE.txt", "vendor/a.md")]
    files = [session.open(uri, 1, "markdown", S) for uri in uris]
    assert [file.rules.is_excluded for file in files] == [False, False, True]
    fixes = [[each.replacement for each in file.safe_fixes()] for file in files]
    assert fixes == [["receive", "peer"], [], []]


def test_settings_bring_files_back_and_keep_others_from_fixes(write, cli):
    write("predictor.toml", 'include = ["vendor/"]\nread-only = ["old/", "!/data/"]')
    paths = [write(name) for name in ("vendor/a.md", "data/a.md", "old/a.md", "vendor/NOTICE.md")]
    cli("check", "--fix", ".")
    assert [path.read_text() for path in paths] == [FIXED, FIXED, S, S]


@pytest.mark.parametrize("named", [".", "old/lib/a.md"])
def test_an_excluded_folder_has_no_settings_of_its_own(write, cli, named):
    write("predictor.toml", 'exclude = ["old/"]')
    write("old/lib/.predictor-words", "")
    write("old/pyproject.toml", "[tool.predictor")
    write("old/_typos.toml", "[")
    path = write("old/lib/a.md")
    done = cli("check", "--fix", named)
    assert (done.returncode, done.stderr.count("\n"), path.read_text()) == (0, 1, S)


@pytest.mark.skipif(os.name != "posix", reason="it makes symbolic links")
@pytest.mark.parametrize(
    ("link", "settings", "arguments"),
    [
        ("unused", 'word-list = "../outside.md"', ["-i", "p/a.md"]),
        ("unused", 'word-list = ".git/config"', ["-i", "p/a.md"]),
        (".predictor-words", "", ["-i", "p/a.md"]),
        (".predictor-baseline.json", "", ["--write-baseline", "p/a.md"]),
    ],
)
def test_no_list_is_written_outside_the_project(cli, tmp_path, link, settings, arguments):
    (tmp_path / "p/.git").mkdir(parents=True)
    (tmp_path / "p/predictor.toml").write_text(settings)
    (tmp_path / "p/a.md").write_text(S)
    (tmp_path / "p" / link).symlink_to("../outside.md")
    assert "leads outside the project" in cli("check", *arguments, stdin="a\nq\n").stderr
    assert not (tmp_path / "outside.md").exists()
    assert not (tmp_path / "p/.git/config").exists()


@pytest.mark.skipif(os.name != "posix", reason="it makes symbolic links")
def test_no_fix_follows_a_link_to_what_is_not_the_projects(write, cli, tmp_path, tmp_path_factory):
    (outside := tmp_path_factory.mktemp("outside") / "a.md").write_text(S)
    vendored = write("vendor/a.md")
    for name, target in {"a.md": outside, "b.md": vendored, "docs": outside.parent}.items():
        (tmp_path / name).symlink_to(target)
    assert cli("check", "--fix", "a.md", "b.md").returncode == 1
    assert cli("check", "--fix", "docs").returncode == 1
    assert "outside the project" in cli("check", "-i", "a.md", stdin="1\n").stderr
    assert (outside.read_text(), vendored.read_text()) == (S, S)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("_typos.toml", "default.extend-ignore-re = ['^We [[:alpha:] ]+']"),
        ("_typos.toml", r"default.extend-ignore-re = ['(?Rm)^\p{Lu}e\x{20}.*$']"),
        ("_typos.toml", "files.extend-exclude = ['*.{md,txt}']"),
        ("_typos.toml", "type.md.check-file = false"),
        ("_typos.toml", "type.md.extend-ignore-re = ['(?s).*']"),
        ("_typos.toml", "[type.x]\nextend-glob = ['a.*']\nextend-words.recieve = 'recieve'"),
        ("docs/_typos.toml", "default.extend-words.recieve = 'recieve'"),
        (".ignore", "docs/\n"),
        (".codespellrc", "[codespell]\nignore-regex = ^We[^!]*"),
        ("setup.cfg", '[codespell]\rskip = "*.md,*.txt"\r'),
        ("docs/cspell.json", '// ours\n{"words": ["Recieve", "a//b",],}'),
        ("docs/package.json", '{"cspell": {"ignorePaths": ["a.*"]}}'),
        (".vscode/cspell.json", '{"ignorePaths": ["**/*.{md,txt}"]}'),
        ("cspell.json", '{"overrides": [{"filename": "docs/**", "words": ["recieve"]}]}'),
        ("cspell.json", '{"ignoreRegExpList": ["/^we .*/gim"]}'),
        ("docs/cspell.json", '{"import": "cspell.json", "dictionaryDefinitions": [{"path": "w"}]}'),
    ],
)
def test_a_peers_setting_holds_for_its_files_alone(write, cli, name, settings):
    write(name, settings)
    write("docs/w", "recieve\n" * ('"path"' in settings))
    paths = write("docs/a.md"), write("b.rst", f"So. {S}")
    done = cli("check", "--fix", ".")
    assert [path.read_text() for path in paths] == [S, f"So. {FIXED}"]
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)


@pytest.mark.parametrize(
    ("name", "settings", "said"),
    [
        ("_typos.toml", "default.extend-ignore-re = ['(']", "the pattern '(' cannot be read"),
        ("_typos.toml", "type.zork.check-file = false", "type.zork needs extend-glob"),
        ("_typos.toml", "default.locale = 'en-gb'", "locale"),
        ("_typos.toml", "[", "the file cannot be read"),
        (".codespellrc", "[codespell]\nignore-words = gone.txt", "'gone.txt' is missing"),
        ("cspell.yaml", "words: [a]", "neither JSON nor TOML"),
    ],
)
def test_a_setting_that_cannot_be_honoured_gets_one_line(write, cli, name, settings, said):
    write(name, settings)
    for _ in ("first", "cached"):
        done = cli("check", "--quiet", write("a.md"), write("docs/b.md"))
        assert (done.returncode, done.stderr.count("\n"), said in done.stderr) == (1, 1, True)


def test_a_pattern_that_would_never_end_forbids_fixes(write, cli):
    write("_typos.toml", "default.extend-ignore-re = ['([A-Za-z]+ ?)+: [0-9]+', '(x|xx)+$']")
    path = write("a.md", text := f"{S}\n`{'x' * 80}`\n")
    done = cli("check", "--fix", ".")
    assert (done.returncode, path.read_text(), done.stderr.count("too slow")) == (1, text, 1)


def test_a_phrase_in_the_word_list_accepts_its_words_only_together(write, found):
    write(".predictor-words", "Definately Maybe\n")
    write("a.md", "We like *Definately*\nMaybe a lot.\n\nIt is definately true.\n")
    assert found(".") == ["a.md definately"]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("predictor.toml", 'replace = {whitelist = "allowlist"}'),
        ("typos.toml", 'default.extend-words.whitelist = "allowlist"'),
        ("cspell.json", '{"flagWords": ["whitelist->allowlist"]}'),
    ],
)
def test_a_project_names_its_own_replacements(write, cli, found, english, name, settings):
    write(name, settings)
    kept = 'It is a whitelist.\n\nSee etc/whitelist.txt now.\n\nWe do not say "whitelist".\n'
    path = write("a.md", text := f"Whitelist the host.\n\n{kept}")
    expected = Predictor(english).check_document(text, path=path)
    assert [each.fixable for each in expected] == [True, False, False]
    assert found("--fix", ".") == [f"a.md {each.original}" for each in expected]
    assert path.read_text() == f"Allowlist the host.\n\n{kept}"
    write("b.py", "IP_WHITELIST = 1\n")
    assert '"WHITELIST" in IP_WHITELIST should be "ALLOWLIST"' in cli("check", "b.py").stdout


def test_a_stray_byte_does_not_fail_the_run(write, cli):
    write("a.html", "<p>a</p>\n" * 2000 + "\0")
    write("b.html", "<p>a\0</p>\n")
    write("c.txt", "Мы не получили сообщение".encode("cp1251"))
    done = cli("check", "a.html", "b.html", ".")
    assert (done.returncode, "(2 binary, 1 in an unknown encoding)" in done.stderr) == (0, True)


def test_git_is_heard_on_submodules_and_on_its_failures(cli, program, tmp_path):
    (tmp_path / "sub").mkdir()
    for command in ("init", f"update-index --add --cacheinfo 160000,{'1' * 40},sub"):
        subprocess.run([program("git"), *command.split()], cwd=tmp_path, check=True)
    (tmp_path / "a.md").write_text(S)
    assert "1 passed over (1 submodule)" in cli("check", ".").stderr
    (tmp_path / ".git/config").write_text("[")
    said = cli("check", "--since", "main", "a.md").stderr
    assert ("bad config" in said, "unshallow" in said) == (True, False)


def test_a_name_is_reported_in_the_same_file_in_any_order(write, found):
    for name in ("a.py", "b.py"):
        write(name, "seperate_rows = 1\n")
    assert found("a.py", "b.py") == found("b.py", "a.py") == ["a.py seperate"]


def test_the_cache_shows_no_text(cache, write, found):
    write(".env", "PASSWORD=swordfish\n")
    write("a.md")
    assert found("a.md", ".env") == ["a.md recieve"]
    [stored] = (file.read_bytes().lower() for file in cache.iterdir())
    assert [w for w in (b"swordfish", b"recieve", b"receive", b"client") if w in stored] == []


def test_the_cache_follows_the_profile_and_the_settings(write, found, english):
    write("docs/a.md")
    with Predictor(english, os.environ["PREDICTOR_PROFILE"]) as predictor:
        predictor.add_word("Zorblat")
        assert found(".") == ["docs/a.md recieve"]
        predictor.reject(predictor.correct(S).edits[0])
        assert (found("."), found("--no-profile", ".")) == ([], ["docs/a.md recieve"])
    write("docs/cspell.json", '{"words": ["client"]}')
    assert found("--no-profile", "docs/a.md") == ["docs/a.md recieve"]
    write("docs/cspell.json", '{"words": ["recieve"]}')
    assert found("--no-profile", "docs/a.md") == []


def test_a_cached_run_loads_no_model(cache, write, tmp_path, english, monkeypatch):
    write(".predictor-words", "Zorblat\n")
    write("a.md")
    monkeypatch.setenv("PREDICTOR_PROFILE", profile := str(cache / "profile"))
    with Predictor(english, profile) as predictor:
        predictor.add_word("Quuxly")
    command = [sys.executable, "-X", "importtime", "-m", "predictor", "check", "."]
    runs = [subprocess.run(command, cwd=tmp_path, capture_output=True, text=True) for _ in "12"]
    assert ["numpy" in each.stderr for each in runs] == [True, False]
    assert runs[0].stdout == runs[1].stdout != ""
