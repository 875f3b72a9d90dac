cimport cython

from predictor.lm.trie cimport Context, WordPenalty
from predictor.lm.wordtable cimport WordTable

@cython.final
cdef class NgramComponent:
    cdef object vocabulary
    cdef WordTable words
    cdef Context context
    cdef WordPenalty penalty

    cpdef double probability(self, str word) except? -1
    @cython.locals(index=Py_ssize_t, logprob=double)
    cpdef list ranked(self, str prefix, Py_ssize_t k)
