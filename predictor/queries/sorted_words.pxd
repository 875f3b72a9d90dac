cimport cython
from libc.stdint cimport int64_t, uint32_t

cdef double LEFT_OUT_OR_SWAPPED, STRAY

@cython.final
cdef class WordRange:
    cdef readonly int64_t low, high
    cdef readonly double weight
    cdef readonly bint is_whole

@cython.final
cdef class SortedWords:
    cdef const uint32_t[::1] letters, starts
    cdef readonly int64_t count

    cpdef list near(self, str typed, int64_t edits, bint is_start, double weight)
    @cython.locals(found=WordRange)
    cpdef int64_t get(self, str word) except -2
    cdef int walk(
        self, str typed, Py_ssize_t at, int64_t low, int64_t high, int64_t depth, int64_t edits,
        bint is_start, double weight, list found
    ) except -1
    @cython.locals(slip=double, stray=double, extra=double)
    cdef int walk_typos(
        self, str typed, Py_ssize_t at, int64_t low, int64_t high, int64_t depth, int64_t edits,
        bint is_start, double weight, list found
    ) except -1
    @cython.locals(at=int64_t)
    cdef inline int64_t letter(self, int64_t word, int64_t depth) except? -2
    @cython.locals(middle=int64_t)
    cdef inline int64_t first(self, int64_t low, int64_t high, int64_t depth, int64_t letter) except -1
