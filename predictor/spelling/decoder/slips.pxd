cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Bytes
from predictor.spelling.channel.beam_search cimport Search
from predictor.spelling.decoder.lattice cimport Lattice
from predictor.spelling.lexicon.entries cimport Lexicon

cdef int UNK, DIGIT_KEY, DOUBLED, FIRST_WORD, HELD_KEY, POSSESSIVE, REPLACE, CAPITALS, CODE, GAP
cdef int KEY_END, KEY_START, KIND, ONE_SPACE, STOP, TITLE_CASE, SLIP, MAX_REPEATS, MIN_LETTERS
cdef int HELD_SHIFT, FIRST_TWO, NEVER_DOUBLED
cdef Bytes below_digits

@cython.final
cdef class SlipGenerator:
    cdef Lattice lattice
    cdef Lexicon lexicon
    cdef Search search
    cdef int[:, ::1] readings

    @cython.locals(is_alike=bint)
    cdef bint is_repeated(self, int64_t at) except -1 nogil
    @cython.locals(is_tied=bint, span=int64_t)
    cdef int add_without_repeat(self, int64_t at) except -1 nogil
    cdef int add_other_article(self, int64_t at) except -1 nogil
    @cython.locals(start=int64_t)
    cdef int add_held_key(self, int64_t at) except -1 nogil
    cdef int add_held_shift(self, int64_t at) except -1 nogil
    @cython.locals(digit=int)
    cdef int add_letter_for_digit(self, int64_t at, bint is_lone) except -1 nogil
    cdef int64_t word_with(self, int64_t start, int64_t letter, int64_t stop) except -2 nogil
    cdef int add(self, int64_t at, int change, int64_t word) except -1 nogil
