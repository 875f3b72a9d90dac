cimport cython
from libc.stdint cimport int64_t

from predictor.queries.catalogue cimport Catalogue

@cython.locals(key=str, text=str)
cpdef dict near_terms(Catalogue catalogue, odds, str typed, int64_t edits)
cdef double _slips(odds, str typed, str meant, int64_t edits) except -1
@cython.locals(strays=int64_t, spare=int64_t, at=Py_ssize_t, earlier=Py_ssize_t, letter=Py_UCS4, other=Py_UCS4)
cdef int64_t _strays(str typed, str meant) except -1
