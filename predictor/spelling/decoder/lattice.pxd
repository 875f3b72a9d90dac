cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Doubles
from predictor.lm.scorer cimport Scorer
from predictor.lm.trie cimport Trie
from predictor.spelling.lexicon.entries cimport Lexicon, OwnWords
from predictor.spelling.channel.beam_search cimport Search
from predictor.text.word_fragments cimport Marks
from predictor.text.scanner cimport Tokens

cdef int DEPTH, MATCHED, STATE_SIZE, SCORE_COLUMNS, EOS, UNK, BREAK, USUAL_SIZE, MAX_POSITIONS
cdef int CHANGE, ENTRY, FIRST_WORD, KEEP, OWN, WORD_COUNT, POSSESSIVE, SPAN
cdef int CLASS, CLASS_LEFT, IN_CLASS, LEFT, LEFT_ORDER, RIGHT, RIGHT_ORDER
cdef int CAPITALS, GAP, KEY_END, KEY_START, KIND, NEW_LINE, NEW_PARAGRAPH, PUNCTUATION, STOP, WORD
cdef double MIN_LOGPROB

@cython.final
cdef class Lattice:
    cdef Scorer scorer
    cdef Trie trie
    cdef readonly Lexicon lexicon
    cdef readonly Search search
    cdef OwnWords own
    cdef Tokens tokens
    cdef Marks marks
    cdef readonly int[::1] token, first, last, choice
    cdef Doubles typed_logprob
    cdef readonly int[:, ::1] readings
    cdef readonly double[:, ::1] scores
    cdef int64_t[4840] states
    cdef readonly int64_t spare, size, count

    cdef read_example(self)
    cdef open(self, Tokens tokens, OwnWords own)
    @cython.locals(is_stop=bint, is_paragraph=bint)
    cdef int64_t read(self, int64_t index) except -1 nogil
    cdef bint is_wrapped(self, int64_t stop) except -1 nogil
    cdef int add_position(self, int64_t index) except -1 nogil
    @cython.locals(words=int64_t[256], scores=double[256], count=int64_t)
    cdef int score_typed(self) except -1 nogil
    cdef int identify(self, int64_t at, int64_t start, int64_t end) except -1 nogil
    cdef bint has_possessive_ending(self, int64_t at) except -1 nogil
    cdef int64_t field(self, int64_t at, int column) except -1 nogil
    cdef int flags(self, int64_t reading) except -1 nogil
    cdef int evidence(self, int64_t reading, int column) except -1 nogil
    cdef int64_t add_reading(self, int change, int64_t entry, int64_t span) except -1 nogil
    cdef int add_word(self, int64_t reading, int64_t word) except -1 nogil
    cdef double step(self, int64_t before, int64_t after, int64_t word) except? 999 nogil
    @cython.locals(group=int64_t)
    cdef double class_step(self, int64_t before, int64_t after, int64_t word) except? 999 nogil
    cdef bint has_forgotten(self, int64_t state, int64_t position) except -1 nogil
    cdef int score(self, int64_t reading, int64_t at, int64_t before, int64_t stop) except -1 nogil
