cimport cython
from libc.stdint cimport int64_t

from predictor.spelling.lexicon.entries cimport Lexicon
from predictor.spelling.channel.beam_search cimport LetterTrie, Search
from predictor.spelling.decoder.lattice cimport Lattice

cdef int STATE_SIZE, NO_CUT, MAX_CUTS_IN_TWO, BOS, BREAK, EOS, UNK, END, OTHER, ACCEPTED, AMERICAN, BRITISH, CONFUSIONS, OFFERED, COUNT
cdef int COST, EDITS, ENTRY, FAMILIAR, FIRST_WORD, MAX_SPLIT_WORDS, OWN, WORD_COUNT, POSSESSIVE, SPAN
cdef int JOIN, REPLACE, SPLIT, UNLISTED
cdef int ALL_CAPS, TITLE_CASE, CAPITALS, GAP, KEY_END, KEY_START, KIND
cdef int ONE_SPACE, TOUCHING, PUNCTUATION, WORD
cdef int BEAM, WIDE_BEAM, NEAR, MAX_CANDIDATES, SHORT_WORD_BEAM, SHORT_WORD_COST, WIDTH, LIMIT, NARROW_BEAM, NARROW_LIMIT, WORTH_RANKING, WORTH_RANKING_AMID_ERRORS
cdef double COSTS_PER_LOG10, BEYOND_CLASSES, BEHIND

@cython.final
cdef class CandidateGenerator:
    cdef Lattice lattice
    cdef Lexicon lexicon
    cdef Search search
    cdef int[:, ::1] readings
    cdef int64_t min_gain
    cdef int64_t[51] cut_cost, cut_start, cut_word
    cdef double best_gain
    cdef bint screens, is_lone

    cdef int propose_all(self, bint lone) except -1 nogil
    cdef bint is_lone_letter(self, int64_t at) except -1 nogil
    cdef int propose(self, int64_t at) except -1 nogil
    @cython.locals(has_room=bint)
    cdef bint is_open(self, int64_t at) except -1 nogil
    cdef bint spell(self, int64_t at, int64_t span, int64_t less) except -1 nogil
    cdef bint is_hopeless(self, int64_t at, int64_t word, int64_t cost) except -1 nogil
    @cython.locals(cost=int64_t)
    cdef int add_confusions(self, int64_t at) except -1 nogil
    cdef int add_words(self, int64_t at, int64_t span, int possessive) except -1 nogil
    @cython.locals(is_own=bint, is_name=bint)
    cdef int add_found(self, LetterTrie trie, int64_t at, int64_t span, int possessive) except -1 nogil
    cdef bint is_no_change(self, int64_t at, int64_t word, bint is_own) except -1 nogil
    @cython.locals(stop=int64_t, node=int64_t, end=int64_t)
    cdef int segment(self) except -1 nogil
    @cython.locals(is_rare=bint)
    cdef inline int64_t word_end(self, int64_t node, int64_t letters) except -1 nogil
    cdef int add_cuts_in_two(self, int64_t at) except -1 nogil
    cdef int add_best_cut(self) except -1 nogil
    cdef int add_splits(self, int64_t at) except -1 nogil
    cdef int add_split_word(self, int64_t reading, int64_t word) except -1 nogil
    cdef int add_joins(self, int64_t at) except -1 nogil
    cdef bint is_stray_mark(self, int64_t at) except -1 nogil
    cdef int screen(self, int64_t reading, int64_t at) except -1 nogil
