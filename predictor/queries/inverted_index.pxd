cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from predictor.queries.sorted_words cimport WordRange

cdef double AFTER_SMALL_WORDS, IN_TITLE, ELSEWHERE, WHOLE_TITLE
cdef int64_t START, TITLE_END, NAME_END, GROUP, ENOUGH, SAMPLE

@cython.final
cdef class Slot:
    cdef readonly list ranges
    cdef readonly double if_missing
    cdef readonly double best
    cdef public bint is_glued
    cdef uint64_t sketch
    cdef int64_t at

    @cython.locals(each=WordRange, one=uint64_t, word=int64_t)
    cdef add(self, list ranges)
    @cython.locals(each=WordRange, weight=double)
    cdef inline double weight_of(self, int64_t word) except -1
    @cython.locals(each=WordRange)
    cdef bint has_whole(self, int64_t word) except -1

@cython.final
cdef class Top:
    cdef Py_ssize_t k
    cdef double last_score
    cdef int64_t last_record
    cdef readonly list found
    cdef dict groups

    cdef inline bint admits(self, double score, int64_t record) noexcept
    cdef int add(self, double score, int64_t record, int64_t group) except -1

@cython.final
cdef class InvertedIndex:
    cdef const uint32_t[:, ::1] records
    cdef const uint32_t[::1] words, starts, postings
    cdef const float[::1] priors
    cdef const unsigned char[::1] is_small

    @cython.locals(
        slot=Slot, last=Slot, each=WordRange, bound=double, most=double, may_end=bint,
        word=int64_t, at=int64_t, record=int64_t, fit=double
    )
    cpdef int add_best(self, list slots, double weight, Top top) except -1
    @cython.locals(slot=Slot, rarest=Slot, each=WordRange, size=int64_t, fewest=int64_t)
    cdef Slot rarest(self, list slots)
    @cython.locals(
        slot=Slot, start=int64_t, end=int64_t, expected=int64_t, at=int64_t, place=int64_t,
        fit=double, best=double, weight=double, is_whole=bint
    )
    cdef double fit(self, list slots, int64_t record) except -1
    cdef double jump(self, int64_t record, int64_t expected, int64_t at) except -1
    @cython.locals(at=int64_t, start=int64_t, end=int64_t)
    cdef bint has_title(self, list slots, int64_t record) except -1
    @cython.locals(
        total=int64_t, size=int64_t, sample=int64_t, shared=int64_t, low=int64_t, high=int64_t,
        middle=int64_t, record=int64_t, at=int64_t
    )
    cpdef double together(self, int64_t first, int64_t second) except -1

@cython.locals(slot=Slot)
cdef bint _is_taken(list slots, int64_t at) except -1
