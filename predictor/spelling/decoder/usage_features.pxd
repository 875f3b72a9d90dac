cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Doubles
from predictor.spelling.decoder.feature_rows cimport FeatureRows
from predictor.spelling.decoder.lattice cimport Lattice
from predictor.spelling.lexicon.entries cimport HashedRows, Lexicon

cdef int UNK, ENTRY, FIRST_WORD, MAX_POSITIONS, OWN, CHATTY, IS_CHAT_SPELLING, MENDED_IN_CHAT
cdef int MENDED_IN_CODE, RIGHT_IN_CHAT, RIGHT_IN_CODE, WRONG_IN_CHAT, WRONG_IN_CODE, KEY_END
cdef int KEY_START, KIND, WORD
cdef double PER_LOG_USE

@cython.final
cdef class UsageFeatures:
    cdef Lattice lattice
    cdef Lexicon lexicon
    cdef FeatureRows rows
    cdef HashedRows usage, mends
    cdef int[:, ::1] readings
    cdef int[::1] rows_by_word
    cdef Doubles chatty
    cdef double total_chatty

    @cython.locals(is_word=bint)
    cdef int survey(self) except -1 nogil
    cdef int64_t row_at(self, int64_t at) except -1 nogil
    cdef int64_t row_of(self, int64_t word) except -1 nogil
    @cython.locals(level=int)
    cdef double chattiness(self, int64_t row) except? 999 nogil
    cdef int put_paragraph(self, int64_t at, double others) except -1 nogil
    cdef int put_typed(self, int64_t at) except -1 nogil
    @cython.locals(is_own=bint)
    cdef int put_candidate(self, int64_t reading, int64_t at) except -1 nogil
    cdef int put_word(self, int64_t row) except -1 nogil
