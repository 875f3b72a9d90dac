cimport cython

ctypedef Py_ssize_t offset_t

cdef int COMMENT, STRING, TAB, MAX_COLUMN, MAX_TERSE_WORDS
cdef frozenset _SMALL_WORDS

@cython.locals(
    index=offset_t, kind=int, start=offset_t, body=offset_t, body_end=offset_t, end=offset_t
)
cpdef list comments_in(str text, list lexemes)
@cython.locals(breaks=offset_t)
cdef bint is_adjacent(str text, offset_t end, offset_t start) except -1
@cython.locals(at=offset_t)
cdef str undecorated(str text, offset_t start, offset_t body, offset_t body_end, offset_t end)
@cython.locals(
    at=offset_t, words=offset_t, others=offset_t, has_small_word=bint, has_capital=bint,
    acronyms=offset_t, is_acronym=bint, is_english=bint,
)
cdef bint is_sentence(str text, offset_t start, offset_t end) except -1
@cython.locals(
    margin=offset_t, example=offset_t, done=offset_t, at=offset_t, line=offset_t, indent=offset_t,
    first=offset_t, last=offset_t, may_open=bint, follows_prose=bint, is_stray=bint,
)
cpdef str without_code_lines(str comment, offset_t column)
@cython.locals(
    char=Py_UCS4, before=Py_UCS4, spaces=offset_t, is_name=bint, has_equals=bint, is_wordy=bint
)
cdef bint is_code(str text, offset_t first, offset_t last) except -1
cdef bint starts_with_words(str text, offset_t first, offset_t last, int count) except -1
cdef bint is_lone_word(str text, offset_t first, offset_t last) except -1
@cython.locals(column=offset_t)
cdef offset_t column_of(str text, offset_t offset) except -1
