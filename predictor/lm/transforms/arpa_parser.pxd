cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Bytes, Floats, Ids
from predictor.lm.wordtable cimport WordTable

cdef double NOT_A_NUMBER, INFINITY

@cython.locals(ids=Ids, weights=Floats, starts=int64_t[192], ends=int64_t[192], found=int64_t[192], line_starts=int64_t[32], field_starts=int64_t[9], field_ends=int64_t[9], at=int64_t, done=int64_t, bad=int64_t, lines=int64_t, fields=int64_t, place=int64_t, logprob=double, backoff=double)
cpdef tuple parse_lines(Bytes text, int64_t order, WordTable words)
cdef bint is_separator(int code) noexcept nogil
cdef double number(Bytes text, int64_t at, int64_t end) except? 999 nogil
