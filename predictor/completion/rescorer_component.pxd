cimport cython
from libc.stdint cimport int64_t, uint32_t

from predictor.buffers cimport Floats
from predictor.lm.trie cimport Best, WordPenalty
from predictor.lm.wordtable cimport WordTable
from predictor.rescoring.symbols cimport Symbols
from predictor.rescoring.transformer cimport Transformer
from predictor.text.scanner cimport Tokens

cdef int CAPITAL, LINE, MAX_SYMBOLS, GAP, KIND, NEW_LINE, START, STOP, MIN_CONTEXT, HOP
cdef double LN_10

@cython.final
cdef class RescorerComponent:
    cdef object vocabulary
    cdef WordTable words
    cdef WordPenalty penalty
    cdef Symbols symbols
    cdef Transformer transformer
    cdef const uint32_t[::1] model_ids
    cdef Floats logprobs
    cdef int64_t count, same, low, high

    @cython.locals(first=int64_t, last=int64_t)
    cpdef int read(self, Tokens tokens, int64_t index, int64_t offset, WordPenalty penalty) except -1
    cdef int put(self, int64_t symbol, int64_t known) except -1
    cdef double logprob(self, int64_t symbol) except? 999
    cpdef double probability(self, str word) except? -1
    @cython.locals(best=Best, low=int64_t, high=int64_t, symbol=int64_t, score=double)
    cpdef list ranked(self, str prefix, int64_t k)
