cimport cython

from predictor.buffers cimport Bytes
from predictor.text.scanner cimport Tokens

cdef int ALL_CAPS, CAPITALS, KEY_END, KEY_START, KIND, STOP, WORD, LATELY
cdef double AFTER_SAME_WORD

@cython.final
cdef class RecentWords:
    cdef Tokens tokens
    cdef Py_ssize_t last, stop, followers
    cdef readonly Py_ssize_t words
    cdef object prefix
    cdef dict found

    cdef bint follows_same_token(self, Py_ssize_t index) except -1
    cdef Py_ssize_t size(self, Py_ssize_t index) except -1
    cdef bint starts_with(self, Py_ssize_t index, Bytes keys, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(key=Bytes, share=double, probability=double)
    cdef dict matching(self, str prefix)
    @cython.locals(key=Bytes, opens=bint)
    cpdef int capitals(self, str word) except? -2
