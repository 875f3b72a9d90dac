cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Bytes, Doubles, Longs
from predictor.spelling.decoder.feature_rows cimport FeatureRows
from predictor.spelling.decoder.lattice cimport Lattice
from predictor.spelling.lexicon.entries cimport Lexicon

cdef int UNK, MAX_LETTERS, ENTRY, FIRST_WORD, MAX_POSITIONS, OWN, POSSESSIVE, COMMON_COUNT
cdef int COUNT, IN_DICTIONARIES, IN_DOMAIN, IN_NAMES, IN_PROSE, OWN_WORD, TECHNICAL, ALL_CAPS
cdef int CAPITALS, CODE, KEY_END, KEY_START, KIND, TITLE_CASE, WORD, MIN_PART

@cython.final
cdef class JargonFeatures:
    cdef Lattice lattice
    cdef Lexicon lexicon
    cdef FeatureRows rows
    cdef int[:, ::1] readings
    cdef Longs hashes, is_vouched
    cdef Doubles technical
    cdef int[::1] rows_by_word
    cdef double total_technical, code, vouched

    cdef int survey(self) except -1 nogil
    @cython.locals(word=int64_t)
    cdef int64_t row_at(self, int64_t at) except -1 nogil
    cdef int64_t stem_end(self, int64_t at) except -1 nogil
    @cython.locals(level=int)
    cdef double technicality(self, int64_t row) except? 999 nogil
    @cython.locals(code=double)
    cdef int put_paragraph(self, int64_t at, double others) except -1 nogil
    @cython.locals(is_rare=bint)
    cdef int put_typed(self, int64_t at) except -1 nogil
    cdef int put_candidate(self, int64_t reading, int64_t at) except -1 nogil
    @cython.locals(uses=int64_t)
    cdef int put_word(self, int64_t reading, int64_t at, Bytes text, int64_t start, int64_t end) except -1 nogil
    cdef double in_names(self, int64_t start, int64_t end) except? 999 nogil
    cdef double stem_in_names(self, int64_t start, int64_t end) except? 999 nogil
    cdef double halves_in_names(self, int64_t start, int64_t end) except? 999 nogil
    cdef bint is_part_of_code(self, int64_t at, int64_t start, int64_t end) except -1 nogil
