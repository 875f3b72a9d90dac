cimport cython
from libc.stdint cimport int64_t

from predictor.queries.inverted_index cimport InvertedIndex, Slot, Top
from predictor.queries.sorted_words cimport SortedWords

cdef int64_t STRICT, LOOSE, SOME_TYPOS, ANY_TYPOS, LETTERS_PER_EDIT, MAX_JOINED

@cython.final
cdef class Finder:
    cdef object records, small_words, synonyms
    cdef SortedWords words
    cdef InvertedIndex index

    @cython.locals(ending=list)
    cdef list search(self, list pieces, bint is_open, int64_t leeway, Top top)
    @cython.locals(text=str, end=Py_ssize_t)
    cdef list steps(self, list pieces, Py_ssize_t start, bint is_open, int64_t leeway)
    @cython.locals(edits=int64_t)
    cdef Slot slot(self, str text, bint is_open, int64_t leeway)
    cdef list splits(self, str text, bint is_open, int64_t most)

cdef list _likeliest(list readings)
