"""`check` on whole projects: git, identifiers, the cache, and taking over from other checkers."""

import json
import os
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.apps.check.cache import Cache
from predictor.checker.accepted_words import AcceptedWords
from predictor.checker.dependencies import dependencies_in
from predictor.checker.names import names_in, word_uses
from predictor.prose.masks import gap

WRONG, RIGHT = "I beleive that it is so.\n", "I believe that it is so.\n"
OTHER = "It is a seperate thing.\n"


@pytest.fixture
def git(program, tmp_path):
    def run(*arguments):
        identity = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
        command = [program("git"), *identity, *arguments]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    run("init")
    return run


@pytest.fixture
def write(tmp_path, git):
    def write(name, content=WRONG):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, "utf-8")
        return path

    return write


@pytest.fixture
def found(cli):
    """found(*arguments) lists each finding as "file:line word"."""
    return lambda *arguments: [
        f"{each['file']}:{each['line']} {each['original']}"
        for each in json.loads(cli("check", "--json", *arguments).stdout)
    ]


def test_the_files_are_those_that_git_keeps(write, git, found, cli):
    write(".gitignore", "*\n!*/\n!*.md\n[a-Z]*.log\n")
    for name in (".github/a.md", "docs/b.md", "ignored.txt", "tracked.txt", "node_modules/c.md"):
        write(name)
    write("binary.md", "\0")
    git("add", "--force", "tracked.txt")
    assert found(".") == [f"{n}:1 beleive" for n in (".github/a.md", "docs/b.md", "tracked.txt")]
    assert cli("check", ".").stderr.startswith("3 files read; 1 passed over (1 binary); 3 to look")


def test_a_bad_pattern_is_passed_over_without_git(cli, tmp_path):
    (tmp_path / ".gitignore").write_text("[a-Z]*.log\nb.md\n")
    for name in ("a.md", "b.md"):
        (tmp_path / name).write_text(WRONG)
    assert cli("check", ".").stderr == "1 file read; 1 to look at; --fix corrects 1\n"


def test_a_misspelt_name_is_reported_once_and_never_fixed(write, cli, found):
    code = "def getEnviroment(recv, argv):\n    return getEnviroment  # It is the enviroment.\n"
    paths = [write("a.py", code), write("b.xyz", "getEnviroment seperate_rows\n")]
    assert found("--fix", ".") == ["a.py:1 Enviroment", "a.py:2 enviroment", "b.xyz:1 seperate"]
    assert paths[0].read_text() == code
    assert '"Enviroment" in getEnviroment should be "Environment"' in cli("check", "a.py").stdout
    assert found("--no-identifiers", ".") == ["a.py:2 enviroment"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("parseHTTPHeader2 MAX_SIZE", "parse http header max size"),
        (r"one\nsecond \usepackage", "one second"),
        ("https://example.org/seperate me@example.org naïve", ""),
        ("9fa3be2c41d xZ2r5jFDELkn26reKRysODSLBZLfjU3vxLzLXKWe", ""),
    ],
)
def test_the_words_of_names(text, words):
    assert list(word_uses(names_in(text, gap(len(text))))) == words.split()


@pytest.mark.kernels
@given(st.text("abAB01_ \\n/:@+é\n"))
def test_every_name_stands_where_it_is_said_to(text):
    names = names_in(text, gap(len(text)))
    assert all(text.startswith(name, at) for name, places in names.items() for at in places)
    assert all(word.isalpha() and word in text.lower() for word in word_uses(names))


@pytest.mark.parametrize(
    ("other", "content"),
    [("b.md", "See [it](a.md#i-beleive-that-it-is-so).\n"), ("src/b.js", "let beleive = 1;\n")],
)
def test_a_file_that_is_not_checked_can_forbid_a_fix(write, cli, other, content):
    path, elsewhere = write("a.md", f"# {WRONG}"), write(other, content)
    assert cli("check", "--fix", "a.md").returncode == 1
    assert path.read_text() == f"# {WRONG}"
    elsewhere.unlink()
    assert cli("check", "--fix", "a.md").stdout == 'a.md:1:5: changed "beleive" to "believe"\n'
    assert path.read_text() == f"# {RIGHT}"


def test_a_string_is_reported_and_never_fixed(write, found):
    code = 'console.log("The email was succesfully sent to you.");\n'
    path = write("a.js", code)
    assert (found("--fix", "."), path.read_text()) == (["a.js:1 succesfully"], code)


def test_the_project_vouches_for_its_words_but_not_for_repeated_typos(write, found):
    write("package.json", '{"dependencies": {"vizion": "2"}}')
    write("CHANGES.md", "We now have a clear vizion of it.\n")
    write("a.py", 'DONT = 1\n\n\ndef f():\n    """We DONT know what it is."""\n')
    write("b.md", "".join(f"{n} is a seperate thing.\n\n" for n in ("It", "This", "That")))
    assert found(".") == [f"b.md:{line} seperate" for line in (1, 3, 5)]


def test_a_typo_of_the_projects_own_term(write, cli):
    write("a.py", "frobnicator = frobnicator + frobnicator * frobnicator\n")
    write("a.md", "We get it from the frobnicatr.\n")
    assert '"frobnicator"' in cli("check", "--threshold", "0.5", "a.md").stdout


def test_dependencies_come_from_every_manifest(write, tmp_path):
    write("pyproject.toml", '[project.optional-dependencies]\nx = ["aa-bb>=1; os_name"]')
    write("Cargo.toml", "[target.unix.dev-dependencies]\ncc = {version = '1'}")
    write("go.mod", "require (\n\tdd.io/ee v1\n)")
    write("package.json", "{ damaged")
    assert dependencies_in(tmp_path) == {"aa", "bb", "cc", "dd", "io", "ee"}


def test_a_word_list_accepts_plurals():
    words = AcceptedWords(words=["sharder", "proxy"])
    assert [each in words for each in ("sharders", "proxies", "sharde")] == [True, True, False]


def test_the_cache_sees_a_change_that_keeps_size_and_time(write, found):
    path = write("a.md")
    before = path.stat()
    assert found(".") == found(".") == ["a.md:1 beleive"]
    path.write_text(RIGHT)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert found(".") == []


def test_the_cache_is_dropped_if_it_is_damaged_or_the_model_changes(tmp_path):
    model, folder = tmp_path / "model", tmp_path / "cache"
    model.write_text("a")

    def result(new):
        cache = Cache(folder, tmp_path, str(model))
        value = cache.get("inputs", lambda: new)
        cache.save()
        return value

    assert (result(1), result(2)) == (1, 1)
    model.write_text("bb")
    assert result(3) == 3
    [file] = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-1] + b"\x09")
    assert result(4) == 4


def test_only_findings_beyond_the_baseline_fail(write, cli, found):
    write("a.md")
    assert cli("check", "--write-baseline", ".").returncode == 0
    write("a.md", f"{OTHER}\n{WRONG}")
    assert found(".") == ["a.md:1 seperate"]
    assert found("--no-baseline", ".") == ["a.md:1 seperate", "a.md:3 beleive"]
    write("a.md", f"{WRONG}\n{WRONG}")
    assert found(".") == ["a.md:1 beleive", "a.md:3 beleive"]


def test_only_lines_changed_since_a_commit(write, git, cli, found):
    for name in ("old.md", 'é "x".md', "moved.md"):
        write(name, f"{WRONG}\nThis is {name}.\n")
    git("add", ".")
    git("commit", "--message", "One")
    git("mv", "moved.md", "renamed.md")
    write('é "x".md', f"{WRONG}\n++ other\n\n{OTHER}")
    write("new.md")
    assert found("--since", "HEAD", ".") == ["new.md:1 beleive", 'é "x".md:5 seperate']
    done = cli("check", "--since=--output=x", ".")
    assert (done.returncode, "git finds no commit" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        (".codespellrc", "[codespell]\nskip = ./vendor,*.x\nignore-words-list = foo,beleive"),
        ("setup.cfg", "[codespell]\nskip = vendor\nignore-regex = I \\w+ that"),
        ("pyproject.toml", "[tool.codespell]\nskip = ['*/b.md']\nignore-words-list = 'beleive'"),
        (
            "_typos.toml",
            "files.extend-exclude = ['vendor/']\ndefault.extend-words.beleive = 'beleive'",
        ),
        (
            "Cargo.toml",
            "[package.metadata.typos]\nfiles.extend-exclude = ['b.md']\n"
            "default.extend-ignore-re = ['(?Rm)^I .*$', '(']",
        ),
    ],
)
def test_the_settings_of_other_checkers_hold(write, found, name, settings):
    write(name, settings)
    write("vendor/b.md", OTHER)
    write("a.md", f"{WRONG}\n{OTHER}")
    assert found(".") == ["a.md:3 seperate"]


def test_the_comments_of_other_checkers_hold(write, found):
    lines = [
        "seperate_a = enviroment_a  # codespell:ignore",
        "seperate_b = enviroment_b  # codespell:ignore seperate",
        "seperate_c = 1  # spellchecker:disable-line",
        "# spellchecker:ignore-next-line",
        "seperate_d = 1",
        "# spellchecker:off",
        "seperate_e = 1",
        "# spellchecker:on",
        "seperate_f = 1",
    ]
    write("a.py", "\n".join(lines))
    assert found(".") == ["a.py:2 enviroment", "a.py:9 seperate"]


def test_a_file_name_cannot_break_out_of_an_annotation(write, cli, monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    write("a,%\n::b.md")
    assert cli("check", "--github", ".").stdout == (
        "::error file=a%2C%25 %3A%3Ab.md,line=1,col=3,endColumn=9,title=Spelling"
        '::"beleive" should be "believe"\n'
    )


def test_sarif_places_each_finding_and_its_fix(write, cli, monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    write("my notes.md")
    write("z.py", "seperate_rows = 1\n")
    [run] = json.loads(cli("check", "--sarif", ".").stdout)["runs"]
    prose, name = run["results"]
    assert prose["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20notes.md"},
        "region": {"startLine": 1, "startColumn": 3, "endColumn": 10},
    }
    assert ("fixes" in prose, "fixes" in name, name["ruleId"]) == (True, False, "identifier")
