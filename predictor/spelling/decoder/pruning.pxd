cimport cython
from libc.stdint cimport int64_t

from predictor.spelling.decoder.lattice cimport Lattice
from predictor.spelling.lexicon.entries cimport Lexicon

cdef int STATE_SIZE, BOS, EOS, BREAK, FIRST_WORD, OWN, SPAN, WORD_COUNT, ACCEPTED, COST
cdef int FAMILIAR, CAPITALS, WORTH_RANKING, WORTH_RANKING_AMID_ERRORS, FAMILIAR_BONUS
cdef double COSTS_PER_LOG10, BEHIND, BEYOND_CLASSES

@cython.final
cdef class Pruner:
    cdef Lattice lattice
    cdef Lexicon lexicon
    cdef int[:, ::1] readings
    cdef int64_t min_gain
    cdef double best_gain
    cdef bint is_strict, is_off

    cdef int start_paragraph(self, bint is_off) except -1 nogil
    cdef int start_word(self, int64_t at) except -1 nogil
    cdef bint is_hopeless(self, int64_t at, int64_t word, int64_t cost) except -1 nogil
    cdef int apply(self, int64_t reading, int64_t at) except -1 nogil
