"""The kernel that finds the comments and strings of any language, in one pass.

A language is a list of rules. At each character that some rule starts with, the lexer tries those
rules in order, and skips to the end of whatever the first one finds. All the rest is code, of which
it needs to understand nothing.

No list of rules is complete, so the lexer also notes the signs that it has misread something.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from predictor.prose.source.kinds import (
    AFTER_SPACE,
    ANYWHERE,
    CODE,
    COMMENT,
    DOCSTRING,
    ELEMENT,
    LINE_START,
    MARGIN,
    STRING,
    TEXT,
    WORD_START,
)

MAX_DEPTH = 60  # of code within strings or JSX; if it goes deeper, the rest of the file is code
_BEFORE_OPERAND = frozenset(
    {"return", "typeof", "case", "default", "else", "yield", "await", "in", "of", "when", "split"}
)

# A kind, the start, the start and end of the body (which lacks the delimiters), and the end.
Lexeme = tuple[int, int, int, int, int]


class Rule:
    """One form of comment, string or literal, which starts with `opener` and ends with `closer`.

    `where` is where the opener must stand. `escape` is the character that hides the next one.
    `nests` opens a deeper level, which needs a closer of its own. `hole` opens code within a
    string, as ${ does. A `one_line` string that is not closed in its line is code.

    A form that these cannot describe has a `pattern`, which matches all of it from the opener on,
    with the part to read as the group `body`. A pattern that may scan far must not fail after
    doing so, or the time would be quadratic. It ends with the empty group `unclosed` instead.
    """

    def __init__(
        self,
        kind: int,
        opener: str,
        closer: str = "",
        *,
        where: int = ANYWHERE,
        escape: str = "",
        nests: str = "",
        hole: str = "",
        one_line: bool = False,
        pattern: str = "",
    ) -> None:
        self.kind, self.opener, self.closer, self.where = kind, opener, closer, where
        self.escape, self.nests, self.hole = escape, nests, hole
        self.one_line, self.pattern = one_line, pattern
        self.compiled: re.Pattern[str] | None = None  # at first use, as most rules are never used


class Lexer:
    """Reads a text into `lexemes`, and notes in `restarts` the lines where reading could begin.

    With `docstrings`, a string that is a whole statement is a DOCSTRING.

    `is_unclosed` tells that the text ends within a string or a comment. `stray_quote` is the offset
    of the first quote that may open a string of a form that no rule has, or may open none at all.
    """

    def __init__(self, text: str, rules: Sequence[Rule], docstrings: bool = False) -> None:
        self.text, self.size, self.docstrings = text, len(text), docstrings
        self.rules: list[tuple[Rule, ...]] = [()] * 128  # by the code of their first character
        self.is_special = bytearray(128)  # the characters that `code` must stop at
        for rule in rules:
            self.rules[ord(rule.opener[0])] += (rule,)
            self.is_special[ord(rule.opener[0])] = 1
        for char in "\n()[]{}":
            self.is_special[ord(char)] = 1
        self.lexemes: list[Lexeme] = []
        self.restarts: list[int] = []
        self.depth = self.brackets = self.comment_end = 0
        self.is_unclosed, self.stray_quote = False, self.size
        self.code(0)

    def code(self, at: int) -> int:
        """Read code up to the end of the text, or just past the bracket that closes a hole."""
        text, size, is_special, brackets = self.text, self.size, self.is_special, 0
        while at < size:
            char = text[at]
            if ord(char) < 128 and is_special[ord(char)]:
                if char == "\n":
                    is_within = self.depth > 0 or (self.docstrings and brackets > 0)
                    if not is_within and self.starts_statement(at + 1):
                        self.restarts.append(at + 1)
                else:
                    self.brackets = brackets
                    end = self.lexeme_end(at)
                    if end > at:
                        at = end
                        continue
                    if char in "([{":
                        brackets += 1
                    elif char in ")]}":
                        if self.depth and not brackets:
                            return at + 1
                        brackets = max(brackets - 1, 0)
            at += 1
        return self.size

    def hole_end(self, at: int) -> int:
        """Read the code that starts here within a string or an element."""
        if self.depth == MAX_DEPTH:
            return self.size
        self.depth += 1
        at = self.code(at)
        self.depth -= 1
        return at

    def lexeme_end(self, at: int) -> int:
        """Read what the first fitting rule finds here. Returns `at` if no rule fits."""
        rules = self.rules[ord(self.text[at])]
        for rule in rules:
            if self.has(rule.opener, at) and self.stands(rule.where, at):
                end = self.matched_end(rule, at) if rule.pattern else self.closed_end(rule, at)
                if end > at:
                    return end
        return at

    def matched_end(self, rule: Rule, start: int) -> int:
        """Read a lexeme whose rule has a pattern."""
        if rule.compiled is None:
            rule.compiled = re.compile(rule.pattern)
        found = rule.compiled.match(self.text, start)
        if found is None:
            return start
        if rule.kind == ELEMENT:
            return self.element_end(start)
        if found.lastgroup == "unclosed":
            self.note_unclosed(start, found.end())
        if rule.kind != CODE and found.start("body") >= 0:
            self.emit(rule.kind, start, found.start("body"), found.end("body"), found.end())
        return found.end()

    def closed_end(self, rule: Rule, start: int) -> int:
        """Read a lexeme that runs to its rule's closer."""
        body = at = start + len(rule.opener)
        kind, level, count = rule.kind, 1, len(self.lexemes)
        while at < self.size:
            char = self.text[at]
            if "a" <= char <= "z" or "A" <= char <= "Z" or char in " _.,":  # these start no mark
                at += 1
            elif self.has(rule.closer, at):
                level -= 1
                if not level:
                    break
                at += len(rule.closer)
            elif self.has(rule.hole, at):
                at = self.hole_end(at + len(rule.hole))
                del self.lexemes[count:]
            elif self.has(rule.nests, at):
                level += 1
                at += len(rule.nests)
            elif rule.one_line and char == "\n":
                self.note_unclosed(start, at)
                return at
            else:
                at += 2 if self.has(rule.escape, at) else 1
        at = min(at, self.size)
        if level and rule.closer != "\n":
            self.note_unclosed(start, at)
        elif self.is_apostrophe(start) and self.text.find("\n", start, at) >= 0:
            self.stray_quote = min(self.stray_quote, start)
        if level and kind == STRING and not self.docstrings:
            return at  # more likely a quote that was misread than a string that is being typed
        end = at if level or rule.closer == "\n" else at + len(rule.closer)
        if kind == STRING and self.docstrings and self.is_statement(start, end):
            kind = DOCSTRING
        self.emit(kind, start, body, at, end)
        return end

    def note_unclosed(self, start: int, end: int) -> int:
        """Record that a lexeme lacks its closer, at the end of its line or of the text."""
        self.is_unclosed = self.is_unclosed or end == self.size
        self.stray_quote = min(self.stray_quote, start)
        return 0

    def is_apostrophe(self, at: int) -> bool:
        """Whether this is a quote between two letters, as in a comment that no rule has found."""
        return self.peek(at) == "'" and self.peek(at - 1).isalpha() and self.peek(at + 1).isalpha()

    def element_end(self, at: int) -> int:
        """Read an element of JSX. If it proves to be something else, none of it is text."""
        count, level = len(self.lexemes), 0
        while at < self.size:
            char = self.text[at]
            if char == "<":
                level += -1 if self.has("</", at) else 1
                at = self.tag_end(at + 1)
                if self.has("/>", at - 2) and not self.has("</>", at - 3):
                    level -= 1
                if level <= 0:
                    return at
            elif char == "{":
                at = self.hole_end(at + 1)
            elif char in ">}":  # which JSX does not allow in text
                break
            else:
                start = at
                while at < self.size and self.text[at] not in "<>{}":
                    at += 1
                self.emit(TEXT, start, start, at, at)
        del self.lexemes[count:]
        return at

    def tag_end(self, at: int) -> int:
        """Read the attributes in a tag of JSX, and its closing bracket."""
        angles = 1  # a component may have type arguments
        while at < self.size and angles:
            char = self.text[at]
            if char == "{":
                at = self.hole_end(at + 1)
            elif char in "\"'":
                closer = self.text.find(self.text[at : at + 1], at + 1)
                if closer < 0:
                    return self.size
                self.emit(STRING, at, at + 1, closer, closer + 1)
                at = closer + 1
            elif self.has("//", at) or self.has("/*", at):
                at = max(self.lexeme_end(at), at + 1)
            else:
                angles += (char == "<") - (char == ">")
                at += 1
        return at

    def emit(self, kind: int, start: int, body: int, body_end: int, end: int) -> int:
        """Record a lexeme, unless it is code or a string of one word."""
        if kind == COMMENT:
            self.comment_end = end
        if kind != CODE and (kind != STRING or self.text.find(" ", body, body_end) >= 0):
            self.lexemes.append((kind, start, body, body_end, end))
        return 0

    def peek(self, at: int) -> str:
        """The character at an offset. Outside the text, it is a line break."""
        return self.text[at] if 0 <= at < self.size else "\n"

    def has(self, mark: str, at: int) -> bool:
        """Whether a mark stands at this offset. An empty mark stands nowhere."""
        size = len(mark)
        if not size or at < 0 or at + size > self.size:
            return False
        index = 0
        while index < size and self.text[at + index] == mark[index]:
            index += 1
        return index == size

    def before_indent(self, at: int) -> int:
        """The offset of the last character before `at` that is no space or tab."""
        at -= 1
        while self.peek(at) in " \t":
            at -= 1
        return at

    def stands(self, where: int, at: int) -> bool:
        """Whether an offset is a place of this sort."""
        if where == ANYWHERE:
            return True
        before = self.peek(at - 1)
        if where == WORD_START:
            return not before.isalnum() and before not in "_$@%&-\\'"
        if where == AFTER_SPACE:
            return before in " \t\n"
        if where == LINE_START:
            return self.peek(self.before_indent(at)) == "\n"
        if where == MARGIN:
            return before == "\n"
        return self.expects_operand(at)

    def expects_operand(self, at: int) -> bool:
        """Whether a value may start here, to judge by the token before."""
        last = at - 1
        while last >= 0 and self.text[last] in " \t\n":
            last -= 1
        if last < self.comment_end or self.text[last] in "([{,;=:?!&|~*>":
            return True
        if last < at - 1 and self.text[at] != "<" and self.peek(at + 1) not in " =\n":
            return True  # an argument with no brackets, as in: grep /x/
        first = last + 1
        while last - first < 8 and self.peek(first - 1).isalpha():
            first -= 1
        return self.text[first : last + 1] in _BEFORE_OPERAND

    def starts_statement(self, line: int) -> bool:
        """Whether a line starts with a letter, and does not continue the line before it."""
        at = line
        while self.peek(at) in " \t":
            at += 1
        char = self.peek(at)
        return ("a" <= char <= "z" or "A" <= char <= "Z") and self.peek(line - 2) != "\\"

    def is_statement(self, start: int, end: int) -> bool:
        """Whether a string stands alone on its lines, outside all brackets."""
        if self.brackets:
            return False
        before = self.before_indent(start - 1 if self.peek(start - 1) in "rRuU" else start)
        while self.peek(end) in " \t":
            end += 1
        is_first = self.peek(before) == "\n" and self.peek(before - 1) != "\\"
        return is_first and self.peek(end) in "\n#"
