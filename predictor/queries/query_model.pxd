cimport cython
from libc.stdint cimport int64_t

from predictor.lm.trie cimport Trie
from predictor.lm.wordtable cimport WordTable
from predictor.queries.catalogue cimport Catalogue

cdef double MAX_SURPRISE

@cython.final
cdef class QueryModel:
    cdef readonly Catalogue catalogue
    cdef readonly object speller, odds
    cdef Trie trie
    cdef readonly WordTable words
    cdef const float[::1] frequencies
    cdef double per_use, per_general_use, off_phrase, same_entry

    cpdef double as_name(self, int64_t term) except -1
    cpdef double alone(self, int64_t term, int64_t word, str text) except -1
    @cython.locals(uses=double)
    cpdef double following(
        self, int64_t last_term, int64_t last_word, int64_t term, int64_t word, bint joined, double alone
    ) except -1
