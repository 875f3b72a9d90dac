"""What stands at the cursor: the word being typed, the tokens before it, and their style."""

from __future__ import annotations

import re

from predictor.text.case import capitalised, with_initial_capital
from predictor.text.characters import MARK, role
from predictor.text.languages import ENGLISH, Language
from predictor.text.scanner import Tokens, rules_of, scan
from predictor.text.token_fields import (
    ALL_CAPS,
    AT_SPACES,
    CAPITALS,
    GAP,
    KIND,
    PROSE,
    START,
    STOP,
    TOUCHING,
    WORD,
)

REACH = 2000  # characters before the cursor that are read: a few hundred words
MAX_PREFIX_LENGTH = 100
# After one full stop only a capital starts a word, as "file.tx" and "a@b.co" are no sentences.
_AFTER_MARK = re.compile(r"(?:>|<(?=\w)|\.\.\.(?=\w)|\.(?=[A-Z]))([^\W\d_]{0,48})\Z")
_NEXT_WORD = re.compile(r" {0,2}([^\W\d_]{1,48}(?:['’][^\W\d_]{1,2})?)")
_CLOSERS = frozenset(",.;:!?)]}%”…")


class Cursor:
    """The text at a cursor.

    `typed` is text[start:cursor], the word so far, and `prefix` is its lookup key. A suggestion
    replaces text[start:end]. The word is token number `index` of `tokens`, and
    `next_word` stands after it.
    """

    def __init__(
        self, text: str, cursor: int, verbatim: bool = False, language: Language = ENGLISH
    ) -> None:
        self.language = language
        offset = max(cursor - REACH, 0)
        if offset:
            offset = text.find(" ", offset, cursor - MAX_PREFIX_LENGTH) + 1 or offset
        self.offset, self.before = offset, text[offset:cursor]
        # One more letter makes the word being typed a token, even when it is empty or is "don'".
        self.tokens = scan(self.before + "X", PROSE, rules_of(language))
        self.index = self.tokens.count - 2
        tokens, index = self.tokens, self.index
        self.start = self.end = offset + tokens.rows[index, START]
        self.typed = text[self.start : cursor]
        self.prefix = tokens.key(index)[:-1]
        if self.typed:
            self.end = cursor
            if cursor < len(text) and (role(text[cursor]) <= MARK or text[cursor] in "'’"):
                _, length, *_ = scan("x" + text[cursor : cursor + MAX_PREFIX_LENGTH]).row(0)
                self.end += length - 1
        following = _NEXT_WORD.match(text, self.end)
        self.next_word = language.fold(following[1]) if following else ""
        touches = tokens.rows[index, GAP] == TOUCHING
        self.wants_word = len(self.typed) <= MAX_PREFIX_LENGTH and not (
            touches and not self.typed and self.before[-1:] in _CLOSERS
        )
        first = index - 1 if index > 0 and self.before[-1:] in language.openers else index
        self.opens_sentence = first == 0 or tokens.rows[first - 1, KIND] == STOP
        self.follows_word = index > 0 and tokens.rows[index - 1, KIND] == WORD
        self.follows_elision = self.follows_word and touches and not self.typed
        self.shouts = _is_shouting(tokens, index, self.typed, language)
        if verbatim:
            self.tokens = scan(text[offset : self.start] + " X", AT_SPACES)
            self.index = self.tokens.count - 2

    def word_after_mark(self) -> int:
        """Where a word starts inside what was typed, as in "late.Tomor" or "<p>Welc";
        otherwise 0.
        """
        found = _AFTER_MARK.search(self.typed)
        return self.start + found.start(1) if found and self.wants_word else 0

    def fitted(self, word: str) -> str:
        """Recase a word to fit the text at the cursor. Capitals that were typed stay."""
        typed = self.typed
        if self.shouts:
            word = self.language.upper(word)
        elif typed and not typed.islower():
            if typed[1:] == typed[1:].lower() or word.lower()[: len(typed)] != typed.lower():
                word = with_initial_capital(word, self.language) if typed[0].isupper() else word
            else:
                word = typed + word[len(typed) :]
        elif not typed and self.opens_sentence:
            word = capitalised(word, self.language)
        return word.replace("'", "’") if "'" in word and "’" in self.before else word


def _is_shouting(tokens: Tokens, index: int, typed: str, language: Language) -> bool:
    """Whether the writer is typing in all capitals.

    The signs are two capitals typed in a row, or two words in capitals. One word alone may be an
    acronym.
    """
    if typed and not typed.isupper():
        return False
    if sum(map(str.isalpha, typed)) > len(language.initial(typed)):
        return True
    needed = 2
    for earlier in range(index - 1, max(index - 8, -1), -1):
        start, end, kind, _, _ = tokens.row(earlier)
        if kind == WORD and end - start > 1:
            if tokens.rows[earlier, CAPITALS] != ALL_CAPS:
                return False
            needed -= 1
    return needed < 1 or (needed == 1 and bool(typed))
