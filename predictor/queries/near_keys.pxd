cimport cython
from libc.stdint cimport int64_t, uint32_t

cdef extern from *:
    void prefetch "__builtin_prefetch" (const void*) nogil

ctypedef uint32_t[:, ::1] Rows

cdef int MAX_EDITS, MAX_KEY_LENGTH, BLOCKS, PAIRS

@cython.final
cdef class NearKeys:
    cdef const uint32_t[::1] starts
    cdef const uint32_t[:, ::1] postings

    @cython.locals(
        codes=int64_t[66], size=int64_t, length=int64_t, growth=int64_t, first=int64_t,
        second=int64_t, shift=int64_t, later=int64_t, slack=int64_t, least=int64_t, most=int64_t,
        buckets=int64_t[54], count=int64_t
    )
    cpdef set candidates(self, str key, int64_t edits)
    @cython.locals(each=int64_t, at=int64_t, flipped=int64_t, _=int64_t)
    cdef int collect(self, int64_t* buckets, int64_t count, int64_t sketch, int64_t max_flips, set found) except -1

@cython.locals(sketch=int64_t, one=int64_t, at=Py_ssize_t)
cdef int64_t read(str key, int64_t* codes) except -1
cdef bint may_move(
    int64_t first, int64_t second, int64_t shift, int64_t later, int64_t growth, int64_t edits
) noexcept
@cython.locals(low=int64_t, high=int64_t, code=int64_t)
cdef int64_t signature(
    int64_t* codes, int64_t size, int64_t length, int64_t first, int64_t second, int64_t shift,
    int64_t later
) noexcept
@cython.locals(at=int64_t)
cdef int64_t hashed(int64_t code, int64_t* codes, int64_t size, int64_t start, int64_t end) noexcept
@cython.locals(
    rows=Rows, codes=int64_t[66], count=int64_t, buckets=int64_t, index=int64_t, key=str,
    size=int64_t, first=int64_t, second=int64_t, bucket=int64_t
)
cpdef tuple filed(keys)
