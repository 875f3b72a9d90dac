cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Doubles, Longs
from predictor.lm.trie cimport Context, Trie
from predictor.lm.wordtable cimport WordTable
from predictor.text.scanner cimport Tokens

cdef int UNK, BOS, EOS, KIND, NUMBER, CODE, STOP

@cython.final
cdef class Scorer:
    cdef readonly Trie trie
    cdef WordTable words
    cdef bint verbatim
    cdef int64_t any_number, any_code

    cdef int64_t token_id(self, Tokens tokens, Py_ssize_t index) except -2 nogil
    cpdef list ids(self, Tokens tokens)
    @cython.locals(context=Context)
    cpdef Context context(self, Tokens tokens, Py_ssize_t index)
    @cython.locals(tokens=Tokens)
    cpdef double score(self, str text) except? 999
    @cython.locals(tokens=Tokens, sizes=Longs, scores=Doubles, start=int64_t, count=int64_t)
    cpdef tuple score_lines(self, list lines)
    @cython.locals(state=int64_t[8])
    cdef double score_span(self, Tokens tokens, Py_ssize_t start, Py_ssize_t stop) except? 999 nogil
