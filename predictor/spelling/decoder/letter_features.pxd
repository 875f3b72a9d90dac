cimport cython
from libc.stdint cimport int64_t

from predictor.spelling.channel.beam_search cimport Search
from predictor.buffers cimport Bytes, Longs
from predictor.spelling.decoder.feature_rows cimport FeatureRows
from predictor.spelling.decoder.lattice cimport Lattice
from predictor.spelling.lexicon.entries cimport Lexicon

cdef int UNK, END, MAX_LETTERS, FIRST_WORD, OWN, KEY_END, KEY_START, VOWELS

@cython.final
cdef class LetterFeatures:
    cdef Lattice lattice
    cdef Lexicon lexicon
    cdef FeatureRows rows
    cdef int[:, ::1] readings
    cdef Search search
    cdef Longs lengths
    cdef double logprob

    @cython.locals(node=int64_t)
    cdef int put_typed(self, int64_t at) except -1 nogil
    @cython.locals(node=int64_t, found=int)
    cdef int prefix_before_word(self, int64_t length) except -1 nogil
    cdef int put_candidate(self, int64_t reading, int64_t at) except -1 nogil
    @cython.locals(apostrophes=int64_t, is_alike=bint)
    cdef int put_difference(self, int64_t at, Bytes text, int64_t start, int64_t end) except -1 nogil
    @cython.locals(longer=int64_t, diagonal=int64_t)
    cdef int64_t shared_in_order(self, int64_t first, int64_t last, Bytes text, int64_t start, int64_t end) except -1 nogil
    cdef bint ends_in_s(self, int64_t at, Bytes text, int64_t end) except -1 nogil

@cython.locals(total=int64_t, last=int)
cdef int64_t outline(Bytes text, int64_t start, int64_t end, int ignored) except -1 nogil
@cython.locals(runs=int64_t, is_vowel=bint, was_vowel=bint)
cdef int64_t syllables(Bytes text, int64_t start, int64_t end) except -1 nogil
cdef bint is_among(int byte, int letters) except -1 nogil
