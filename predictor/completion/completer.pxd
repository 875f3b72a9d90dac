cimport cython

from predictor.completion.cursor cimport Cursor
from predictor.completion.recent_words cimport RecentWords
from predictor.lm.trie cimport Context
from predictor.lm.wordtable cimport WordTable

cdef int ACCEPTED, EMBARRASSING, OFFERED, KIND, STOP

@cython.final
cdef class _Query:
    cdef object completer, person, flags
    cdef Cursor at
    cdef WordTable table
    cdef Context context
    cdef RecentWords recent
    cdef readonly list components
    cdef set unwanted
    cdef Py_ssize_t previous

    cpdef list ranked(self, Py_ssize_t k)
    cdef bint _is_embarrassing(self, str word) except -1
    cdef list _likeliest(self, Py_ssize_t k)
    cpdef str written(self, str word)
    cdef list _with_typos(self, list best, Py_ssize_t k)
    cdef list _history(self)
