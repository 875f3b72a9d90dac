cimport cython

cdef int FEATURES

@cython.final
cdef class Ranker:
    cdef const float[::1] weights

    @cython.locals(first=float[64], second=float[32], value=float, total=double, at=Py_ssize_t, unit=Py_ssize_t)
    cdef double log_odds(self, const float[:, ::1] rows, Py_ssize_t row) except? 9999 nogil
