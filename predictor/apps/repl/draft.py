"""The text being written, and what each kind of key does to it. Nothing here draws."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from predictor import Edit, PredictorError
from predictor.apps.repl import commit_message
from predictor.apps.repl.autocorrect import corrections
from predictor.apps.repl.commit_wrapping import line_break, soft_break, unwrapped
from predictor.apps.repl.corrected_words import CorrectedWords
from predictor.apps.repl.passages import ends_line
from predictor.apps.repl.profile_updates import ProfileUpdates
from predictor.apps.repl.state import Menu, UIState
from predictor.apps.repl.suggestions import (
    Choice,
    Ghost,
    completions,
    ghost_of,
    likely_replacement,
    phrase,
    replacements,
    with_identifiers,
    worth_reading,
)
from predictor.apps.repl.underlines import Underlines
from predictor.files.text_file import MAX_TEXT_LENGTH

if TYPE_CHECKING:
    from predictor import Predictor

UNDO_CHARACTERS, MIN_UNDOS = 50_000_000, 10
_MAX_INDENT = 200
_CLOSERS = frozenset(",.;:!?)]}”’…")


class _Buffer(Buffer):
    def save_to_undo_stack(self, clear_redo_stack: bool = True) -> None:
        """Save an undo step. Each holds a copy of the whole text, so a large text keeps fewer."""
        super().save_to_undo_stack(clear_redo_stack)
        del self._undo_stack[: -max(UNDO_CHARACTERS // (len(self.text) + 1), MIN_UNDOS)]


class Draft:
    """The text being written, with its menu, underlines and undo steps."""

    def __init__(
        self, predictor: Predictor, *, k: int = 5, autocorrect: bool = True, private: bool = False
    ) -> None:
        self.predictor, self.k, self.autocorrect = predictor, k, autocorrect
        self.updates = ProfileUpdates(predictor, private)
        self.underlines = Underlines(predictor)
        self.corrected_words = CorrectedWords()
        self._picked_words = CorrectedWords()  # completions, which are never corrected unasked
        self.is_commit_message = False
        self._identifiers: Mapping[str, int] = {}
        self._length = 0  # of the text before its latest change
        self._replacing_at: int | None = None
        self.keys_typed = self.keys_saved = 0
        self.state = UIState(edited_at=0)
        self.buffer = _Buffer(
            history=InMemoryHistory(),
            on_text_changed=self._text_changed,
            on_cursor_position_changed=self._cursor_moved,
        )

    @property
    def text(self) -> str:
        return self.buffer.text

    @property
    def cursor(self) -> int:
        return self.buffer.cursor_position

    def start(self, text: str = "", note: str = "") -> None:
        self.buffer.reset(Document(text, 0))
        self.state = UIState(edited_at=None if text else 0, note=note)
        self.corrected_words, self._length = CorrectedWords(), len(text)
        self._picked_words = CorrectedWords()
        self.updates.start(text)

    def treat_as_commit_message(self) -> None:
        """Know and offer the identifiers of the diff, and leave git's own lines unchecked."""
        self.is_commit_message, self._identifiers = True, commit_message.identifiers(self.text)
        self.predictor = self.predictor.with_vouched(self._identifiers)
        self.underlines = Underlines(self.predictor)

    # What is on offer

    @property
    def menu(self) -> Menu:
        """The open menu. Words are offered only after an edit, so moving never inserts one."""
        if self.state.menu is None:
            self.state.menu = menu = Menu([])
            if self.state.edited_at is not None and not self._is_indenting():
                with self._reporting():
                    menu.choices = self._completions()
        return self.state.menu

    def _completions(self) -> list[Choice]:
        words = completions(self.predictor, self._unwrapped(), self.cursor, self.k)
        words = with_identifiers(words, self._identifiers, self.text, self.cursor)[: self.k]
        return words if self.state.wants_menu else worth_reading(words, self.cursor)

    def _unwrapped(self) -> str:
        return unwrapped(self.text, self.cursor) if self.is_commit_message else self.text

    def _ask_for_menu(self) -> None:
        self.state.edited_at, self.state.wants_menu, self.state.menu = self.cursor, True, None

    def _is_indenting(self) -> bool:
        line = self.text[max(self.cursor - _MAX_INDENT, 0) : self.cursor].rpartition("\n")[2]
        return bool(self.text) and not line.strip()

    def ghost(self, room: int) -> Ghost | None:
        """The phrase at the end of the line, as far as it fits in `room` cells."""
        menu = self.menu
        if not menu.choices or menu.doubt or not ends_line(self.text, self.cursor):
            return None
        offer = menu.choices[menu.selected or 0]
        if menu.selected is None and offer.probability is not None:
            with self._reporting():
                offer = phrase(self.predictor, self._unwrapped(), self.cursor) or offer
        return ghost_of(offer, self.text[offer.start : self.cursor], room)

    def doubts_between(self, start: int, end: int) -> list[Edit]:
        with self._reporting():
            doubts = self.underlines.between(self.text, start, end, self.state.edited_at)
            return [doubt for doubt in doubts if not self._is_vouched_by_git(doubt)]
        return []

    def _is_vouched_by_git(self, doubt: Edit) -> bool:
        """Whether a word is in git's own lines, or is an unknown name that the diff has."""
        return self.is_commit_message and (
            (doubt.kind == "unknown" and doubt.original in self._identifiers)
            or commit_message.is_written_by_git(self.text, doubt.start)
        )

    def nearest_doubt(self) -> Edit | None:
        """The last doubt on this line that starts before the cursor, or else the line's first."""
        doubts = self.doubts_between(self.cursor, self.cursor)
        passed = [doubt for doubt in doubts if doubt.start <= self.cursor]
        return passed[-1] if passed else next(iter(doubts), None)

    # Typing

    def type(self, key: str) -> None:
        """Insert a character. A space or a line break also corrects the last few words."""
        self.keys_typed += 1
        if key in _CLOSERS or key.isspace():
            self.drop_spare_space()
        typed_from = self.cursor if self.state.typed_from is None else self.state.typed_from
        edits = []
        if key.isspace():
            self.buffer.save_to_undo_stack()
            edits = self._sure_corrections(typed_from)
        self.buffer.insert_text(key)
        self._autocorrect(edits)
        self.state.typed_from = typed_from
        self._wrap()

    def _wrap(self) -> None:
        """Break a long line of a commit's body, within the step of undo that made it long."""
        while self.is_commit_message and (gap := line_break(self.text, self.cursor)):
            state, growth = self.state, len(gap.text) - (gap.end - gap.start)
            self._replace(gap.start, gap.end, gap.text, self.cursor, is_step=False)
            if state.typed_from is not None and state.typed_from > gap.start:
                state.typed_from += growth
            state.corrected = () if growth else state.corrected  # their places would be wrong
            self.state, state.edited_at = state, self.cursor

    def finish(self) -> str:
        """Correct the last words, as no more will follow. Returns a note of what changed."""
        if ends_line(self.text, self.cursor):  # or else the space parts two words
            self.drop_spare_space()
        if self.state.typed_from is None:
            return ""
        edits = self._sure_corrections(self.state.typed_from, finished=True)
        self._autocorrect(edits)
        return self.state.note if edits else ""

    def paste(self, text: str) -> None:
        if len(self.text) + len(text) > MAX_TEXT_LENGTH:
            self.state.note = f"Not pasted: a text may have {MAX_TEXT_LENGTH:,} characters"
            return
        if self.buffer.selection_state:
            self.buffer.cut_selection()
        self.buffer.save_to_undo_stack()
        self.buffer.insert_text(text)

    def tab(self) -> None:
        if self.menu.choices:
            self.pick()
        elif self._is_indenting():
            self.type("\t")
        else:  # no word is in sight, so the first Tab only asks for the menu
            self._ask_for_menu()

    def backspace(self) -> None:
        if self.state.corrected:
            self._take_back(self.state.corrected)
            return
        typed_from = self.state.typed_from
        self.buffer.delete_before_cursor(min(self.cursor, 1))
        if typed_from is not None:
            self.state.typed_from = min(typed_from, self.cursor)

    def drop_spare_space(self) -> None:
        """Remove the space that came with a completion, if it is just before the cursor."""
        if self.state.spare_space:
            self.keys_saved -= 1
            typed_from = self.state.typed_from
            self.buffer.delete_before_cursor()
            self.state.typed_from = typed_from

    # Choosing

    def select(self, step: int) -> None:
        if not self.menu.choices and not self.menu.doubt:
            self._ask_for_menu()
        self.menu.move(step)
        if not self.menu.doubt:
            self.keys_typed += 1
            self.keys_saved -= 1

    def pick(self, number: int | None = None) -> None:
        """Take an entry of the menu: by default the selected one, or else the first."""
        menu = self.menu
        number = (menu.selected or 0) if number is None else number
        if number >= len(menu.choices):
            return
        if menu.doubt:
            self._correct(menu.doubt, menu.choices[number])
        else:
            self.complete(menu.choices[number])

    def complete(self, choice: Choice) -> None:
        following = self.text[choice.end : choice.end + 1]
        space = " " if ends_line(self.text, choice.end) or following.isalnum() else ""
        space = "" if choice.text.endswith(("'", "’")) else space  # an elision, as in "l'eau"
        self.keys_typed += 1
        self.keys_saved += len(choice.text + space) - (choice.end - choice.start) - 1
        typed_from, typed = self.state.typed_from, self.text[choice.start : choice.end]
        self._replace(choice.start, choice.end, choice.text + space, choice.end)
        self._picked_words.add(Edit(choice.start, choice.end, typed, choice.text, 1.0, "spelling"))
        if typed_from is not None and typed_from < choice.start:  # it may settle those before it
            self._autocorrect(self._sure_corrections(typed_from))
            self.state.typed_from = typed_from
        self.state.spare_space = bool(space)
        self._wrap()

    # Correcting

    def fix(self, doubt: Edit) -> None:
        """Take the likeliest replacement or, if none is likely, show what there is."""
        if choice := likely_replacement(doubt):
            self._correct(doubt, choice)
        else:
            self.state.menu = Menu(replacements(doubt), doubt)

    def fix_all(self, start: int, end: int) -> None:
        """Take the likeliest replacement of each word in a span that is underlined as an error."""
        doubts = [each for each in self.doubts_between(start, end) if likely_replacement(each)]
        if edits := [each for each in reversed(doubts) if start < each.end and each.start <= end]:
            self._autocorrect(edits)
        else:
            self.state.note = "Nothing to fix"

    def undo_correction(self) -> None:
        """Take back the last marked correction before the cursor, however long ago it was made."""
        if made := list(self.corrected_words.edits_between(self.text, 0, self.cursor)):
            self._take_back((made[-1],))
        else:
            self.state.note = "No correction to undo"

    def show_alternatives(self) -> None:
        """Open the menu of the nearest doubt or, if that is open already, of the one before."""
        doubt = self.nearest_doubt()
        if (shown := self.menu.doubt) in (doubts := self.doubts_between(self.cursor, self.cursor)):
            doubt = doubts[doubts.index(shown) - 1]
        if doubt:
            self.state.menu = Menu(replacements(doubt), doubt)
        else:
            self.state.note = "No doubtful word on this line"

    def close_menu(self) -> None:
        self.state.menu = None

    def keep(self, doubt: Edit, *, for_good: bool) -> None:
        """Stop underlining a word. With `for_good`, also add it to the profile."""
        self.underlines.ignored.add(doubt.original)
        self.close_menu()
        if for_good:
            with self._reporting():
                self.predictor.profile.add_words(doubt.original.split())
                self.state.note = f"Added {doubt.original}"

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Show a profile error as a note, so that it does not cost the text being written."""
        try:
            yield
        except (PredictorError, OSError) as error:
            self.state.note = self.state.note or str(error)

    def _sure_corrections(self, typed_from: int, *, finished: bool = False) -> list[Edit]:
        if not self.autocorrect or typed_from == self.cursor:
            return []
        seam = soft_break(self.text, self.cursor) if self.is_commit_message else None
        with self._reporting():
            edits = corrections(
                self.predictor,
                self.text,
                self.cursor,
                typed_from=typed_from,
                finished=finished,
                seam=seam,
            )
            return [edit for edit in edits if self._may_change(edit)]
        return []

    def _may_change(self, edit: Edit) -> bool:
        return not (
            edit.original in self.underlines.ignored
            or any(self.corrected_words.between(self.text, edit.start, edit.end))
            or any(self._picked_words.between(self.text, edit.start, edit.end))
            or self.underlines.code.between(self.text, edit.end, edit.end)
            or self._is_vouched_by_git(edit)
        )

    def _autocorrect(self, edits: list[Edit]) -> None:
        """Make some edits, the last in the text first, so that Backspace can take them back."""
        for edit in edits:
            is_first = edit is edits[0]  # they are one step of undo
            self._replace(edit.start, edit.end, edit.replacement or "", self.cursor, is_first)
            self.corrected_words.add(edit)
        if edits:
            self.state.corrected = tuple(edits)
            self.state.note = _on_one_line(f"{e.original} → {e.replacement}" for e in edits[::-1])

    def _correct(self, edit: Edit, choice: Choice) -> None:
        spare_space = self.state.spare_space
        self._replace(edit.start, edit.end, choice.text, self.cursor)
        self.state.spare_space = spare_space
        self.state.note = f"{edit.original} → {choice.text}"

    def _take_back(self, edits: tuple[Edit, ...]) -> None:
        typed_from = self.state.typed_from
        for edit in reversed(edits):
            self.corrected_words.discard(edit)
            end = edit.start + len(edit.replacement or "")
            self._replace(edit.start, end, edit.original, self.cursor)
            self.underlines.ignored.add(edit.original)
        self.state.typed_from = typed_from and min(typed_from, self.cursor)
        self.state.note = "Kept " + _on_one_line(edit.original for edit in reversed(edits))
        with self._reporting():
            for edit in edits:
                self.updates.reject(edit)

    def _replace(self, start: int, end: int, new: str, cursor: int, is_step: bool = True) -> None:
        """Change a span, as a step of undo. The cursor keeps its place among the other words."""
        if is_step:
            self.buffer.save_to_undo_stack()
        if cursor > start or cursor == end:
            cursor = max(cursor, end) + len(new) - (end - start)
        self._replacing_at = min(end, start + len(new))
        self.buffer.document = Document(self.text[:start] + new + self.text[end:], cursor)
        self.state, self._replacing_at = UIState(edited_at=cursor), None

    def _text_changed(self, _: Buffer) -> None:
        growth, self._length = len(self.text) - self._length, len(self.text)
        at_cursor = self.cursor - max(growth, 0)  # where keys insert and delete
        place = at_cursor if self._replacing_at is None else self._replacing_at
        self.corrected_words.follow(place, growth)
        self._picked_words.follow(place, growth)
        self.state, self.updates.has_begun = UIState(edited_at=self.cursor), True

    def _cursor_moved(self, _: Buffer) -> None:
        if self.cursor != self.state.edited_at:
            self.state = UIState()


def _on_one_line(items: Iterable[str]) -> str:
    return " ".join(", ".join(items).split())
