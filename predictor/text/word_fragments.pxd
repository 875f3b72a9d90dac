cimport cython
from libc.stdint cimport int64_t

from predictor.text.scanner cimport Tokens

cdef int START, END
cdef int GAP, KEY_END, KEY_START, KIND, CODE, NEW_LINE, PUNCTUATION, STOP, TOUCHING, WORD, MAX_MARKS

@cython.final
cdef class Marks:
    cdef Tokens tokens

    @cython.locals(before=int64_t)
    cdef bint is_piece(self, int64_t index) except -1 nogil
    @cython.locals(has_stop=bint)
    cdef bint is_shortened(self, int64_t index) except -1 nogil
    @cython.locals(index=int64_t)
    cdef bint is_tied(self, int64_t word, int64_t side) except -1 nogil
    cdef bint is_broken_off(self, int64_t index) except -1 nogil
    cdef bint ends_softly(self, int64_t index) except -1 nogil
    cdef int mark(self, int64_t index) except -1 nogil

cdef bint is_enclosing(int code) except -1 nogil
