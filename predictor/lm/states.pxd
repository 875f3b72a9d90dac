cimport cython
from libc.stdint cimport int64_t

from predictor.lm.trie cimport Trie

cdef int DEPTH, HISTORY, EOS

@cython.final
cdef class State:
    cdef bytes _model
    cdef int64_t _length
    cdef tuple _key

    cdef bint _equals(self, State other) except -1

@cython.final
cdef class Stepper:
    cdef Trie trie
    cdef readonly bytes model

    @cython.locals(states=int64_t[8])
    cpdef State start(self, bint bos)
    @cython.locals(states=int64_t[8], nodes=tuple, level=Py_ssize_t)
    cpdef tuple step(self, State state, int64_t word)
    cpdef tuple key_of(self, State state)
    @cython.locals(depth=int64_t, level=int64_t)
    cdef State packed(self, int64_t* states)
    cdef bint is_idle(self, int64_t length, int64_t node) except -1
