cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from predictor.buffers cimport Longs, Octets, Words

cdef extern from *:
    void prefetch "__builtin_prefetch" (const void*) nogil

ctypedef uint32_t[:, ::1] Table

cdef uint64_t ALL_BITS

@cython.locals(value=uint64_t)
cpdef deposit(Words words, const int64_t[::1] positions, const uint32_t[::1] values)

@cython.locals(low=Longs, span=int64_t[256], lanes=int64_t[256], active=int64_t, searches=int64_t, size=int64_t, lane=int64_t, first=Py_ssize_t, exists=bint, below=int64_t)
cpdef find_children(const int64_t[::1] starts, const uint32_t[::1] words, const int64_t[::1] parents, const uint32_t[::1] targets)

@cython.locals(distinct=Table, sums=Longs, size=int64_t, width=int64_t, kept=int64_t, at=int64_t, is_new=bint)
cpdef tuple summed_in_order(const uint32_t[:, ::1] rows, const int64_t[::1] counts, const int64_t[::1] order)

@cython.locals(shared=Octets, same=int, count=int)
cpdef shared_prefixes(const uint32_t[:, ::1] rows)
