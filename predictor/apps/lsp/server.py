"""The protocol's methods, on pygls."""

from __future__ import annotations

import logging
import threading
from contextlib import suppress
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from predictor import PredictorError, __version__
from predictor.apps.lsp import actions, completion
from predictor.apps.lsp.buffer import Place
from predictor.apps.lsp.diagnostics import diagnostics
from predictor.apps.lsp.positions import PositionCodec
from predictor.apps.lsp.session import OpenFile, Session
from predictor.apps.lsp.transport import Transport
from predictor.apps.lsp.workspace import Workspace

_PAUSE = 1.0  # seconds without an edit after which a word is finished and the disk is looked at


def serve(session: Session, k: int, incoming: BinaryIO, outgoing: BinaryIO) -> None:
    """Answer messages until `exit`, or until the editor goes away."""
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it would log the user's text
    transport = Transport(incoming, outgoing)
    server, ended = Server(session, k, transport), threading.Event()

    def catch_up_in_pauses() -> None:
        while not ended.wait(_PAUSE):
            with suppress(PredictorError, OSError):
                server.catch_up()

    threading.Thread(target=catch_up_in_pauses).start()
    try:
        transport.run(server.protocol)
    finally:
        ended.set()


class Server(LanguageServer):
    """What the handlers below share. `k` is the number of words in the menu."""

    def __init__(self, session: Session, k: int, transport: Transport) -> None:
        super().__init__("predictor", __version__)
        self.session, self.k, self.transport = session, k, transport
        self.is_being_edited = False  # whether an edit has come since the last `catch_up`
        session.warn = self.warn
        kinds = types.CodeActionOptions(code_action_kinds=[actions.QUICK_FIX, actions.FIX_ALL])
        self.menu_options = types.CompletionOptions()
        inline_options = types.InlineCompletionOptions()
        features: list[tuple[str, Any, Any]] = [
            (types.INITIALIZE, initialize, None),
            (types.SHUTDOWN, shutdown, None),
            (types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, did_change_folders, None),
            (types.TEXT_DOCUMENT_DID_OPEN, did_open, None),
            (types.TEXT_DOCUMENT_DID_CHANGE, did_change, None),
            (types.TEXT_DOCUMENT_DID_SAVE, did_save, None),
            (types.TEXT_DOCUMENT_DID_CLOSE, did_close, None),
            (types.TEXT_DOCUMENT_COMPLETION, complete, self.menu_options),
            (types.TEXT_DOCUMENT_INLINE_COMPLETION, complete_inline, inline_options),
            (types.TEXT_DOCUMENT_CODE_ACTION, code_actions, kinds),
        ]
        for method, handler, options in features:
            self.feature(method, options)(handler)
            # The documents of pygls end a line at a form feed, and are rebuilt at every edit.
            if method.startswith("textDocument/"):
                self.protocol.fm.builtin_features.pop(method, None)
        self.command(actions.ADD_PERSONAL)(add_to_personal_list)
        self.command(actions.ADD_PROJECT)(add_to_project_list)

    def warn(self, text: str) -> None:
        warning = types.ShowMessageParams(types.MessageType.Warning, f"predictor: {text}")
        self.window_show_message(warning)

    def publish(self, file: OpenFile) -> None:
        self.session.refresh(file)
        params = {"uri": file.uri, "version": file.version, "diagnostics": diagnostics(file)}
        self.transport.send(method=types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params=params)

    def catch_up(self) -> None:
        """Once typing has paused, mark the last word, and follow what has changed on disk.

        Not every editor can watch files, and none knows of the profile, so the server looks itself.
        """
        with self.transport.lock:
            files = [] if self.is_being_edited else list(self.session.files.values())
            self.is_being_edited = False
        for file in files:
            typed_at, has_read = file.typing_at, file.read_project(self.transport.lock)
            with self.transport.lock:
                is_open = self.session.files.get(file.uri) is file
                if is_open and (self.session.refresh(file) or has_read or typed_at):
                    file.typing_at = None if file.typing_at == typed_at else file.typing_at
                    self.publish(file)

    def add_word(self, word: str, uri: str, to_project: bool) -> None:
        try:
            self.session.add_word(word, uri, to_project)
        except (PredictorError, OSError) as error:
            self.warn(str(error))
            raise JsonRpcInvalidParams(str(error)) from None
        for file in self.session.files.values():
            self.publish(file)


def initialize(ls: Server, params: types.InitializeParams) -> None:
    encoding = ls.workspace.position_encoding or "utf-16"
    ls.session.positions = PositionCodec(getattr(encoding, "value", encoding))
    ls.session.workspace = Workspace(ls.workspace.folders or [ls.workspace.root_uri or ""])
    # A menu that opens at each space takes Enter for its first word. Ghost text does not.
    can = params.capabilities.text_document
    if not (can and can.inline_completion):
        ls.menu_options.trigger_characters = [" "]
    ls.transport.is_initialized = True


def shutdown(ls: Server, params: None) -> None:
    ls.session.files.clear()
    ls.transport.is_shut_down = True


def did_change_folders(ls: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    ls.session.workspace = Workspace(ls.workspace.folders)


def did_open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    language = getattr(item.language_id, "value", item.language_id)
    ls.publish(ls.session.open(item.uri, item.version, language, item.text))


def did_change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if not (file := ls.session.files.get(params.text_document.uri)):
        return
    for change in params.content_changes:
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = sorted(file.place(at) for at in (change.range.start, change.range.end))
            file.buffer.replace(start, end, change.text)
            file.typing_at = _end_of_typing(start, change.text)
        else:
            file.buffer.replace_all(change.text)
            file.typing_at = None
    file.version, ls.is_being_edited = params.text_document.version, True
    ls.publish(file)


def _end_of_typing(start: Place, text: str) -> Place | None:
    """Where the cursor is after letters were typed or rubbed out. Other edits give None."""
    return (start[0], start[1] + len(text)) if text.isalpha() or not text else None


def did_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    """Check the saved file again, and any file whose word list or settings it may be."""
    if saved := ls.session.files.get(params.text_document.uri):
        saved.buffer.read_again()
    for file in ls.session.files.values():
        file.is_project_read = False
        if file is saved or ls.session.refresh(file):
            ls.publish(file)


def did_close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.session.files.pop(params.text_document.uri, None)
    cleared = types.PublishDiagnosticsParams(params.text_document.uri, [])
    ls.text_document_publish_diagnostics(cleared)


def complete(ls: Server, params: types.CompletionParams) -> Any:
    file = ls.session.files.get(params.text_document.uri)
    items = completion.menu(file, file.place(params.position), ls.k) if file else []
    return {"isIncomplete": True, "items": items}


def complete_inline(ls: Server, params: types.InlineCompletionParams) -> Any:
    file = ls.session.files.get(params.text_document.uri)
    is_asked_for = params.context.trigger_kind == types.InlineCompletionTriggerKind.Invoked
    items = completion.phrase(file, file.place(params.position), is_asked_for) if file else []
    return {"items": items}


def code_actions(ls: Server, params: types.CodeActionParams) -> Any:
    if not (file := ls.session.files.get(params.text_document.uri)):
        return []
    only = [f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ()]
    start, end = file.place(params.range.start), file.place(params.range.end)
    found: list[actions.Action] = []
    if not only or f"{actions.QUICK_FIX}." in only:
        found += actions.quick_fixes(file, start, end)
    # "Fix all" reads the whole text and project. An editor that asks at each move of the cursor
    # gets it only if it asks for nothing else, as it does on saving.
    is_named = f"{actions.FIX_ALL}.".startswith(tuple(only))
    is_alone = is_named and f"{actions.QUICK_FIX}." not in only
    is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
    marks = file.buffer.findings(0, len(file.buffer.lines))
    is_offered = (is_named or not only) and not is_automatic
    if is_alone or (is_offered and any(finding.level == "error" for _, finding in marks)):
        found += actions.fix_all(file)
    return found


def add_to_personal_list(ls: Server, word: str, uri: str) -> None:
    ls.add_word(word, uri, to_project=False)


def add_to_project_list(ls: Server, word: str, uri: str) -> None:
    ls.add_word(word, uri, to_project=True)
