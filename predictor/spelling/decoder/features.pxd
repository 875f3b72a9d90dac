cimport cython
from libc.stdint cimport int64_t

from predictor.spelling.decoder.feature_rows cimport FeatureRows
from predictor.spelling.decoder.jargon_features cimport JargonFeatures
from predictor.spelling.decoder.letter_features cimport LetterFeatures
from predictor.spelling.decoder.lattice cimport Lattice
from predictor.spelling.decoder.usage_features cimport UsageFeatures
from predictor.spelling.lexicon.entries cimport Lexicon

cdef int EOS, UNK, AS_ITSELF, CHANGE, CLASS_LEFT, CLASS_RIGHT, DIGIT_KEY, DOUBLED, ENTRY
cdef int ECHO, MOVED_SPACE, HELD_SHIFT, TOUCHING, COMPOUND, LINKED_COMPOUND
cdef int FIRST_WORD, HELD_KEY, JOIN, LEFT, LEFT_ORDER, LOG_ODDS, MISSED_SPACE_BAR, MISSING_SPACE
cdef int OWN, POSSESSIVE, REPLACE, RESCORED, RESCORED_AS, RIGHT, RIGHT_ORDER, SPAN, SPLIT
cdef int UNLISTED, WORD_COUNT, CAPITALISED, COST, COUNT, EAR_COST, EDITS, FAMILIAR, FOREIGN
cdef int LISTED, SLIP_COST, ZIPF, ALL_CAPS, CAPITALS, CODE, GAP, KIND, NUMBER
cdef int PUNCTUATION, STOP, TITLE_CASE, WORD, RARE_COUNT
cdef double COSTS_PER_LOG10, OWN_WORD_SHARE

@cython.final
cdef class FeatureExtractor:
    cdef Lattice lattice
    cdef Lexicon lexicon
    cdef readonly FeatureRows rows
    cdef int[:, ::1] readings
    cdef LetterFeatures letters
    cdef JargonFeatures jargon
    cdef UsageFeatures usage
    cdef double[:, ::1] scores
    cdef readonly int64_t first_pass_size
    cdef double words, rejected, rare, foreign, capitals, marks, logprob

    cdef int survey(self) except -1 nogil
    cdef double foreignness(self, int64_t at) except? 999 nogil
    @cython.locals(is_listed_typo=bint)
    cdef int describe(self, int64_t at, double errors, double near_errors) except -1 nogil
    @cython.locals(is_pair=bint)
    cdef int describe_second_look(self, int64_t at) except -1 nogil
    cdef double rescored_gain(self, int64_t reading, int64_t at) except? 999 nogil
    @cython.locals(following=double)
    cdef double rescored_as_typed(self, int64_t reading, int64_t at) except? 999 nogil
    cdef double net_gain(self, int64_t reading, int64_t at) except? 999 nogil
    @cython.locals(is_new=bint)
    cdef double left(self, int64_t reading) except? 999 nogil
    @cython.locals(others=double)
    cdef int put_paragraph(self, int64_t at, double errors, double near_errors) except -1 nogil
    @cython.locals(opens=bint, is_word=bint, is_tight=bint)
    cdef int put_typed(self, int64_t at) except -1 nogil
    cdef int put_evidence(self, int64_t reading) except -1 nogil
    cdef int put_scores(self, int64_t reading) except -1 nogil
    @cython.locals(is_article=bint, is_pair=bint)
    cdef int put_reading(self, int64_t reading, int64_t at) except -1 nogil
    @cython.locals(is_before=bint, is_after=bint)
    cdef bint has_neighbour(self, int64_t at, int64_t stop, int64_t word) except -1 nogil
    cdef bint is_known_misspelling(self, int64_t reading, int64_t at) except -1 nogil
