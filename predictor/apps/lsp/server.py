"""The protocol's methods, on pygls."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import Any, BinaryIO

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from predictor import PredictorError, __version__
from predictor.apps.lsp import actions, completion
from predictor.apps.lsp.diagnostics import diagnostics
from predictor.apps.lsp.positions import PositionCodec
from predictor.apps.lsp.session import OpenFile, Session
from predictor.apps.lsp.transport import Transport


def serve(session: Session, k: int, incoming: BinaryIO, outgoing: BinaryIO) -> None:
    """Answer messages until `exit`, or until the editor goes away."""
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it would log the user's text
    transport = Transport(incoming, outgoing)
    transport.run(Server(session, k, transport).protocol)


class Server(LanguageServer):
    def __init__(self, session: Session, k: int, transport: Transport) -> None:
        super().__init__("predictor", __version__)
        self.session, self.k, self.transport = session, k, transport
        session.warn = self.warn
        kinds = types.CodeActionOptions(code_action_kinds=[actions.QUICK_FIX, actions.FIX_ALL])
        triggers = types.CompletionOptions(trigger_characters=[" "])
        features: list[tuple[str, Any, Any]] = [
            (types.INITIALIZE, initialize, None),
            (types.TEXT_DOCUMENT_DID_OPEN, did_open, None),
            (types.TEXT_DOCUMENT_DID_CHANGE, did_change, None),
            (types.TEXT_DOCUMENT_DID_SAVE, did_save, None),
            (types.TEXT_DOCUMENT_DID_CLOSE, did_close, None),
            (types.TEXT_DOCUMENT_COMPLETION, complete, triggers),
            (
                types.TEXT_DOCUMENT_INLINE_COMPLETION,
                complete_inline,
                types.InlineCompletionOptions(),
            ),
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
        found = diagnostics(file)
        params = {"uri": file.uri, "version": file.version, "diagnostics": found}
        self.transport.send(method=types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params=params)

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
    if root := ls.workspace.root_path:
        ls.session.root = Path(root)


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
            file.document.replace(start, end, change.text)
        else:
            file.document.replace_all(change.text)
    file.version = params.text_document.version
    ls.publish(file)


def did_save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    """Check the saved file again, and any file whose word list or settings it may be."""
    if saved := ls.session.files.get(params.text_document.uri):
        saved.document.read_again()
    for file in ls.session.files.values():
        if file is saved or file.stamp != file.rules.stamp():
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
    items = completion.phrase(file, file.place(params.position)) if file else []
    return {"items": items}


def code_actions(ls: Server, params: types.CodeActionParams) -> Any:
    if not (file := ls.session.files.get(params.text_document.uri)):
        return []
    only = [f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ()]
    start, end = file.place(params.range.start), file.place(params.range.end)
    found: list[actions.Action] = []
    if not only or f"{actions.QUICK_FIX}." in only:
        found += actions.quick_fixes(file, start, end)
    if is_named := f"{actions.FIX_ALL}.".startswith(tuple(only)):
        file.document.read_again()  # it is asked for on saving, when nobody reviews the edits
    if is_named or not only:
        found += actions.fix_all(file)
    return found


def add_to_personal_list(ls: Server, word: str, uri: str) -> None:
    ls.add_word(word, uri, to_project=False)


def add_to_project_list(ls: Server, word: str, uri: str) -> None:
    ls.add_word(word, uri, to_project=True)
