cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t

from predictor.buffers cimport Doubles, Ids, Longs

cdef int64_t TABULATED
cdef double ROUNDING

@cython.final
cdef class Side:
    cdef Longs starts, counts, totals, beside
    cdef Ids neighbours
    cdef int64_t[:, ::1] cells
    cdef int64_t total, doubled

    @cython.locals(at=int64_t)
    cdef int gather(self, int64_t word, Longs classes) except -1 nogil
    cdef int add(self, Side opposite, int64_t home, int64_t sign) except -1 nogil

@cython.final
cdef class Exchange:
    cdef Side left, right
    cdef Longs classes
    cdef Doubles gains, table
    cdef int64_t reserved

    @cython.locals(ids=Longs, moved=int64_t, word=int64_t, home=int64_t)
    cpdef int64_t sweep(self, words) except -1
    cdef int put(self, int64_t home, int64_t sign) except -1 nogil
    @cython.locals(each=int64_t, cell=int64_t, ahead=int64_t, behind=int64_t)
    cdef int64_t best_class(self, int64_t home) except -1 nogil
    cdef int add_gains(self, Side side) except -1 nogil
    cdef inline double rise(self, int64_t count, int64_t more) except? -1 nogil
