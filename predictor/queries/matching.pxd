cimport cython
from libc.stdint cimport int64_t

from predictor.queries.catalogue cimport Catalogue
from predictor.queries.query_model cimport QueryModel

@cython.final
cdef class Arc:
    cdef int64_t stop, term, word, last_term, last_word
    cdef double channel, alone
    cdef tuple changes

@cython.final
cdef class Lattice:
    cdef QueryModel model
    cdef readonly Catalogue catalogue
    cdef object odds
    cdef readonly str query
    cdef readonly list parts, terms
    cdef list real, links, words, fixed

    cpdef bint is_real(self, Py_ssize_t at) except -1
    cpdef bint is_a_phrase(self) except -1
    cdef bint is_pair(self, int64_t first, int64_t second, Py_ssize_t at) except -1
    cdef bint fits(self, Py_ssize_t at, int64_t term) except -1
    cdef bint goes_with(self, int64_t first, int64_t second, Py_ssize_t at) except -1
    @cython.locals(arc=Arc, so_far=double, term=int64_t, word=int64_t, joined=bint)
    cdef list paths(self, list arcs)
    @cython.locals(stop=Py_ssize_t, first=Py_ssize_t)
    cdef add_candidates(self, list arcs)
    @cython.locals(arc=Arc)
    cdef list arcs_of(self, dict found, Py_ssize_t stop, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(typed=str)
    cdef dict respellings(self, Py_ssize_t at)
    @cython.locals(arc=Arc, typed=str, first=int64_t, uses=double)
    cdef list splits(self, Py_ssize_t at)

cpdef list matched(Lattice lattice)
@cython.locals(total=double, probability=double)
cdef list _edits_of(Lattice lattice, list paths)
