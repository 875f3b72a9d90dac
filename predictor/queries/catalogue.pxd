cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t

from predictor.lm.wordtable cimport WordTable
from predictor.queries.inverted_index cimport InvertedIndex
from predictor.queries.near_keys cimport NearKeys

@cython.final
cdef class Catalogue:
    cdef readonly WordTable terms
    cdef readonly const uint32_t[::1] uses
    cdef readonly const float[::1] named
    cdef readonly object records, finder, rewrites, synonyms, weak_words
    cdef readonly double total_uses, total_named, novelty, unit
    cdef readonly bint has_entries
    cdef const uint32_t[::1] _followers, _pair_uses, _starts
    cdef const int32_t[::1] _keywords
    cdef NearKeys _near
    cdef InvertedIndex _index

    cpdef list near(self, str key, int64_t edits)
    @cython.locals(follower=int64_t, low=int64_t, high=int64_t, middle=int64_t)
    cpdef int64_t pair_uses(self, int64_t first, int64_t second, bint joined) except -1
    cpdef double together(self, int64_t first, int64_t second) except -1
    cpdef int64_t follower_count(self, int64_t term) except -1
