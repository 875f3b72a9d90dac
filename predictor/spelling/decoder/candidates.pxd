cimport cython
from libc.stdint cimport int64_t, uint64_t

from predictor.buffers cimport Words
from predictor.spelling.channel.beam_search cimport LetterTrie, Search
from predictor.spelling.decoder.found_words cimport FoundWords
from predictor.spelling.decoder.lattice cimport Lattice
from predictor.spelling.lexicon.entries cimport Lexicon
from predictor.spelling.decoder.pruning cimport Pruner
from predictor.spelling.decoder.slips cimport SlipGenerator
from predictor.spelling.decoder.splits cimport SplitGenerator

cdef int UNK, MAX_LETTERS, OTHER, ENTRY, JOIN, OWN, POSSESSIVE, REPLACE, UNLISTED, ACCEPTED
cdef int AMERICAN, BRITISH, CONFUSIONS, COST, EDITS, FAMILIAR, OFFERED, CAPITALS, GAP, KEY_END
cdef int KEY_START, KIND, ONE_SPACE, STOP, TITLE_CASE, TOUCHING, WORD, WIDTH, LIMIT, BEAM
cdef int WIDE_BEAM, NEAR, FAR, NARROW_BEAM, NARROW_LIMIT, SHORT_WORD_BEAM, FOUND_WORD, MAX_FOUND
cdef int MIN_GARBLED, FAMILIAR_BONUS, ECHO, NEVER_DOUBLED

@cython.final
cdef class CandidateGenerator:
    cdef Lattice lattice
    cdef Lexicon lexicon
    cdef Search search
    cdef FoundWords found
    cdef Pruner pruner
    cdef SplitGenerator splits
    cdef SlipGenerator slips
    cdef object near_words
    cdef LetterTrie one_word
    cdef Words links
    cdef int[:, ::1] readings
    cdef int64_t nearest
    cdef bint is_lone

    cdef int propose_all(self, bint is_lone) except -1 nogil
    cdef int propose_for_word(self, int64_t at) except -1 nogil
    cdef int propose_for_letter(self, int64_t at) except -1 nogil
    @cython.locals(is_new=bint, is_word_like=bint)
    cdef int add_respellings(self, int64_t at) except -1 nogil
    cdef int add_near_words(self, int64_t at) except -1 with gil
    @cython.locals(one=uint64_t)
    cdef int add_aligned(self, int64_t at, int64_t word) except -1 nogil
    cdef bint spell(self, int64_t at, int64_t span, int64_t less) except -1 nogil
    @cython.locals(cost=int64_t, bonus=int64_t)
    cdef int add_confusions(self, int64_t at, int64_t span) except -1 nogil
    @cython.locals(is_far=bint, beam=int64_t, slot=int64_t, most=int64_t)
    cdef int add_words(self, int64_t at, int64_t span, int possessive) except -1 nogil
    @cython.locals(is_typed=bint, word=int64_t, model_id=int64_t, entry=int64_t)
    cdef int add_results(self, int64_t slot, bint is_own, int64_t at, int64_t span, int possessive, int64_t most) except -1 nogil
    cdef bint is_no_change(self, int64_t at, int64_t word, bint is_own) except -1 nogil
    cdef int add_joins(self, int64_t at) except -1 nogil
    cdef bint is_lone_letter(self, int64_t at) except -1 nogil
    cdef bint is_stray_mark(self, int64_t at) except -1 nogil
