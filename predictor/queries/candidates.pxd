from libc.stdint cimport int64_t

from predictor.queries.catalogue cimport Catalogue

cpdef dict near_terms(Catalogue catalogue, odds, str typed, int64_t edits)
cdef double _slips(odds, str typed, str meant, int64_t edits) except -1
