cimport cython

cdef int CODE, COMMENT, STRING, DOCSTRING, ELEMENT, TEXT
cdef int ANYWHERE, WORD_START, AFTER_SPACE, LINE_START, MARGIN
cdef int MAX_DEPTH

@cython.final
cdef class Rule:
    cdef readonly int kind, where
    cdef readonly str opener, closer, escape, nests, hole, pattern
    cdef readonly bint one_line
    cdef object compiled

@cython.final
cdef class Lexer:
    cdef readonly list lexemes, restarts
    cdef readonly bint is_unclosed
    cdef readonly Py_ssize_t stray_quote
    cdef str text
    cdef list rules
    cdef unsigned char[::1] is_special
    cdef bint docstrings
    cdef Py_ssize_t size, depth, brackets, comment_end

    @cython.locals(char=Py_UCS4, brackets=Py_ssize_t, is_within=bint, is_special=cython.uchar[::1])
    cdef Py_ssize_t code(self, Py_ssize_t at) except -1
    cdef Py_ssize_t hole_end(self, Py_ssize_t at) except -1
    @cython.locals(rule=Rule, rules=tuple)
    cdef Py_ssize_t lexeme_end(self, Py_ssize_t at) except -1
    cdef Py_ssize_t matched_end(self, Rule rule, Py_ssize_t start) except -1
    @cython.locals(char=Py_UCS4, at=Py_ssize_t, body=Py_ssize_t, level=Py_ssize_t, end=Py_ssize_t)
    cdef Py_ssize_t closed_end(self, Rule rule, Py_ssize_t start) except -1
    cdef int note_unclosed(self, Py_ssize_t start, Py_ssize_t end) except -1
    cdef bint is_apostrophe(self, Py_ssize_t at) except -1
    @cython.locals(char=Py_UCS4, level=Py_ssize_t)
    cdef Py_ssize_t element_end(self, Py_ssize_t at) except -1
    @cython.locals(char=Py_UCS4, angles=Py_ssize_t, closer=Py_ssize_t)
    cdef Py_ssize_t tag_end(self, Py_ssize_t at) except -1
    cdef int emit(
        self, int kind, Py_ssize_t start, Py_ssize_t body, Py_ssize_t body_end, Py_ssize_t end
    ) except -1
    cdef inline Py_UCS4 peek(self, Py_ssize_t at) noexcept
    @cython.locals(index=Py_ssize_t)
    cdef inline bint has(self, str mark, Py_ssize_t at) noexcept
    cdef Py_ssize_t before_indent(self, Py_ssize_t at) noexcept
    @cython.locals(before=Py_UCS4)
    cdef bint stands(self, int where, Py_ssize_t at) except -1
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t)
    cdef bint expects_operand(self, Py_ssize_t at) except -1
    @cython.locals(char=Py_UCS4)
    cdef bint starts_statement(self, Py_ssize_t line) except -1
    cdef bint is_statement(self, Py_ssize_t start, Py_ssize_t end) except -1
