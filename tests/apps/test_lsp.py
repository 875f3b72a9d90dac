import json
import os
import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import Predictor, Profile, tokenize
from predictor.apps.lsp import buffer as buffers
from predictor.apps.lsp.buffer import Buffer
from predictor.apps.lsp.session import Session
from predictor.prose import find_prose, with_lf
from support.lsp_client import Client, span
from support.samples import SAMPLES

WRONG = "I beleive that it is so.\n"


@pytest.fixture
def connect(tmp_path):
    clients = []

    def connect(encoding="utf-16", initialize=True):
        clients.append(Client(tmp_path, encoding, initialize))
        return clients[-1]

    yield connect
    for client in clients:
        client.close()


def words(mask):
    return [token for token in tokenize(mask) if token.kind == "word"]


def ranges(diagnostics):
    return [each["range"] for each in diagnostics]


@pytest.mark.parametrize(("encoding", "width"), [("utf-8", 7), ("utf-16", 4), ("utf-32", 3)])
def test_positions(connect, encoding, width):
    client = connect(encoding)
    assert client.capabilities["positionEncoding"] == encoding
    typo = span(2, width + 3, width + 10)
    assert ranges(client.open("a.txt", f"One\ftwo\u2028three.\r\n\r😀 ± {WRONG}")) == [typo]
    fix = client.actions(typo)[0]["edit"]["changes"][client.document["uri"]]
    assert fix == [{"range": typo, "newText": "believe"}]
    item = client.at("completion", 2, width + 6)["items"][0]
    assert item["textEdit"]["range"] == typo
    assert client.change({"range": typo, "text": "believe"}) == []
    changed = client.change(
        {"range": span(9, 0, 0), "text": "It is abuot time."},
        {"range": span(0, 999, 0, last=1), "text": ""},
    )
    assert ranges(changed) == [span(2, 6, 11)]


def test_completion_is_offered_only_in_prose(connect):
    client = connect()
    (client.folder / ".predictor-words").write_text("Zorblat\n")
    client.open("a.py", "x = 'thank_you very m'\n# Thank you\n# very m\n\n# Thank \n\n# Ask Zorb")
    assert client.at("completion", 0, 21)["items"] == []
    found = client.at("completion", 2, 8)
    assert found["isIncomplete"]
    assert found["items"][0]["textEdit"] == {"range": span(2, 7, 8), "newText": "much"}
    assert client.at("completion", 4, 8)["items"][0]["label"] == "you"
    assert "Zorblat" in [item["label"] for item in client.at("completion", 6, 10)["items"]]
    [phrase] = client.at("inlineCompletion", 2, 8)["items"]
    assert (phrase["insertText"].split()[0], phrase["range"]) == ("much", span(2, 7, 8))


def test_fix_all_leaves_code_and_names(connect):
    client = connect()
    found = client.open(
        "a", f"{WRONG}\n    It is teh end.\n\nAsk Mr Zorblatski abuot it.\n", "markdown"
    )
    severities = {each["range"]["start"]["character"]: each["severity"] for each in found}
    assert [severities[column] for column in (2, 7, 18)] == [2, 4, 2]
    assert {each["range"]["start"]["line"] for each in found} == {0, 4}
    [action] = client.actions(span(0, 0, 0), only=["source.fixAll"])
    assert action["edit"]["changes"][client.document["uri"]] == [
        {"range": span(0, 2, 9), "newText": "believe"},
        {"range": span(4, 18, 23), "newText": "about"},
    ]
    client.tell("textDocument/didClose", textDocument=client.document)
    assert client.diagnostics() == []


def fixed_lines(client, name, text, language):
    """The lines that "fix all" changes in a document."""
    client.open(name, text, language)
    actions = client.actions(span(0, 0, 0), only=["source.fixAll"])
    edits = (edit for each in actions for edit in each["edit"]["changes"][client.document["uri"]])
    return [edit["range"]["start"]["line"] for edit in edits]


def test_fix_all_leaves_a_file_that_may_be_data(connect):
    client = connect()
    for name, language in [("a.csv", "csv"), ("b.csv", "plaintext"), ("c.tsv", "text")]:
        assert fixed_lines(client, name, WRONG, language) == []
        assert ranges(client.diagnostics()) == [span(0, 2, 9)]
    for name, language in [("a.txt", "plaintext"), ("untitled:1", "plaintext"), ("a.x", "latex")]:
        assert fixed_lines(client, name, WRONG, language) == [0]


def test_fix_all_leaves_a_heading_that_another_file_links_to(connect):
    client = connect()
    (client.folder / "predictor.toml").touch()
    text = f"# How to recieve mail\n\n{WRONG}"
    assert fixed_lines(client, "a.md", text, "markdown") == [0, 2]
    (client.folder / "b.md").write_text("See [this](a.md#how-to-recieve-mail).")
    assert fixed_lines(client, "a.md", text, "markdown") == [2]


def test_fix_all_treats_a_cell_as_a_part_of_its_notebook(connect):
    client = connect()
    notebook, text = client.folder / "a.ipynb", f"# How to recieve mail\n\n{WRONG}"
    uri = notebook.as_uri().replace("file://", "vscode-notebook-cell:") + "#W0"
    assert fixed_lines(client, uri, f"x = 1\n# {WRONG}", "python") == [1]
    for start in ("%%writefile a.csv", "\n%%bash"):
        assert fixed_lines(client, uri, f"{start}\n# {WRONG}", "python") == []
    assert fixed_lines(client, uri, text, "markdown") == [0, 2]
    sources = [text, "See [this](#How-to-recieve-mail)."]
    cells = [{"cell_type": "markdown", "source": [source]} for source in sources]
    notebook.write_text(json.dumps({"cells": cells}))
    assert fixed_lines(client, uri, text, "markdown") == [2]


def test_a_completion_does_not_run_into_the_next_word(connect):
    client = connect()
    lines = [
        *(("Thank you very ", after, "much ") for after in ("Anna", "*Anna*", "`f`", "(Anna)")),
        *(("Thank you very m", after, "much") for after in ("", " Anna", ".", ")")),
        ("*Thank you very m", "*", "much"),
    ]
    for before, after, new in lines:
        client.open("a.md", before + after)
        assert client.at("completion", 0, len(before))["items"][0]["textEdit"]["newText"] == new
        [phrase] = client.at("inlineCompletion", 0, len(before))["items"]
        assert phrase["insertText"].endswith(" ") == new.endswith(" ")


def test_adding_comes_first_for_an_unknown_name_and_last_for_a_typo(connect):
    client = connect()
    name, typo = (
        [action["title"].split()[0] for action in client.actions(each["range"], only=["quickfix"])]
        for each in client.open("a.txt", f"Ask Mr Zorblatski. {WRONG}")
    )
    assert name[:3] == ["Add", "Add", "Change"]
    assert typo[-3:] == ["Change", "Add", "Add"]


def test_words_are_added_and_nothing_else_is_stored(connect, english):
    client, profile = connect(), Path(os.environ["PREDICTOR_PROFILE"])
    found = client.open("a.txt", "Ask Mr Zorblatski, Mr Quuxenberg and Mr Xyloqath.\n")
    client.at("completion", 0, 3)
    for diagnostic, which in zip(found, ("Project", "Personal"), strict=False):
        assert not profile.exists()
        commands = [each.get("command", {}) for each in client.actions(diagnostic["range"])]
        [command] = [each for each in commands if which in each.get("command", "")]
        client.ask("workspace/executeCommand", **command)
    assert ranges(client.diagnostics()) == ranges(found[2:])
    assert (client.folder / ".predictor-words").read_text() == "Zorblatski\n"
    with Profile(profile) as stored:
        assert stored.words() == ["Quuxenberg"]
    with Predictor(english, profile) as elsewhere:
        elsewhere.add_word("Xyloqath")
    assert client.change() == []


def test_wrong_settings_are_told_of_and_followed_once_mended(connect):
    client = connect()
    (client.folder / "predictor.toml").write_text("wrods = []")
    assert len(client.open("a.txt", WRONG)) == 1
    assert "no setting 'wrods'" in client.notices[0]["params"]["message"]
    (client.folder / "predictor.toml").write_text("words = ['beleive']")
    assert client.change() == []


def test_bad_input_does_not_end_the_server(connect):
    client = connect()
    for body in (b"{", b"[]", b"", b"\xff\xfe", b"[" * 100_000, b'{"id": 1}'):
        client.frame(body)
        assert "error" in client.read()
    client.write(b"junk\r\n\r\nContent-Length: x\r\n\r\nContent-Length: 99999999999\r\n\r\n{}")
    assert client.reply("textDocument/completion", position=3)["error"]["code"] == -32602
    client.tell("textDocument/didOpen", textDocument=None)
    command = {"command": "predictor.addToPersonalList", "arguments": ["12", "file:///a"]}
    assert (
        "cannot be added" in client.reply("workspace/executeCommand", **command)["error"]["message"]
    )
    client.frame(
        b'{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": {"uri":'
        b'"untitled:1", "languageId": "", "version": 1, "text": "caf\xe9 \\ud800. I beleive it"}}}'
    )
    assert ranges(client.diagnostics()) == [span(0, 10, 17)]
    # If it stayed open, a pause could publish its marks after those of the next.
    client.tell("textDocument/didClose", textDocument={"uri": "untitled:1"})
    found = client.open("a.md", "x" * 1_000_000 + f". {WRONG}")
    assert ranges(found) == [span(0, 1_000_004, 1_000_011)]
    assert client.ask("shutdown") is None
    client.tell("exit")
    assert client.server.wait() == 0


def test_requests_out_of_turn_are_errors(connect):
    client = connect(initialize=False)
    item = {"uri": "untitled:1", "languageId": "", "version": 1, "text": WRONG}
    client.tell("textDocument/didOpen", textDocument=item)
    assert client.reply("initialize", capabilities=3)["error"]["code"] == -32602
    assert client.reply("shutdown")["error"]["code"] == -32002
    client.initialize(trace="compact")
    assert client.reply("initialize", capabilities={})["error"]["code"] == -32600
    assert client.ask("shutdown") is None
    client.tell("textDocument/didOpen", textDocument=item)
    assert client.reply("shutdown")["error"]["code"] == -32600
    assert client.notices == []
    client.tell("exit")
    assert client.server.wait() == 0


def test_every_item_matches_what_was_typed_equally(connect):
    client = connect()
    client.open("a.txt", "We need to tha\nI don'")
    assert {item["filterText"] for item in client.at("completion", 0, 14)["items"]} == {"tha"}
    assert "filterText" not in client.at("completion", 1, 6)["items"][0]


def test_a_space_opens_the_menu_only_where_there_is_no_ghost_text(connect):
    assert connect().capabilities["completionProvider"]["triggerCharacters"] == [" "]
    client = connect(initialize=False)
    client.initialize(capabilities={"textDocument": {"inlineCompletion": {}}})
    assert "triggerCharacters" not in client.capabilities["completionProvider"]


def test_ghost_text_comes_unasked_only_if_likely_and_not_at_an_indent(connect):
    client = connect()
    client.open("a.txt", "Thank you very \n\nIt is in the \n\nThank you very\n  ")
    for line, column, is_shown in [(0, 15, True), (2, 13, False), (5, 2, False)]:
        assert len(client.at("inlineCompletion", line, column, trigger=1)["items"]) == 1
        assert len(client.at("inlineCompletion", line, column, trigger=2)["items"]) == is_shown


def test_a_word_is_marked_once_it_is_finished(connect):
    client = connect()
    client.open("a.txt", "I beleiv")
    client.notices.clear()
    client.change({"range": span(0, 8, 8), "text": "e"})
    assert client.notices[0]["params"]["diagnostics"] == []
    client.notices.clear()
    client.change({"range": span(0, 9, 9), "text": " "})
    assert ranges(client.notices[-1]["params"]["diagnostics"]) == [span(0, 2, 9)]
    client.tell(
        "textDocument/didChange",
        textDocument=client.document | {"version": 3},
        contentChanges=[{"range": span(0, 10, 10), "text": "abuot"}],
    )
    assert ranges(client.wait_for_diagnostics(2))[1] == span(0, 10, 15)


def test_changes_on_disk_are_followed_without_an_edit(connect, english):
    client = connect()
    (client.folder / "docs").mkdir()
    assert len(client.open("docs/a.txt", "I beleive it is abuot Mr Zorblatski.")) == 3
    (client.folder / ".predictor-words").write_text("abuot\n")
    assert ranges(client.wait_for_diagnostics(2)) == [span(0, 2, 9), span(0, 25, 35)]
    with Predictor(english, os.environ["PREDICTOR_PROFILE"]) as elsewhere:
        elsewhere.add_word("Zorblatski")
    assert ranges(client.wait_for_diagnostics(1)) == [span(0, 2, 9)]
    (client.folder / "docs" / "predictor.toml").write_text("words = ['beleive', 'abuot']")
    assert client.wait_for_diagnostics(0) == []


@pytest.mark.parametrize(
    "uri",
    [
        "git:{path}/a.md?%7B%22ref%22%3A%22HEAD%22%7D",
        "vscode-notebook-cell:{path}/a.ipynb#W0sZmlsZQ%3D%3D",
        "vscode-notebook-cell://localhost%3A8080{path}/a.ipynb#W0sZmlsZQ%3D%3D",
        "vscode-scm:git/scm0/input?rootUri%3Dfile%253A%252F%252F{twice}",
        "untitled:{path}/a.md",
    ],
)
def test_a_document_that_is_no_file_keeps_its_project(connect, uri):
    client = connect()
    (project := client.folder / "C++ & café").mkdir()
    (project / ".predictor-words").write_text("abuot\n")
    path = project.as_uri().removeprefix("file://")
    uri = uri.format(path=path, twice=quote(path.replace("/", "%2F")))
    found = client.open(uri, f"It is abuot time.\n\n    {WRONG}\n{WRONG}", "markdown")
    assert ranges(found) == [span(4, 2, 9)]


def test_a_word_goes_to_the_list_of_its_own_workspace_folder(connect):
    client = connect(initialize=False)
    names = ["first", "second", "third"]
    folders = [{"uri": (client.folder / name).as_uri(), "name": name} for name in names]
    client.initialize(rootUri=folders[0]["uri"], workspaceFolders=folders[:2])
    client.tell("workspace/didChangeWorkspaceFolders", event={"added": folders[2:], "removed": []})
    for name in names:
        (client.folder / name / "docs").mkdir(parents=True)
        [found] = client.open(f"{name}/docs/a.txt", WRONG)
        client.ask("workspace/executeCommand", **client.actions(found["range"])[-2]["command"])
        assert (client.folder / name / ".predictor-words").read_text() == "beleive\n"


def test_a_new_buffer_outside_any_folder_has_no_project(connect):
    client = connect(initialize=False)
    client.initialize(rootUri=None)
    [found] = client.open("untitled:Untitled-1", WRONG, "plaintext")
    titles = [action["title"] for action in client.actions(found["range"], only=["quickfix"])]
    assert titles[-1] == 'Add "beleive" to your word list'


def test_a_word_that_other_files_use_in_code_is_not_fixed(connect, program):
    client = connect()
    subprocess.run([program("git"), "init", "-q", client.folder], check=True)
    (other := client.folder / "b.py").write_text("# It is the enviroment.\n")
    client.open("a.md", "It is a part of the enviroment.")
    assert len(client.actions(span(0, 0, 0), only=["source.fixAll"])) == 1
    other.write_text("getEnviroment = 1\n")
    client.tell("textDocument/didSave", textDocument={"uri": other.as_uri()})
    assert client.actions(span(0, 0, 0), only=["source.fixAll"]) == []


def test_a_doubled_word_is_fixed_and_cannot_be_added(connect):
    client = connect()
    [found] = client.open("a.txt", "I saw the the cat.")
    [action] = client.actions(found["range"], only=["quickfix"])
    assert action["title"] == 'Change "the the" to "the"'


def test_a_doubt_is_marked_however_far_from_the_last_edit(connect):
    found = connect().open("a.txt", "It is so.\n\n" * 1000 + "Ask Mr Zorblatski.")
    assert ranges(found) == [span(2000, 7, 17)]


def test_exit_without_shutdown_is_a_failure(connect):
    client = connect()
    client.tell("exit")
    assert client.server.wait() == 1


def test_a_long_list_keeps_the_errors_nearest_to_the_edit(connect):
    client = connect()
    client.open("a.txt", f"{WRONG}\n" * 1200)
    found = client.change({"range": span(2400, 0, 0), "text": "It is abuot time."})
    assert (len(found), found[-1]["range"]) == (1000, span(2400, 6, 11))


@pytest.mark.parametrize("format", ["text", "markdown", "rst", "latex", "html", "python", "c"])
@given(data=st.data())
def test_edits_give_the_prose_of_reading_afresh(format, data):
    text = "\n\n".join(
        [SAMPLES[format].removesuffix("<!-- NO") + "~~~" * (format == "markdown")] * 3
    )
    pieces = ["", "\n", "\n\n", "\r", "word ", "    ", *SAMPLES[format].splitlines(True)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(buffers, "SHORT", 1)
        buffer = Buffer(text, format, lambda *_: [])
        for _ in range(3):
            first = data.draw(st.integers(0, len(buffer.lines) - 1))
            last = min(first + data.draw(st.integers(0, 2)), len(buffer.lines) - 1)
            new = data.draw(st.sampled_from(pieces))
            text = "".join([*buffer.lines[:first], new, *buffer.lines[last:]])
            buffer.replace((first, 0), (last, 0), new)
    assert "".join(buffer.lines) == text
    assert "".join(block.text for block in buffer.blocks) == with_lf(text)
    mask = "".join(block.prose.mask for block in buffer.blocks)
    assert words(mask) == words(find_prose(with_lf(text), format).mask)


@pytest.mark.parametrize(
    ("format", "unit"),
    [
        ("markdown", "It is line {} of the text.\n\n"),
        ("markdown", "- It is line {} of the text.\n"),
        ("markdown", "It is line {} of the text.\n"),
        ("text", "It is line {} of the text.\n"),
        ("rst", "It is line {} of the text.\n\n"),
        ("python", "x = {}  # It is a line of the text.\n"),
    ],
)
def test_an_edit_checks_only_the_text_near_it(predictor, tmp_path, format, unit):
    text, sizes = "".join(unit.format(number) for number in range(2000)), []
    file = Session(lambda _: predictor, None).open((tmp_path / "a").as_uri(), 1, format, text)
    buffer, check = file.buffer, file.rules.check(file.code, file.knowledge)
    buffer.check_again(lambda *args: sizes.append(len(args[0])) or check(*args), lambda _: False)
    column = buffer.lines[1000].index("It")
    buffer.replace((1000, column), (1000, column), WRONG.strip() + " ")
    assert [(line, f.original) for line, f in buffer.findings(0, 4000)] == [(1000, "beleive")]
    assert 0 < sum(sizes) < len(text) / 4


def test_the_marks_follow_the_code_of_other_files(connect):
    client = connect()
    (client.folder / "predictor.toml").touch()
    (other := client.folder / "b.py").write_text("reciper = reciper + reciper * reciper\n")
    client.open("a.md", "The reciper hands each job to a worker.")
    assert client.wait_for_diagnostics(0) == []
    other.write_text("x = 1\n")
    client.tell("textDocument/didSave", textDocument={"uri": other.as_uri()})
    assert ranges(client.wait_for_diagnostics(1)) == [span(0, 4, 11)]


def test_fix_all_is_not_worked_out_at_each_move_of_the_cursor(connect):
    client = connect()
    client.open("a.txt", f"\n{WRONG}")
    assert client.actions(span(0, 0, 0), triggerKind=2) == []
    for context in ({}, {"triggerKind": 1}, {"triggerKind": 2, "only": ["source.fixAll"]}):
        [action] = client.actions(span(0, 0, 0), **context)
        assert action["kind"] == "source.fixAll.predictor"
