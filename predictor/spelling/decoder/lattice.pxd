cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Doubles
from predictor.lm.scorer cimport Scorer
from predictor.lm.trie cimport Trie
from predictor.spelling.lexicon.entries cimport Lexicon, OwnWords
from predictor.spelling.channel.beam_search cimport Search
from predictor.text.word_fragments cimport Marks
from predictor.text.scanner cimport Tokens

cdef int DEPTH, MATCHED, STATE_SIZE, EOS, UNK, BREAK, CHANGE, CLASS_LEFT, ENTRY, FIRST_WORD
cdef int KEEP, LEFT, LEFT_ORDER, MAX_POSITIONS, MAX_READINGS, OWN, POSSESSIVE, READING_COLUMNS
cdef int REPLACE, RIGHT, RIGHT_ORDER, SCORE_COLUMNS, SPAN, USUAL_SIZE, WORD_COUNT, ACCEPTED
cdef int CLASS, COST, EDITS, IN_CLASS, OWN_WORD, ALL_CAPS, CAPITALS, CODE, GAP, KEY_END
cdef int KEY_START, KIND, NEW_LINE, NEW_PARAGRAPH, PUNCTUATION, STOP, TITLE_CASE, TOUCHING, WORD
cdef int ROOM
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
    cdef bint is_open(self, int64_t at) except -1 nogil
    @cython.locals(has_room=bint)
    cdef bint is_whole_word(self, int64_t at) except -1 nogil
    @cython.locals(key=int64_t, typed=int64_t)
    cdef int64_t pair_key(self, int64_t reading, int64_t at) except -1 nogil
    @cython.locals(is_known=bint, is_called=bint)
    cdef bint is_open_code(self, int64_t at) except -1 nogil
    cdef bint is_name(self, int64_t at) except -1 nogil
    cdef bint opens_line(self, int64_t at) except -1 nogil
    cdef int mark(self, int64_t at) except -1 nogil
    cdef bint is_attached(self, int64_t beside, int64_t later) except -1 nogil
    @cython.locals(after=int64_t, is_quoted=bint, is_capitals=bint)
    cdef double article_fit(self, int64_t at, int64_t word) except? 999 nogil
    cdef bint has_candidate(self, int64_t at, int64_t word) except -1 nogil
    cdef bint is_one_word(self, int64_t reading) except -1 nogil
    cdef int set_cost(self, int64_t reading, int64_t cost) except -1 nogil
    cdef double logprob_after(self, int64_t first, int64_t second, int64_t word) except? 999 nogil
    cdef bint is_rejected(self, int64_t at) except -1 nogil
    cdef bint is_capital_letter(self, int64_t at) except -1 nogil
