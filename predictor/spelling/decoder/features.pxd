cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Bytes
from predictor.spelling.lexicon.entries cimport Lexicon
from predictor.spelling.channel.beam_search cimport Search
from predictor.spelling.decoder.lattice cimport Lattice

cdef int EOS, UNK, END, ACCEPTED, CAPITALISED, COUNT, FOREIGN, LISTED, ZIPF, MAX_FEATURES
cdef int CLASS_LEFT, CLASS_RIGHT, WELL_LISTED
cdef int CHANGE, COST, EAR_COST, SLIP_COST, EDITS, ENTRY, FAMILIAR, FIRST_WORD, OWN, WORD_COUNT
cdef int POSSESSIVE, SPAN, JOIN, SPLIT, UNLISTED, LEFT, LEFT_ORDER, RIGHT, RIGHT_ORDER
cdef int ALL_CAPS, TITLE_CASE, CAPITALS, GAP, KEY_END, KEY_START, KIND
cdef int PUNCTUATION, STOP, TOUCHING, WORD
cdef double COSTS_PER_LOG10, OWN_WORD_SHARE

@cython.final
cdef class FeatureExtractor:
    cdef Lattice lattice
    cdef Lexicon lexicon
    cdef Search search
    cdef int[:, ::1] readings
    cdef double[:, ::1] scores
    cdef readonly float[:, ::1] rows
    cdef readonly list names
    cdef str group
    cdef bint is_naming
    cdef int64_t row, filled
    cdef double words, rejected, rare, foreign, capitals, marks, logprob

    cdef int survey(self) except -1 nogil
    cdef bint is_rejected(self, int64_t at) except -1 nogil
    cdef double foreignness(self, int64_t at) except? 999 nogil
    cdef inline int begin(self, str group) except -1 nogil
    cdef inline int put(self, str name, double value) except -1 nogil
    cdef int describe(self, int64_t at, double errors, double near_errors) except -1 nogil
    cdef double net_gain(self, int64_t reading, int64_t at) except? 999 nogil
    @cython.locals(is_new=bint)
    cdef double left(self, int64_t reading) except? 999 nogil
    cdef int put_paragraph(self, int64_t at, double errors, double near_errors) except -1 nogil
    @cython.locals(opens=bint, is_word=bint)
    cdef int put_typed(self, int64_t at) except -1 nogil
    cdef bint is_attached(self, int64_t beside, int64_t later) except -1 nogil
    cdef int put_evidence(self, int64_t reading) except -1 nogil
    cdef int put_scores(self, int64_t reading) except -1 nogil
    @cython.locals(node=int64_t)
    cdef int put_spelling(self, int64_t at) except -1 nogil
    @cython.locals(node=int64_t, found=int)
    cdef int prefix_before_word(self, int64_t length) except -1 nogil
    cdef int put_reading(self, int64_t reading, int64_t at) except -1 nogil
    @cython.locals(key=int64_t)
    cdef bint is_known_misspelling(self, int64_t reading, int64_t at) except -1 nogil
    cdef int put_letters(self, int64_t reading, int64_t at) except -1 nogil
    @cython.locals(apostrophes=int64_t)
    cdef int put_difference(self, int64_t at, Bytes text, int64_t start, int64_t end) except -1 nogil
    cdef bint ends_in_s(self, int64_t at, Bytes text, int64_t end) except -1 nogil
