"""The editor: one file on the whole screen."""

from __future__ import annotations

import time
import warnings
from itertools import takewhile
from operator import eq

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, emacs_mode, has_focus, vi_navigation_mode
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.key_binding.bindings.search import start_forward_incremental_search
from prompt_toolkit.key_binding.vi_state import InputMode
from prompt_toolkit.layout import BufferControl, ConditionalContainer, FormattedTextControl, Window
from prompt_toolkit.layout.processors import BeforeInput

from predictor import PredictorError
from predictor.apps.repl.commit_message import is_commit_message
from predictor.apps.repl.draft import Draft
from predictor.apps.repl.drawing.text_view import TextView
from predictor.apps.repl.drawing.wrapping import clipped
from predictor.apps.repl.rescue import RescueCopy, fingerprint, rescued_texts
from predictor.apps.repl.screen import Screen
from predictor.files.text_file import EditedFile

ASK_TO_ABANDON = "Not saved. Ctrl-C again abandons the changes; Ctrl-Q saves them"
ASK_TO_OVERWRITE = "Another program has changed the file. Save again to overwrite it"
ASK_TO_REVERT = "The file has changes that the rescued text lacks. Save again to overwrite them"
TITLE_WIDTH = 24
NO_RESCUE = "No rescue copy can be written, so a crash would lose what is not saved"


class Editor:
    """The full-screen editor of one file."""

    def __init__(self, draft: Draft, file: EditedFile, *, vi: bool = False) -> None:
        self.draft, self.file = draft, file
        self.rescued: str | None = None  # the path of a copy of text that could not be saved
        self._has_saved = self._needs_rescue = False
        self._would_revert = False  # the restored text was made from another version of the file
        self._command = Buffer(multiline=False)
        command_line = Window(BufferControl(self._command, [BeforeInput(":")]), height=1)
        draft.start(file.text)
        if is_commit_message(file.path):
            draft.treat_as_commit_message()
        self._on_disk = fingerprint(file.text)
        self._copy = RescueCopy(file.path, self._on_disk)
        self._offers = rescued_texts(file.path, file.text)
        has_notice = Condition(lambda: bool(self._offers) or self._copy.has_failed)
        notice = Window(FormattedTextControl(self._notice), height=1)
        draft.buffer.on_text_changed += lambda _: self._copy.update(self._unsaved())
        self.screen = Screen(
            draft,
            enter=lambda _: draft.type("\n"),
            add_keys=self._add_keys,
            hints=[("^Q", "save and quit"), ("^C", "abandon"), ("^S", "save")],
            more_help=[
                ("Alt-S", "search forwards"),
                ("Ctrl-R", "search backwards"),
                ("Ctrl-S", "save"),
                ("Ctrl-Q", "save and quit"),
                ("Ctrl-C", "abandon the changes"),
            ],
            title=lambda: clipped(file.path.name, TITLE_WIDTH) + "*" * self._is_changed(),
            bars=[
                ConditionalContainer(notice, has_notice),
                ConditionalContainer(command_line, has_focus(self._command)),
            ],
            full=True,
            vi=vi,
        )

    def run(self) -> bool:
        """Edit until the person leaves. Returns False if the edit was abandoned."""
        original = self.file.text
        try:
            finished = self.screen.run(inserting=not original)
        except EOFError:
            finished, self._needs_rescue = False, True
        except BaseException:
            self._needs_rescue = True
            raise
        finally:
            self._copy.close(self._unsaved() if self._needs_rescue else None)
            self.rescued = str(self._copy.path) if self._copy.path else None
        if trouble := self.draft.updates.learn_changes(original, self.file.text):
            warnings.warn(trouble, stacklevel=1)
        return finished

    def _is_changed(self) -> bool:
        return self.draft.text != self.file.text

    def _unsaved(self) -> str | None:
        return self.draft.text if self._is_changed() else None

    def _save(self) -> bool:
        if self._would_revert and self._is_changed():
            self._would_revert, self.draft.state.note = False, ASK_TO_REVERT
            return False
        try:
            if self.file.notice_change():
                self.draft.state.note = ASK_TO_OVERWRITE
                return False
            self.file.save(self.draft.text)
        except (PredictorError, OSError) as error:
            self.draft.state.note = f"Not saved: {getattr(error, 'strerror', None) or error}"
            self._needs_rescue = True
            return False
        self._copy.update(None)
        self._copy.origin = self._on_disk = fingerprint(self.file.text)
        self._would_revert = False
        self.draft.state.note = "Saved"
        self._has_saved, self._needs_rescue = True, False
        return True

    def _save_and_quit(self, event: KeyPressEvent) -> None:
        self.draft.drop_spare_space()
        if self._save():
            event.app.exit(result=True)

    def _abandon(self, event: KeyPressEvent) -> None:
        event.app.exit(result=self._has_saved and not self._is_changed())

    def _notice(self) -> StyleAndTextTuples:
        """The offer of rescued text, or else the warning that none can be kept."""
        if not self._offers:
            return [("class:subject", NO_RESCUE)]
        offer = self._offers[-1]
        when = time.strftime("%d %b %H:%M", time.localtime(offer.written_at))
        news = f"Unsaved text from {when} was rescued"
        if offer.origin != self._on_disk:
            news = f"Rescued text from {when} is behind the file"
        return [
            ("class:subject", f"{news}  "),
            *[("class:key", "F5"), ("class:hint", " restore it  ")],
            *[("class:key", "F8"), ("class:hint", " delete it")],
        ]

    def _restore(self, _: KeyPressEvent) -> None:
        """Take the rescued text, as one step of undo. Its old copy goes once there is a new one."""
        rescued = self._offers.pop()
        self._copy.origin, self._would_revert = rescued.origin, rescued.origin != self._on_disk
        unchanged = sum(takewhile(bool, map(eq, rescued.text, self.file.text)))
        self.draft.buffer.document = Document(rescued.text, unchanged)
        self._copy.flush()
        if not self._copy.has_failed:
            rescued.discard()
        self.draft.state.note = "Restored, but not yet saved"

    def _add_keys(self, keys: KeyBindings, view: TextView) -> None:
        draft = self.draft
        focused = has_focus(draft.buffer)
        emacs = focused & emacs_mode
        offering = focused & Condition(lambda: bool(self._offers))
        keys.add("f5", filter=offering)(self._restore)
        keys.add("f8", filter=offering)(lambda _: self._offers.pop().discard())
        keys.add("c-q", filter=focused)(self._save_and_quit)
        keys.add("c-x", "c-c", filter=emacs)(self._save_and_quit)
        keys.add("escape", "s", filter=emacs)(start_forward_incremental_search.handler)
        keys.add("escape", "<", filter=emacs)(get_by_name("beginning-of-buffer"))
        keys.add("escape", ">", filter=emacs)(get_by_name("end-of-buffer"))

        @keys.add("c-s", filter=focused)
        @keys.add("c-x", "c-s", filter=emacs)
        def _save(_: KeyPressEvent) -> None:
            self._save()

        @keys.add("c-c", filter=focused)
        @keys.add("<sigint>")
        def _ask_to_abandon(event: KeyPressEvent) -> None:
            if self._is_changed() and draft.state.note != ASK_TO_ABANDON:
                draft.close_menu()
                draft.state.note = ASK_TO_ABANDON
            else:
                self._abandon(event)

        self._add_vi_keys(keys)

    def _add_vi_keys(self, keys: KeyBindings) -> None:
        normal = has_focus(self.draft.buffer) & vi_navigation_mode
        commanding = has_focus(self._command)
        keys.add("Z", "Z", filter=normal)(self._save_and_quit)
        keys.add("Z", "Q", filter=normal)(self._abandon)

        @keys.add(":", filter=normal)
        def _open(event: KeyPressEvent) -> None:
            self._command.reset()
            event.app.layout.focus(self._command)
            event.app.vi_state.input_mode = InputMode.INSERT

        @keys.add("escape", filter=commanding, eager=True)
        @keys.add("c-c", filter=commanding)
        def _close(event: KeyPressEvent) -> None:
            event.app.layout.focus(self.draft.buffer)
            event.app.vi_state.input_mode = InputMode.NAVIGATION

        @keys.add("enter", filter=commanding)
        def _obey(event: KeyPressEvent) -> None:
            _close(event)
            match self._command.text.strip():
                case "w" | "w!":
                    self._save()
                case "wq" | "wq!" | "x":
                    self._save_and_quit(event)
                case "q" if not self._is_changed():
                    event.app.exit(result=True)
                case "q!" | "cq":
                    self._abandon(event)
                case _:
                    self.draft.state.note = ":w saves, :wq saves and quits, :q! abandons"
