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
from predictor.apps.repl.underlines import Underlines, style_of

if TYPE_CHECKING:
    from predictor import Predictor


class PredictorCompleter(Completer):
    """A prompt_toolkit completer: a menu of the likeliest words, with their probabilities.

    Args:
        predictor: The source of the words.
        k: The most words to list.

    >>> from predictor import Predictor
    >>> completer = PredictorCompleter(Predictor.load(), k=1)
    >>> [c.text for c in completer.get_completions(Document("Thank y"), CompleteEvent())]
    ['you']
    """

    def __init__(self, predictor: Predictor, k: int = 5) -> None:
        self.predictor, self.k = predictor, k

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        """Yield the words for the cursor, best first.

        Args:
            document: The text and the cursor.
            complete_event: What asked for completion. It makes no difference.
        """
        cursor = document.cursor_position
        for word in completions(self.predictor, document.text, cursor, self.k):
            # A completion cannot replace what follows the cursor, so it leaves that part out.
            text = word.text.removesuffix(document.text[cursor : word.end])
            yield Completion(text, word.start - cursor, word.text, word.percent)


class PredictorAutoSuggest(AutoSuggest):
    """Ghost text for prompt_toolkit: the rest of the likeliest word, and any sure words after it.

    Args:
        predictor: The source of the phrase.

    >>> from predictor import Predictor
    >>> ghost = PredictorAutoSuggest(Predictor.load())
    >>> ghost.get_suggestion(Buffer(), Document("Thank y")).text.split()[0]
    'ou'
    """

    def __init__(self, predictor: Predictor) -> None:
        self.predictor = predictor

    def get_suggestion(self, buffer: Buffer, document: Document) -> Suggestion | None:
        """The text to show after the cursor, or None if nothing extends what was typed.

        Args:
            buffer: The buffer being edited. It is not used.
            document: The text and the cursor.
        """
        text, cursor = document.text, document.cursor_position
        found = phrase(self.predictor, text, cursor)
        rest = found and remainder(found.text, text[found.start : cursor])
        return Suggestion(rest) if rest else None


class PredictorLexer(Lexer):
    """A prompt_toolkit lexer that underlines doubtful words.

    A likely typo has the style class `doubtful-word`, and a merely unknown word `unknown-word`.

    Args:
        predictor: The checker of the text.

    >>> from predictor import Predictor
    >>> line = PredictorLexer(Predictor.load()).lex_document(Document("I beleive it."))
    >>> line(0)
    [('', 'I '), ('underline class:doubtful-word', 'beleive'), ('', ' it.')]
    """

    def __init__(self, predictor: Predictor) -> None:
        self._underlines = Underlines(predictor)

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        """Return a function from a line number to that line's (style, text) fragments.

        Args:
            document: The text and the cursor. A word still being typed is not underlined.
        """

        def fragments(number: int) -> StyleAndTextTuples:
            if number >= document.line_count:
                return []
            text, done = document.text, document.translate_row_col_to_index(number, 0)
            end = done + len(document.lines[number])
            found: StyleAndTextTuples = []
            for doubt in self._underlines.between(text, done, end, document.cursor_position):
                found.append(("", text[done : doubt.start]))
                found.append((f"underline {style_of(doubt)}", text[doubt.start : doubt.end]))
                done = doubt.end
            return [*found, ("", text[done:end])]

        return fragments

    def invalidation_hash(self) -> Hashable:
        """A value that changes when the same text may need other underlines."""
        return id(self), self._underlines.version, get_app().current_buffer.cursor_position
