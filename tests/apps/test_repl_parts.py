"""The parts of the REPL that need no terminal."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input.vt100_parser import Vt100Parser

from predictor import InputError, Predictor
from predictor.apps.repl import (
    PredictorAutoSuggest,
    PredictorCompleter,
    PredictorLexer,
    code_blocks,
    commit_message,
    rescue,
)
from predictor.apps.repl.draft import Draft
from predictor.apps.repl.drawing.wrapping import Rows, cells
from predictor.apps.repl.passages import ends_line, passage
from predictor.apps.repl.pastes import PasteParser
from predictor.apps.repl.profile_updates import ProfileUpdates
from predictor.files.text_file import MAX_TEXT_LENGTH, EditedFile
from predictor.prose.plain import pasted_code

texts = st.text("aaab  .\n\t\x1b日\u0301", max_size=120)


def typed(predictor, keys):
    draft = Draft(predictor)
    for key in keys:
        draft.type(key)
    return draft


@given(texts, st.integers(2, 12))
def test_passages_are_short_and_tile_the_text(text, size):
    index = 0
    while index <= len(text):
        start, end = passage(text, index, size)
        assert start == index
        assert end - start <= 3 * size
        assert "\n" not in text[start:end]
        index = end + ends_line(text, end)
        assert all(passage(text, each, size) == (start, end) for each in range(start, index))


@given(texts, st.integers(4, 30))
def test_rows_hold_all_the_text_and_fit(text, width):
    rows = Rows(text, width)
    every = [rows.at(0), *rows.below(rows.at(0))]
    assert "".join(text[row.start : row.end] + "\n" * row.last for row in every) == text + "\n"
    assert all(cells(text[row.start : row.end].removesuffix(" ")) <= width for row in every)
    assert list(rows.above(every[-1])) == every[-2::-1]


@pytest.mark.parametrize(
    "text",
    [
        "see http://beleive.example.org/abuot/i now",
        "see beleive.org and abuot@example.org now",
        "open ~/beleive or src/abuot or C:\\abuot now",
        "run `so i beleive abuot it` now",
        "run ``so i beleive abuot it`` now",
        "```\nso i beleive it\n```\n",
        "    so i beleive it",
        "use --beleive and #abuot and my_beleive now",
        "for i in items, (i) this, i. that, i.e. the letter i is x = i + 1",
        "the IDs of PCs at 3 GHz use OAuth, QString and DType here",
        "its users were well, as is their wont in the cant of thieves",
        "see `the cahce` is here",
    ],
)
def test_what_may_be_right_is_typed_as_it_is(predictor, text):
    assert typed(predictor, text).text == text


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("the cahce is ", "the cache is "),
        ("the tset fails ", "the test fails "),
        ("the tset\nfails ", "the test\nfails "),
        ("thanks alot for ", "thanks a lot for "),
        ("ok thats all for now ", "ok that's all for now "),
        ("I cant reproduce it ", "I can't reproduce it "),
        ("THe end. WHen ", "The end. When "),
        ("I beleive, and ", "I believe, and "),
        ("after `code` I beleive ", "after `code` I believe "),
        ("```\ncode\n```\nI beleive ", "```\ncode\n```\nI believe "),
        ('She said "i know" ', 'She said "I know" '),
    ],
)
def test_what_is_corrected_as_it_is_typed(predictor, keys, text):
    assert typed(predictor, keys).text == text


def test_backspace_takes_back_every_correction_of_one_key(predictor):
    draft = typed(predictor, "the cahce shoudl ")
    assert draft.text == "the cache should "
    draft.backspace()
    assert draft.text == "the cahce shoudl "
    assert not list(draft.corrected_words.between(draft.text, 0, draft.cursor))


def test_a_pasted_word_is_not_corrected_by_the_next(predictor):
    draft = Draft(predictor)
    draft.paste("I beleive ")
    for key in "it":
        draft.type(key)
    assert (draft.finish(), draft.text) == ("", "I beleive it")


def test_corrected_words_stay_marked_through_other_edits(predictor):
    def marked():
        spans = draft.corrected_words.between(draft.text, 0, len(draft.text))
        return [draft.text[start:end] for start, end in spans]

    draft = typed(predictor, "I beleive it is abuot time")
    draft.buffer.cursor_position = 0
    draft.paste("Well, ")
    draft.backspace()
    assert marked() == ["believe", "about"]
    draft.buffer.cursor_position = draft.text.index("lieve")
    draft.type("x")
    assert marked() == ["about"]
    draft.start()
    draft.paste("Well,I bexlieve it is about time")
    assert marked() == []


@pytest.mark.parametrize("text", ["take another look tomorow.", "see foo_b", "the dogs'"])
def test_completion_never_eats_punctuation(predictor, text):
    draft = typed(predictor, text)
    draft.tab()
    draft.tab()
    assert draft.text.startswith(text)


@pytest.mark.parametrize("text", ["", "It is a "])
def test_unlikely_words_are_shown_only_when_asked_for(predictor, text):
    draft = typed(predictor, text)
    assert draft.menu.choices == []
    draft.tab()
    assert (draft.text, len(draft.menu.choices)) == (text, 5)


def test_a_likely_next_word_is_shown_unasked(predictor):
    assert typed(predictor, "thank you very ").menu.choices[0].text == "much"


def test_only_the_lines_of_the_message_overflow():
    text = "\n".join(["s" * 51, "", "b" * 72, "b" * 74, "#" * 80, "diff --git a b", "+" * 80])
    spans = commit_message.overflows(text, 0, len(text))
    assert [text[start:end] for start, end in spans] == ["s", "bb"]


@pytest.mark.parametrize("mark", "#;")
def test_the_message_ends_at_the_scissors_line(mark):
    scissors = f"{mark} {'-' * 24} >8 {'-' * 24}\n{mark} Do not modify\n"
    text = f"Mend it\n{scissors}diff --git a b\n+fetch_all\n"
    assert commit_message.identifiers(text) == {"fetch_all": 1}
    assert not commit_message.is_written_by_git(text, len("Mend it"))
    assert commit_message.is_written_by_git(text, text.index("modify"))


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.setattr(rescue, "user_state_path", lambda *_, **__: tmp_path / "state")
    monkeypatch.setattr(rescue.tempfile, "gettempdir", lambda: str(tmp_path))
    return tmp_path / "state"


@pytest.mark.skipif(os.name != "posix", reason="modes and locks")
@pytest.mark.parametrize("is_blocked", [False, True])
def test_a_rescue_copy_is_private_and_offered_only_after_its_editor(state, tmp_path, is_blocked):
    if is_blocked:
        state.write_text("a file, where the folder should be")
    file, text = tmp_path / "note.txt", "new \udcff 日本\r\n"
    copy = rescue.RescueCopy(file, rescue.fingerprint("old"))
    copy.update(text)
    copy.flush()
    assert [path.stat().st_mode & 0o777 for path in (copy.path, copy.path.parent)] == [0o600, 0o700]
    assert rescue.rescued_texts(file, "old") == []
    copy.close(text)
    assert [found.text for found in rescue.rescued_texts(file, "old")] == [text]
    assert rescue.rescued_texts(tmp_path / "other.txt", "old") == []
    assert (rescue.rescued_texts(file, text), copy.path.exists()) == ([], False)


@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_key_checks_little_of_a_large_text(predictor, monkeypatch, gap):
    draft = Draft(predictor)
    draft.paste(f"This is a sentence of a long text.{gap}" * 30_000)
    sizes, check = [], predictor.check
    monkeypatch.setattr(
        predictor, "check", lambda text, **how: sizes.append(len(text)) or check(text, **how)
    )
    for key in "I beleive ":
        draft.type(key)
        draft.nearest_doubt()
    assert draft.text.endswith("I believe ")
    assert max(sizes) <= 1500


def test_a_profile_that_cannot_be_written_costs_no_text(english, tmp_path):
    draft = typed(Predictor(english, tmp_path / "folder" / "profile.db"), "some words")
    (tmp_path / "folder").write_text("a file, where the folder should be")
    assert "folder" in draft.updates.learn_entry(draft.text)
    assert draft.text == "some words"


@pytest.mark.parametrize(
    ("above", "line"),
    [
        ("Wifi password:", "purple walrus"),
        ("-----BEGIN KEY-----\r\nabc", "purple walrus\n-----END KEY-----"),
        ("Remember that my PIN", "is walrus"),
    ],
)
def test_a_new_line_is_secret_if_an_old_one_says_so(predictor, above, line):
    after = f"hello\n{above}\n{line}\ngoodbye\n"
    assert ProfileUpdates(predictor, private=False).learn_changes(f"{above}\n", after) == ""
    learned = {word["text"] for word in predictor.profile.contents()["words"]}
    assert learned - {"is"} == {"hello", "goodbye"}


@given(st.lists(st.sampled_from(["\x1b[200~", "\x1b[201~", "a", "bc\r"])), st.integers(1, 9))
def test_a_marked_paste_is_read_as_prompt_toolkit_reads_it(panes, size):
    def keys(parser_type):
        found, data = [], "".join(panes)
        parser = parser_type(found.append)
        for start in range(0, len(data), size):
            parser.feed(data[start : start + size])
        return found

    assert keys(PasteParser) == keys(Vt100Parser)


def test_private_text_stays_private_when_undo_brings_it_back(predictor):
    draft = Draft(predictor, private=True)
    draft.paste("purple walrus")
    draft.buffer.save_to_undo_stack()
    draft.buffer.text = ""
    draft.updates.toggle_private()
    draft.buffer.undo()
    draft.updates.learn_entry(draft.text)
    assert (draft.text, predictor.profile.history()) == ("purple walrus", [])


def test_what_is_too_long_is_refused_with_a_note(predictor, tmp_path):
    draft = typed(predictor, "some words")
    assert "20,000 characters" in draft.updates.learn_entry("word " * 4001)
    assert predictor.profile.version == 0
    draft.paste("x" * MAX_TEXT_LENGTH)
    assert (draft.text, draft.state.note[:10]) == ("some words", "Not pasted")
    (tmp_path / "large.txt").write_text("x" * (MAX_TEXT_LENGTH + 1))
    with pytest.raises(InputError, match="20,000,000 characters"):
        EditedFile(str(tmp_path / "large.txt"))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("", "cp1252"), *(("\ufeff", e) for e in ("utf-8", "utf-16-le", "utf-16-be"))],
)
def test_a_file_keeps_its_form(tmp_path, mark, encoding, line_end):
    def form(text):
        return (mark + text.replace("\n", line_end)).encode(encoding)

    path = tmp_path / "note.txt"
    path.write_bytes(form("café\nau lait\n"))
    file = EditedFile(str(path))
    assert file.text == "café\nau lait\n"
    file.save("thé\n" + file.text)
    assert path.read_bytes() == form("thé\ncafé\nau lait\n")


def test_mixed_line_ends_stay_as_they_are(tmp_path):
    path = tmp_path / "note.txt"
    path.write_bytes(b"a\r\nb\nc\rd")
    file = EditedFile(str(path))
    file.save(file.text + "\n")
    assert path.read_bytes() == b"a\r\nb\nc\rd\n"


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "note.txt"
    path.write_text("old")
    path.chmod(0o444)
    if os.access(path, os.W_OK):  # root may write any file, so it is given the owner's answer
        monkeypatch.setattr(os, "access", lambda path, _: bool(os.stat(path).st_mode & 0o200))
    with pytest.raises(PermissionError):
        EditedFile(str(path)).save("new")
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    ("name", "encoding", "cause"),
    [
        (".", None, "not an ordinary file"),
        ("missing/note.txt", None, "folder does not exist"),
        ("data", None, "not text"),
        ("data", "ascii", "not ascii"),
        ("data", "klingon", "no encoding"),
        ("data", "hex", "no encoding"),
    ],
)
def test_what_cannot_be_edited(tmp_path, name, encoding, cause):
    (tmp_path / "data").write_bytes(b"\x00\x81\xff")
    with pytest.raises(InputError, match=cause):
        EditedFile(str(tmp_path / name), encoding)


def test_the_completer(predictor):
    def first(text, cursor=None):
        found = PredictorCompleter(predictor).get_completions(
            Document(text, cursor), CompleteEvent()
        )
        return next((each.text, each.start_position) for each in found)

    assert first("thank you very m") == ("much", -1)
    assert first("for more infromat") == ("information", -8)
    assert first("thank you very much", 17) == ("mu", -2)


def test_the_auto_suggester_only_adds(predictor):
    suggest = PredictorAutoSuggest(predictor).get_suggestion
    assert suggest(Buffer(), Document("as soon as p")).text.startswith("ossible")
    assert suggest(Buffer(), Document("for more infromat")) is None


def test_the_lexer_notices_an_added_word(predictor):
    lexer, document = PredictorLexer(predictor), Document("Fine.\nI told Zorblat abuot it")

    def underlined():
        fragments = lexer.lex_document(document)(1)
        assert "".join(text for _, text in fragments) == document.lines[1]
        return [text for style, text in fragments if "underline" in style]

    before = lexer.invalidation_hash()
    assert underlined() == ["Zorblat", "abuot"]
    predictor.add_word("Zorblat")
    assert underlined() == ["abuot"]
    assert lexer.invalidation_hash() != before


@pytest.mark.parametrize("fence", ["```", "~~~", "````"])
def test_a_fenced_block_is_neither_underlined_nor_corrected(predictor, fence):
    wrong = "I beleive it"
    text = f"{wrong}\n\n{fence}sh\n{wrong}\n\n{wrong}\n{fence}\n{wrong}\n\n{fence}\n"
    draft = Draft(predictor)
    draft.paste(text)
    for key in wrong:
        draft.type(key)
    assert draft.text == text + wrong
    doubts = draft.doubts_between(0, len(draft.text))
    assert [text.count("\n", 0, doubt.start) for doubt in doubts] == [0, 7]
    line = PredictorLexer(predictor).lex_document(Document(draft.text))
    assert [n for n in range(11) if any(style for style, _ in line(n))] == [0, 7]


@given(st.lists(st.tuples(st.integers(0, 40), st.sampled_from(["```", "~~~", "", "$ a", "a b"]))))
def test_remembered_blocks_are_those_of_the_whole_text(edits):
    lines, code = ["a b"] * 41, code_blocks.CodeBlocks()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(code_blocks, "_MARGIN", 16)
        for number, line in edits:
            lines[number] = line
            text, end = "\n".join(lines), len("\n".join(lines[: number + 1]))
            expected = [block for block in pasted_code(text, 0, end) if block[1] >= end]
            assert code.between(text, end, end) == expected


@pytest.mark.parametrize("cue", ["My password is ", "Password:\n"])
def test_a_secret_is_not_corrected(predictor, cue):
    draft = typed(predictor, f"{cue}beleive \nI beleive ")
    assert draft.text == f"{cue}beleive \nI believe "
