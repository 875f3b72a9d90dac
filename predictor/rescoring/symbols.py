"""The kernel that turns words and tokens into the transformer's symbols."""

from __future__ import annotations

from predictor.lm.wordtable import WordTable
from predictor.rescoring.fields import A_MARK, A_NUMBER, CAPITAL, ENDINGS, NAME, RARE, SOME_CODE
from predictor.text.scanner import Tokens
from predictor.text.token_fields import (
    ALL_CAPS,
    CAPITALS,
    CODE,
    KEY_END,
    KEY_START,
    KIND,
    NUMBER,
    PUNCTUATION,
)

endings = " ".join(ENDINGS).encode() + b" "


class Symbols:
    """`words` are the network's own. Their ids are their symbols."""

    def __init__(self, words: WordTable) -> None:
        self.words = words

    def of_token(self, tokens: Tokens, index: int) -> int:
        kind, capitals = tokens.rows[index, KIND], tokens.rows[index, CAPITALS]
        if kind in (NUMBER, CODE):
            return A_NUMBER if kind == NUMBER else SOME_CODE
        start, end = tokens.rows[index, KEY_START], tokens.rows[index, KEY_END]
        if kind == PUNCTUATION:
            listed = self.words.find(tokens.keys, start, end)
            return listed if listed >= 0 else A_MARK
        return self.of_word(tokens.keys, start, end, capitals & 1 == 1 or capitals == ALL_CAPS)

    def of_word(self, keys: memoryview, start: int, end: int, is_capitalised: bool) -> int:
        """The symbol of the word keys[start:end]: its own, or else that of its kind."""
        symbol = self.words.find(keys, start, end)
        if symbol < 0:
            ending = self.ending(keys, start, end)
            symbol = NAME if is_capitalised and ending != 1 else RARE + ending
        return symbol + CAPITAL * is_capitalised

    def ending(self, keys: memoryview, start: int, end: int) -> int:
        """Which of ENDINGS a word has, counted from 1; or 0."""
        number, first = 1, 0
        for stop in range(len(endings)):
            if endings[stop] == ord(" "):
                same = 0
                while same < end - start and first + same < stop:
                    if keys[end - 1 - same] != endings[stop - 1 - same]:
                        break
                    same += 1
                if first + same == stop:
                    return number
                number, first = number + 1, stop + 1
        return 0
