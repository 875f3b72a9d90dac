"""A Predictor behind prompt_toolkit's own interfaces."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import TYPE_CHECKING

from prompt_toolkit.application import get_app
from prompt_toolkit.auto_suggest import AutoSuggest, Suggestion
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer

from predictor.apps.repl.suggestions import completions, phrase, remainder
from predictor.apps.repl.underlines import Doubts, style_of

if TYPE_CHECKING:
    from predictor import Predictor


class PredictorCompleter(Completer):
    """A menu of the k likeliest words, with their chances."""

    def __init__(self, predictor: Predictor, k: int = 5) -> None:
        self.predictor, self.k = predictor, k

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        cursor = document.cursor_position
        for word in completions(self.predictor, document.text, cursor, self.k):
            # A completion cannot replace what follows the cursor, so it leaves that part out.
            text = word.text.removesuffix(document.text[cursor : word.end])
            yield Completion(text, word.start - cursor, word.text, word.percent)


class PredictorAutoSuggest(AutoSuggest):
    """Ghost text: the rest of the likeliest word, and the words that are sure to follow it."""

    def __init__(self, predictor: Predictor) -> None:
        self.predictor = predictor

    def get_suggestion(self, buffer: Buffer, document: Document) -> Suggestion | None:
        text, cursor = document.text, document.cursor_position
        found = phrase(self.predictor, text, cursor)
        rest = found and remainder(found.text, text[found.start : cursor])
        return Suggestion(rest) if rest else None


class PredictorLexer(Lexer):
    """Underlines doubtful words. They have the style class `doubtful-word` or `unknown-word`."""

    def __init__(self, predictor: Predictor) -> None:
        self._doubts = Doubts(predictor)

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        def fragments(number: int) -> StyleAndTextTuples:
            if number >= document.line_count:
                return []
            text, done = document.text, document.translate_row_col_to_index(number, 0)
            end = done + len(document.lines[number])
            found: StyleAndTextTuples = []
            for doubt in self._doubts.between(text, done, end, document.cursor_position):
                found.append(("", text[done : doubt.start]))
                found.append((f"underline {style_of(doubt)}", text[doubt.start : doubt.end]))
                done = doubt.end
            return [*found, ("", text[done:end])]

        return fragments

    def invalidation_hash(self) -> Hashable:
        return id(self), self._doubts.version, get_app().current_buffer.cursor_position
