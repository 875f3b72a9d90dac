cimport cython
from libc.stdint cimport uint16_t, uint64_t

@cython.final
cdef class Casing:
    cdef readonly object usual, capitalised
    cdef const uint64_t[::1] _pairs
    cdef const uint16_t[::1] _patterns

    @cython.locals(pair=uint64_t, low=Py_ssize_t, high=Py_ssize_t, middle=Py_ssize_t)
    cpdef pattern(self, uint64_t previous, uint64_t word)
