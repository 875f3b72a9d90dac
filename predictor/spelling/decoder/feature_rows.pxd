cimport cython
from libc.stdint cimport int64_t

cdef int MAX_FEATURES, MAX_READINGS

@cython.final
cdef class FeatureRows:
    cdef readonly float[:, ::1] values
    cdef readonly list names
    cdef str group
    cdef bint is_naming
    cdef int64_t row, filled

    cdef finish_naming(self)
    cdef int begin(self, str group) except -1 nogil
    cdef int put(self, str name, double value) except -1 nogil
    cdef int start_row(self, int64_t row, int64_t like, int64_t shared) except -1 nogil
