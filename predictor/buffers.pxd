# Names for the flat buffers that kernels take, as `cython.locals` cannot spell them.
from libc.stdint cimport int64_t, uint32_t, uint64_t

ctypedef const unsigned char[::1] Bytes
ctypedef uint32_t[::1] Ids
ctypedef int64_t[::1] Longs
ctypedef uint64_t[::1] Words
ctypedef float[::1] Floats
ctypedef double[::1] Doubles
ctypedef unsigned char[::1] Octets
