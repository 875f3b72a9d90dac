cimport cython

from predictor.buffers cimport Longs

cdef double HOPELESS

@cython.final
cdef class Ranker:
    cdef const float[::1] weights
    cdef Longs columns
    cdef Py_ssize_t networks, size, shared, summed
    cdef float[:, ::1] sums

    cdef int start_site(self) except -1 nogil
    @cython.locals(total=double, network=Py_ssize_t)
    cdef double log_odds(self, const float[:, ::1] rows, Py_ssize_t row) except? 9999 nogil
    @cython.locals(first=float[64], second=float[32], value=float, total=double, unit=Py_ssize_t, start=Py_ssize_t, at=Py_ssize_t, feature=Py_ssize_t)
    cdef double output(self, Py_ssize_t network, const float[:, ::1] rows, Py_ssize_t row) except? 9999 nogil
