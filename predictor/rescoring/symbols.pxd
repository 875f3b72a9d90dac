cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Bytes
from predictor.lm.wordtable cimport WordTable
from predictor.text.scanner cimport Tokens

cdef int A_MARK, A_NUMBER, CAPITAL, NAME, RARE, SOME_CODE
cdef int ALL_CAPS, CAPITALS, CODE, KEY_END, KEY_START, KIND, NUMBER, PUNCTUATION
cdef Bytes endings

@cython.final
cdef class Symbols:
    cdef WordTable words

    cpdef int64_t of_token(self, Tokens tokens, int64_t index) except -1 nogil
    cdef int64_t of_word(self, Bytes keys, int64_t start, int64_t end, bint is_capitalised) except -1 nogil
    cdef int ending(self, Bytes keys, int64_t start, int64_t end) except -1 nogil
