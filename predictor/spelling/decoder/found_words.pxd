cimport cython
from libc.stdint cimport int64_t, uint8_t

from predictor.spelling.channel.beam_search cimport LetterTrie, Search

cdef int MAX_LETTERS, SLOTS, MAX_FOUND, FOUND_WORD

@cython.final
cdef class FoundWords:
    cdef Search search
    cdef LetterTrie lexicon
    cdef int[:, :, ::1] rows
    cdef uint8_t[:, ::1] letters
    cdef int[::1] settings, count, cheapest

    @cython.locals(slot=int64_t, settings=int64_t, is_kept=bint)
    cdef int64_t in_lexicon(self, int64_t beam, int64_t width, int64_t limit) except -1 nogil
    cdef int64_t in_other(self, LetterTrie trie, int64_t beam, int64_t width, int64_t limit) except -1 nogil
    @cython.locals(count=int64_t, node=int64_t)
    cdef int64_t fill(self, int64_t slot, LetterTrie trie, int64_t beam, int64_t width, int64_t limit) except -1 nogil
