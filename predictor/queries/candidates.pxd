from libc.stdint cimport int64_t

from predictor.queries.catalogue cimport Catalogue

cdef double TYPO, SECOND_TYPO, STRAY, LEARNED

cpdef dict near_terms(Catalogue catalogue, str typed, int64_t edits)
cdef double _slips(str typed, str meant, int64_t edits) except -1
