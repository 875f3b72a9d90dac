cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from predictor.buffers cimport Bytes, Doubles, Floats, Ids, Longs

cdef extern from *:
    void prefetch "__builtin_prefetch" (const void*) nogil

cdef int BOS, DEPTH, HISTORY, MATCHED, NO_CONTEXT, STATE_SIZE
cdef double FIXED_STEP, FIXED_LOWEST, NEVER, TIE_BREAK

@cython.final
cdef class Trie:
    cdef Ids index
    cdef int64_t[6] of_16, of_256
    cdef readonly bint is_indexed
    cdef object right_to_index
    cdef public int64_t tokens_until_index
    cdef readonly int order
    cdef object archive
    cdef const uint64_t[::1] image
    cdef const float[::1] codebooks
    cdef int64_t[6] size, records, word_bits, logprob_bits, backoff_bits, stride
    cdef int64_t[6] block_maxima, superblock_maxima, blocks, residuals
    cdef double absent, flat, unseen
    cdef readonly bint is_flat, is_plain

    @cython.locals(one=uint64_t, both=uint64_t)
    cdef inline int64_t bits(self, int64_t at, int64_t width) except? -1 nogil
    cdef inline double decode(self, int64_t book, int64_t at, int64_t width) except? 999 nogil
    cdef inline int64_t word(self, int64_t level, int64_t node) except -1 nogil
    cdef inline double logprob(self, int64_t level, int64_t node) except? 999 nogil
    cdef inline double backoff(self, int64_t level, int64_t node) except? 999 nogil
    @cython.locals(one=int64_t, base=int64_t, rise=int64_t, start=int64_t, width=int64_t)
    cdef inline int64_t first_child(self, int64_t level, int64_t parent) except -1 nogil
    cdef int64_t refuse(self) except -1 with gil
    cdef inline int64_t lower_bound(self, int64_t level, int64_t low, int64_t high, int64_t word) except -1 nogil
    @cython.locals(low=int64_t[1], high=int64_t[1])
    cdef inline int64_t child(self, int64_t level, int64_t parent, int64_t word) except -2 nogil
    cdef int begin(self, int64_t* states, int64_t at) except -1 nogil
    cdef double advance(self, int64_t* states, int64_t before, int64_t after, int64_t word) except? 999 nogil
    @cython.locals(nodes=int64_t[256], lanes=int64_t[256], low=int64_t[256], high=int64_t[256], searches=int64_t, at=int64_t, level=int64_t, is_missing=int64_t)
    cdef int score_run(self, int64_t* words, int64_t count, double* scores) except -1 nogil
    @cython.locals(run=int64_t, last=int64_t, span=int64_t, half=int64_t)
    cdef inline int narrow_to_256(self, int64_t level, int64_t word, int64_t* low, int64_t* high, int64_t at) except -1 nogil
    @cython.locals(run=int64_t, last=int64_t, probe=int64_t, halving=int, first=int64_t, size=int64_t)
    cdef inline int narrow_to_16(self, int64_t level, int64_t word, int64_t* low, int64_t* high, int64_t at) except -1 nogil
    @cython.locals(probe=int64_t, halving=int)
    cdef inline int64_t among_16(self, int64_t level, int64_t word, int64_t low, int64_t high) except -2 nogil
    @cython.locals(filled=int64_t, level=int64_t, node=int64_t)
    cdef int build_index(self) except -1 with gil
    cdef inline int fetch_index(self, int64_t at) except -1 nogil
    @cython.locals(start=int64_t, stop=int64_t)
    cdef inline int fetch_offsets(self, int64_t level, int64_t parent) except -1 nogil
    cdef inline int fetch(self, int64_t at) except -1 nogil
    @cython.locals(context=Context)
    cpdef Context context(self, words)
    @cython.locals(words=Ids, scores=Floats, width=int64_t, states=int64_t[64], at=int64_t, shared=int64_t)
    cpdef score_rows(self, rows)
    @cython.locals(first=int64_t, stop=int64_t, node=int64_t, words=Ids, logprobs=Doubles)
    cpdef tuple successors(self, int64_t level, int64_t parent)
    @cython.locals(starts=Longs, words=Ids, logprobs=Floats, backoffs=Floats)
    cpdef tuple unpack(self, int level)
    cdef inline double back_off(self, int64_t* states, int64_t before, int64_t after, int64_t word) except? 999 nogil
    cdef double follow(self, int64_t* states, int64_t before, int64_t after, int64_t word) except? 999 nogil
    cdef double flat_logprob(self, int64_t* states, int64_t at) except? 999 nogil
    @cython.locals(states=int64_t[8], at=int64_t)
    cdef int score_in_turn(self, int64_t* words, int64_t count, double* scores) except -1 nogil
    cdef bint expect(self, int64_t tokens) except -1 nogil

@cython.final
cdef class WordPenalty:
    cdef Bytes classes
    cdef Doubles by_class

    cpdef double of(self, int64_t word) except? 999

@cython.final
cdef class Best:
    cdef list words, scores
    cdef double floor

    @cython.locals(at=Py_ssize_t, child=Py_ssize_t)
    cdef int offer(self, word, score) except -1
    cdef list ranked(self)

@cython.final
cdef class Context:
    cdef Trie trie
    cdef int64_t[16] states

    cpdef double push(self, int64_t word) except? 999
    cpdef double logprob(self, int64_t word) except? 999
    cdef int64_t checked(self, int64_t word) except -1
    @cython.locals(best=Best, level=int64_t, weight=double, scale=double)
    cpdef list top(self, int64_t low, int64_t high, int64_t k, WordPenalty penalty)
    @cython.locals(level=int64_t, weight=double)
    cpdef list levels(self)
    cpdef bint takes_from(self, int64_t level, int64_t word) except -1
    cdef int collect(self, int64_t level, int64_t low, int64_t high, double weight, double scale, WordPenalty penalty, Best best) except -1
    cdef bint is_stored_above(self, int64_t level, int64_t word) except -1 nogil
