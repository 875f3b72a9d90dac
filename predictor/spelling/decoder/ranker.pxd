cimport cython

from predictor.buffers cimport Longs

cdef double HOPELESS

@cython.final
cdef class Ranker:
    cdef const float[::1] weights
    cdef Longs columns
    cdef Py_ssize_t networks, size

    @cython.locals(total=double, network=Py_ssize_t)
    cdef double log_odds(self, const float[:, ::1] rows, Py_ssize_t row) except? 9999 nogil
    @cython.locals(first=float[64], second=float[32], value=float, total=double, unit=Py_ssize_t)
    cdef double output(self, Py_ssize_t at, const float[:, ::1] rows, Py_ssize_t row) except? 9999 nogil
