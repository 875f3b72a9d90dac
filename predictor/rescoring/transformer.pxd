cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Floats, Longs

cdef extern from "<math.h>" nogil:
    float exp "expf" (float)
    float sqrt "sqrtf" (float)

cdef extern from *:
    void prefetch "__builtin_prefetch" (const void*) nogil

cdef int64_t CAPITAL, HEAD, HIDDEN, LANES, LAYERS, MAX_SYMBOLS, WIDTH
cdef float STEPS

@cython.final
cdef class Matrix:
    cdef const short[:, ::1] weights
    cdef const float[::1] scales
    cdef int64_t size, width

@cython.final
cdef class Transformer:
    cdef const signed char[:, ::1] words
    cdef Matrix widen, qkv, mix, up, down, narrow
    cdef const float[::1] word_scales, bias
    cdef const float[:, ::1] extra
    cdef readonly Longs symbols
    cdef float[:, ::1] x, work, keys, values, cos, sin
    cdef short[:, ::1] rounded
    cdef Floats largest, units, shares
    cdef int64_t target

    cpdef int run(self, int64_t first, int64_t count, int64_t target, bint both_sides) except -1 nogil
    @cython.locals(total=int)
    cpdef float logprob(self, int64_t symbol) except? 999 nogil
    @cython.locals(is_capital=bint)
    cdef int embed(self, int64_t first, int64_t stop, bint both_sides) except -1 nogil
    @cython.locals(squares=float, factor=float)
    cdef int normalise(self, int64_t first, int64_t stop) except -1 nogil
    cdef int add_to_x(self, int64_t first, int64_t stop) except -1 nogil
    cdef int remember(self, int64_t layer, int64_t at) except -1 nogil
    @cython.locals(query=float, highest=float, total=float, share=float)
    cdef int attend(self, int64_t layer, int64_t at, int64_t seen) except -1 nogil
    @cython.locals(largest=float, value=float, factor=float)
    cdef int round(self, int64_t at, int64_t width) except -1 nogil
    @cython.locals(a0=int, a1=int, a2=int, a3=int, b0=int, b1=int, b2=int, b3=int, a=short, b=short, w0=short, w1=short, w2=short, w3=short, row=int64_t, ahead=int64_t, at=int64_t, unit=int64_t, size=int64_t, base=int64_t)
    cdef int multiply(self, Matrix matrix, int64_t layer, int64_t first, int64_t stop) except -1 nogil
    cdef inline int store(self, Matrix matrix, int64_t row, int64_t unit, int64_t at, int s0, int s1, int s2, int s3) except -1 nogil
