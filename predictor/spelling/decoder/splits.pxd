cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Bytes
from predictor.spelling.channel.beam_search cimport Search
from predictor.spelling.decoder.lattice cimport Lattice
from predictor.spelling.lexicon.entries cimport Lexicon
from predictor.spelling.decoder.pruning cimport Pruner

cdef int EOS, UNK, END, MAX_LETTERS, ENTRY, MAX_SPLIT_WORDS, MISSED_SPACE_BAR, MISSING_SPACE
cdef int SPLIT, ACCEPTED, COMMON_COUNT, COST, COUNT, OFFERED, CAPITALS, GAP, KEY_END, KEY_START
cdef int TITLE_CASE, TOUCHING, MAX_CUTS_IN_TWO, SHORT_WORD_COST, PER_LETTER, SPACE_BAR_COST
cdef int MIN_RUN, MIN_PIECE, MOVED_SPACE, COMPOUND, LINKED_COMPOUND, MAX_COMPOUNDS
cdef double NO_CUT
cdef Bytes beside_space_bar

@cython.final
cdef class SplitGenerator:
    cdef Lattice lattice
    cdef Lexicon lexicon
    cdef Search search
    cdef Pruner pruner
    cdef int[:, ::1] readings
    cdef int64_t beam, width, limit
    cdef int64_t[:, ::1] cut_word, cut_from
    cdef double[:, ::1] cut_logprob

    cdef int add_cuts_in_two(self, int64_t at) except -1 nogil
    cdef int add_elision(self, int64_t at, int64_t cut) except -1 nogil
    @cython.locals(is_rare=bint)
    cdef int64_t word_between(self, int64_t start, int64_t stop) except -2 nogil
    cdef int add_pair(self, int64_t at, int change, int64_t head, int64_t tail, int64_t cost) except -1 nogil
    cdef int add_word(self, int64_t reading, int64_t word) except -1 nogil
    @cython.locals(first=int64_t, stop=int64_t)
    cdef int add_best_cut(self) except -1 nogil
    @cython.locals(is_reached=bint, best=int64_t)
    cdef int64_t segment(self, int64_t length) except -1 nogil
    @cython.locals(first=int64_t)
    cdef int extend_cut(self, int64_t start, int64_t stop, int64_t word) except -1 nogil
    cdef int add_cuts_with_typo(self, int64_t at) except -1 nogil
    @cython.locals(first=int64_t, last=int64_t, link=int64_t, cut=int64_t)
    cdef int add_compounds(self, int64_t at) except -1 nogil
    @cython.locals(first=int64_t, last=int64_t)
    cdef int add_mended_parts(self, int64_t at, int64_t head, int64_t tail, bint is_linked) except -1 nogil
    @cython.locals(is_common=bint)
    cdef int64_t common_word(self, int64_t start, int64_t end) except -2 nogil
    cdef int64_t nearest_word(self, int64_t start, int64_t end) except -2 nogil
    @cython.locals(head=int64_t, tail=int64_t, cut=int64_t, side=int64_t)
    cdef int add_moved_space(self, int64_t at) except -1 nogil
    cdef int64_t offered_word(self, int64_t start, int64_t end) except -2 nogil
    @cython.locals(is_last=bint, cut=int64_t)
    cdef int add_space_before_pronoun(self, int64_t at) except -1 nogil
    cdef int add_space_after_stop(self, int64_t at) except -1 nogil
    @cython.locals(is_tight=bint, is_tied=bint, is_list=bint)
    cdef int add_space_after_comma(self, int64_t at) except -1 nogil
    cdef int add_spaced(self, int64_t at, int64_t span, int64_t mark, int64_t sentence_end) except -1 nogil

cdef bint is_letter(int byte) except -1 nogil
