cimport cython
from libc.stdint cimport int64_t

from predictor.rescoring.symbols cimport Symbols
from predictor.rescoring.transformer cimport Transformer
from predictor.spelling.decoder.lattice cimport Lattice

cdef int EOS, UNK, CAPITAL, END_OF_LINE, FIRST_LISTED, LINE, MASK, MAX_SYMBOLS, NAME, RARE
cdef int AS_ITS_KIND, AS_ITSELF, FIRST_WORD, MAX_SPLIT_WORDS, RESCORED, RESCORED_AS, SPAN
cdef int WORD_COUNT, CAPITALS, KIND, STOP, REACH, PROBABILITY
cdef double LN_10, WORTH_A_RUN

@cython.final
cdef class SecondLook:
    cdef Lattice lattice
    cdef Symbols symbols
    cdef Transformer transformer
    cdef int[:, ::1] readings
    cdef double[:, ::1] scores
    cdef int64_t count

    @cython.locals(has_pair=bint)
    cdef int score(self, int64_t at) except -1 nogil
    cdef bint is_short_phrase(self, int64_t reading) except -1 nogil
    cdef int score_phrase(self, int64_t reading, int64_t at) except -1 nogil
    cdef int run(self, int64_t reading, int64_t masked, int64_t at) except -1 nogil
    @cython.locals(chosen=int64_t)
    cdef int put_chosen(self, int64_t at, int64_t stop, int64_t limit) except -1 nogil
    cdef int put(self, int64_t symbol) except -1 nogil
    @cython.locals(is_capitalised=bint)
    cdef int64_t symbol(self, int64_t reading, int64_t word, int64_t at) except -1 nogil
    cdef int add_word(self, int64_t reading, int64_t word, int64_t at) except -1 nogil
