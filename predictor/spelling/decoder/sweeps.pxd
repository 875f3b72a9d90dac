cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Doubles, Longs
from predictor.spelling.decoder.features cimport FeatureExtractor
from predictor.spelling.lexicon.entries cimport OwnWords
from predictor.spelling.decoder.candidates cimport CandidateGenerator
from predictor.spelling.decoder.ranker cimport Ranker
from predictor.spelling.decoder.lattice cimport Lattice
from predictor.spelling.decoder.second_look cimport SecondLook
from predictor.text.scanner cimport Tokens

cdef int STATE_SIZE, ALONE, BOTH_SWEEPS, CHANGE, FIRST_SWEEP, FIRST_WORD, LEFT
cdef int LOG_ODDS, MAX_POSITIONS, MAX_SPLIT_WORDS, OWN, POSSESSIVE, PROBABILITY, RESCORED
cdef int RESCORED_AS, RIGHT, SCORE_COLUMNS, SECOND_LOOK, SPAN, UNLISTED, WORD_COUNT, AMERICAN
cdef int BRITISH, COST, END, START, HASH_LIMIT
cdef double COSTS_PER_LOG10, NEGLIGIBLE, RIVAL, REAL_WORD_RIVAL, e

@cython.final
cdef class Decoder:
    cdef readonly Lattice lattice
    cdef int[:, ::1] readings
    cdef double[:, ::1] scores
    cdef CandidateGenerator generator
    cdef readonly FeatureExtractor extractor
    cdef Ranker first_ranker, second_ranker, lone_ranker, rescoring_ranker
    cdef SecondLook second_look
    cdef double errors
    cdef bint has_second_look
    cdef Doubles doubt
    cdef readonly object features, names, rescorer
    cdef readonly Longs surroundings, ranked_in, history

    @cython.locals(index=int64_t, at=int64_t, dialect_bias=int64_t, is_listed=bint)
    cpdef list decode(self, Tokens tokens, OwnWords own, int mode=*, double min_doubt=*, bint with_unknown=*, Py_ssize_t max_candidates=*)
    cdef site(self, int64_t at, Py_ssize_t most, int64_t dialect_bias)
    cpdef candidate(self, int64_t row, int64_t at)
    @cython.locals(at=int64_t)
    cdef int look_again(self) except -1 nogil
    @cython.locals(rival=double, chosen=int64_t)
    cdef bint is_undecided(self, int64_t at) except -1 nogil
    cdef int load_second_look(self) except -1 with gil
    cdef int decode_lattice(self, int mode) except -1 nogil
    @cython.locals(is_new=bint, at=int64_t, chosen=int64_t)
    cdef int sweep(self, int number, Ranker ranker) except -1 nogil
    @cython.locals(span=int64_t, surroundings=int64_t)
    cdef bint score_in_context(self, int64_t at, int64_t written) except -1 nogil
    cdef int rank_alone(self) except -1 nogil
    @cython.locals(logprob=double)
    cdef int score_alone(self, int64_t reading) except -1 nogil
    @cython.locals(total=double, is_word=bint)
    cdef double rank(self, int64_t at, Ranker ranker) except -1 nogil
