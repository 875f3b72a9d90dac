"""The extension, packaged by `make vscode`, in a real VS Code."""

import json
import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from predictor import Predictor, Profile
from support.vscode_driver import code_server, install_program, packaged, window

pytestmark = pytest.mark.slow

TYPO = "I beleive it"
CELL = {"cell_type": "markdown", "metadata": {}, "source": [""]}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def project(home):
    folder = home / "project"
    subprocess.run(["git", "init", "-q", folder], check=True)
    (folder / ".predictor-words").write_text("abuot\n")
    for name in ("first.txt", "words.md", "disk.md", "a.rst", "a.tex"):
        (folder / name).write_text(TYPO)
    # Each of these has a typo of its own, as a word that other code or data uses is never fixed.
    (folder / "saved.txt").write_text("We recieved it")
    (folder / "data.csv").write_text("I definately agree")
    (folder / "fix.md").write_text("😀 Ask Mr Zorblatski. ")
    (folder / "code.py").write_text(f"beleive = 1  # {TYPO}")
    notebook = {"cells": [CELL], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    (folder / "notes.ipynb").write_text(json.dumps(notebook))
    return folder


@pytest.fixture(scope="module")
def package(program, tmp_path_factory):
    program("npm")
    return packaged(tmp_path_factory.mktemp("package"))


@pytest.fixture(scope="module")
def code(home, project, program, package):
    """One window for all the tests. It starts as a newcomer's does, without the program."""
    program("code-server")
    program("chromium")
    on_save = {"editor.codeActionsOnSave": {"source.fixAll.predictor": "explicit"}}
    with code_server(home, package, **on_save) as address, window(address, project) as code:
        code.open("first.txt")
        expect(code.page.locator(".notification-toast")).to_contain_text('pip install ".[lsp]"')
        install_program(home / ".local" / "bin" / "predictor")
        code.page.get_by_role("button", name="Try Again").click()
        expect(code.page.locator(".squiggly-warning")).to_have_count(1)
        yield code


def test_the_first_program_that_works_is_chosen_or_the_failure_is_told(package, program, tmp_path):
    def find(setting, *arguments):
        given = json.dumps([setting, ["lsp", *arguments], [str(tmp_path / "project")]])
        script = f"require('./src/program').findProgram(...{given}).catch(String).then(console.log)"
        environment = os.environ | {"HOME": str(tmp_path), "PATH": str(tmp_path)}
        command = [program("node"), "-e", script]
        return subprocess.check_output(command, cwd=package.parent, env=environment, text=True)

    (broken := tmp_path / "predictor").write_text("#!/bin/sh\necho this needs pygls >&2; exit 2")
    broken.chmod(0o755)
    install_program(working := tmp_path / "project" / ".venv" / "bin" / "predictor")
    for setting in ("", ".venv/bin/predictor", "~/project/.venv/bin/predictor"):
        assert find(setting) == f"{working}\n"
    assert f"{broken} does not start: this needs pygls" in find("predictor")
    assert "absent.model" in find(str(working), "--model", "absent.model")
    assert "names ~/absent, which is not a program" in find("~/absent")


def test_a_typo_is_marked_and_fixed_and_a_word_is_added(code, home):
    code.open("fix.md")
    expect(code.hints).to_have_count(1)
    code.press("End")
    code.type("I do not beleive")
    expect(code.marks).to_have_count(1)
    code.take_action('to "believe"')
    code.shows("😀 Ask Mr Zorblatski. I do not believe")
    expect(code.marks).to_have_count(0)
    code.press("Home")
    code.take_action("to your word list")
    expect(code.hints).to_have_count(0)
    with Profile(home / "profile.db") as profile:
        assert profile.words() == ["Zorblatski"]


def start_afresh(code, name):
    """Open a file that holds a typo, wait until the server has seen it, and empty it."""
    code.open(name)
    expect(code.marks).to_have_count(1)
    code.press("Control+a")
    code.press("Delete")


def test_tab_takes_ghost_text_and_enter_takes_nothing(code):
    start_afresh(code, "first.txt")
    code.type("Thank you very m")
    expect(code.ghost.first).to_contain_text("uch")
    code.type("uch. \nPlease reply as soon as ")
    expect(code.ghost).to_have_text("possible")
    code.press("Tab")
    code.type(".\nThank you very ")
    expect(code.ghost.first).to_contain_text("much")
    code.type("\nWe need to tha")
    code.press("Control+Space")
    expect(code.menu.first).to_be_visible()
    code.type("\n1")
    code.shows(
        "Thank you very much.",
        "Please reply as soon as possible.",
        "Thank you very",
        "We need to tha",
        "1",
    )


def test_the_menu_is_in_the_order_of_the_server(code, home, english):
    with Predictor(english, home / "profile.db") as predictor:
        ranked = [each.text for each in predictor.complete("We need to tha", 8)]
    start_afresh(code, "words.md")
    code.type("We need to tha")
    code.press("Control+Space")
    expect(code.menu).to_have_text(ranked)
    code.press("ArrowDown")
    code.press("Tab")
    code.type(".")
    code.shows(f"We need to {ranked[1]}.")


@pytest.mark.parametrize("name", ["a.rst", "a.tex"])
def test_no_menu_opens_unasked_to_take_the_tab(code, name):
    start_afresh(code, name)
    code.type("I look forw", delay=100)
    expect(code.ghost.first).to_contain_text("ard")
    expect(code.menu).to_have_count(0)
    code.press("Control+ArrowRight")
    expect(code.ghost.first).not_to_contain_text("ard")
    code.press("Tab")
    code.type(".")
    expect(code.lines).to_have_text(re.compile(r"I\slook\sforward\sto[\w\s]*\."))


def test_a_word_that_is_taken_before_another_stays_apart(code):
    code.open("words.md")
    code.press("Control+a")
    code.type("Anna")
    code.press("Home")
    code.type("Thank you very ")
    expect(code.ghost.first).to_contain_text("much")
    code.press("Tab")
    code.type("dear ")
    code.shows("Thank you very much dear Anna")


def test_saving_fixes_prose_and_leaves_data(code, project):
    for name, saved in [("saved.txt", "We received it."), ("data.csv", "I definately agree.")]:
        code.open(name)
        expect(code.marks).to_have_count(1)
        code.press("End")
        code.type(".")
        expect(code.page.locator(".tab.active.dirty")).to_have_count(1)
        code.press("Control+s")
        expect(code.page.locator(".tab.active.dirty")).to_have_count(0)
        assert (project / name).read_text() == saved


def test_a_bad_program_is_told_of_until_the_setting_is_mended(code, project):
    def choose(path):
        (project / ".vscode" / "settings.json").write_text(json.dumps({"predictor.path": path}))

    (project / ".vscode").mkdir()
    (project / "hangs").write_text("#!/bin/sh\nexec sleep 600")
    (project / "hangs").chmod(0o755)
    install_program(project / "bin" / "predictor")
    toasts = code.page.locator(".notification-toast:visible")
    code.open("disk.md")
    for path, told in [("absent", "not a program"), ("./hangs", "gave no answer in 30 s")]:
        choose(path)
        expect(toasts.filter(has_text=told)).to_have_count(1)
    expect(code.marks).to_have_count(0)
    choose("${workspaceFolder}/bin/predictor")
    expect(code.marks).to_have_count(1)
    expect(toasts).to_have_count(0)


def test_a_word_list_that_changes_on_disk_is_followed(code, project):
    code.open("disk.md")
    expect(code.marks).to_have_count(1)
    (project / ".predictor-words").write_text("abuot\nbeleive\n")
    expect(code.marks).to_have_count(0)
    (project / ".predictor-words").write_text("abuot\n")
    expect(code.marks).to_have_count(1)


def test_in_code_only_the_comment_is_marked(code):
    code.open("code.py")
    expect(code.marks).to_have_count(1)
    code.take_action('to "believe"')
    code.shows("beleive = 1  # I believe it")


def write_a_message(code):
    """The project's word is accepted, a typo is fixed, and Enter takes no suggestion."""
    code.type("It is abuot time that we beleive it.")
    expect(code.marks).to_have_count(1)
    code.take_action('to "believe"')
    code.shows("It is abuot time that we believe it.")
    expect(code.marks).to_have_count(0)
    code.press("End")
    code.type("\nThank you very m")
    expect(code.ghost.first).to_contain_text("uch")
    code.press("Control+Space")
    expect(code.menu.first).to_have_text("much")
    code.type("\n1")
    code.shows("It is abuot time that we believe it.", "Thank you very m", "1")


def test_a_notebook(code):
    code.page.get_by_role("treeitem", name="notes.ipynb").dblclick()
    code.page.locator(".markdown-cell-row.focused").wait_for(state="attached")
    code.page.locator(".notebook-toolbar-left").get_by_text("Markdown").click()
    expect(code.editor).to_be_visible()
    write_a_message(code)


def test_the_commit_message_box(code):
    code.press("Control+Shift+G")
    code.page.locator(".scm-editor .monaco-editor").click()
    write_a_message(code)
