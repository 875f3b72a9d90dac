cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from predictor.buffers cimport Bytes

cdef extern from *:
    void prefetch "__builtin_prefetch" (const void*) nogil

cdef int64_t AT_ONCE, REACHED, BRANCHING, MATCHED
cdef int START, END, MAX_WORD_LENGTH, STACK, DETOUR, LAST_EDIT, NARROWER, DEAD_END, NEAR_END, MIN_COST
cdef int64_t SCATTER
cdef uint64_t LOW_HALF, LOW_BITS, ODD_BITS, ODD_PAIRS, LOW_NIBBLES, EACH_BYTE

@cython.final
cdef class SortedKeys:
    cdef const uint32_t[::1] keys

    @cython.locals(size=int64_t, at=int64_t)
    cdef int64_t first(self, int64_t key) except -1 nogil

@cython.final
cdef class LetterTrie:
    cdef const uint64_t[::1] links
    cdef Bytes lookahead

    cdef inline int64_t child(self, int64_t node, int64_t letter) except -1 nogil
    cdef inline int64_t child_after(self, int64_t node, uint64_t skipped) noexcept nogil
    cdef int64_t branches(self, int64_t node) except -1 nogil
    cdef int64_t word(self, int64_t node) except -1 nogil

@cython.final
cdef class Search:
    cdef SortedKeys index
    cdef LetterTrie rules
    cdef const uint16_t[::1] rule_costs
    cdef Bytes rule_sizes, codes
    cdef int[::1] node, cost, score, parent, rule, recent, steps
    cdef int64_t[51] letters, filled, cutoff
    cdef int64_t[5] totals
    cdef bint is_whole
    cdef int64_t length, beam, width, limit, first, found, matched

    @cython.locals(point=int64_t)
    cdef bint spell(self, Bytes keys, int64_t start, int64_t end) except -1 nogil
    cdef inline int64_t code(self, int64_t point) except -1 nogil
    cdef int64_t exact(self, LetterTrie trie, int64_t start, int64_t stop) except -2 nogil
    cdef int64_t run(self, LetterTrie trie, int64_t beam, int64_t width, int64_t limit) except -1 nogil
    @cython.locals(at=int64_t)
    cdef int sort(self, int64_t stack) except -1 nogil
    cdef inline int move(self, int64_t path, int64_t to) except -1 nogil
    cdef inline int64_t slot(self, int64_t stack, int64_t node) except -1 nogil
    @cython.locals(path=int64_t, stop=int64_t)
    cdef int expand(self, LetterTrie trie, int64_t stack) except -1 nogil
    @cython.locals(reached=int64_t, path=int64_t, node=int64_t, rule=int64_t, cost=int64_t, cutoff=int64_t)
    cdef int apply_rules(self, LetterTrie trie, int64_t first, int64_t last, int64_t root, int64_t stack) except -1 nogil
    @cython.locals(branching=int64_t, matched=int64_t, path=int64_t, node=int64_t, place=int64_t, budget=int64_t, is_cheap=bint, goes_on=uint64_t)
    cdef inline int64_t sift(self, LetterTrie trie, int64_t reached, int64_t stack) except -1 nogil
    @cython.locals(reached=int64_t, path=int64_t, node=int64_t, place=int64_t, budget=int64_t, slack=int64_t, shared=uint64_t, below=uint64_t)
    cdef inline int64_t descend(self, LetterTrie trie, int64_t branching) except -1 nogil
    cdef inline (int64_t, int64_t, int64_t, int64_t) step(self, int64_t at, int64_t of) noexcept nogil
    cdef inline int set_step(self, int64_t at, int64_t of, int64_t path, int64_t node, int64_t place, int64_t budget) except -1 nogil
    cdef inline bint is_thorough(self, int64_t path) except -1 nogil
    cdef inline bint has_room(self, int64_t stack) noexcept nogil
    cdef inline int64_t follow(self, LetterTrie trie, int64_t node, int64_t start, int64_t stop) except -1 nogil
    @cython.locals(path=int64_t, is_rival=bint)
    cdef inline int push(self, LetterTrie trie, int64_t stack, int64_t node, int64_t cost, int64_t parent, int64_t rule) except -1 nogil
    @cython.locals(under=int, middle=int, low=int, high=int)
    cdef int narrow(self, int64_t stack, int64_t most) except -1 nogil
    @cython.locals(best=int, cost=int)
    cdef int64_t cheapest(self) except -1 nogil
    @cython.locals(best=int64_t, path=int64_t)
    cdef int64_t take_best(self) except -2 nogil
    @cython.locals(key=Bytes, node=int64_t, at=int)
    cpdef list results(self, LetterTrie trie, str text, int64_t beam, int64_t width, int64_t limit, int64_t most, bint whole)

cdef int fetch(LetterTrie trie, int64_t node) noexcept nogil
cdef int64_t count_bits(uint64_t bits) noexcept nogil
