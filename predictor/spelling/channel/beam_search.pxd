cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from predictor.buffers cimport Bytes

cdef int START, END, MAX_WORD_LENGTH, STACK, DETOUR, LAST_EDIT, NARROWER, DEAD_END, NEAR_END, MIN_COST
cdef int64_t SCATTER
cdef uint64_t LOW_HALF, ODD_BITS, ODD_PAIRS, LOW_NIBBLES, EACH_BYTE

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
    cdef int64_t branches(self, int64_t node) except -1 nogil
    cdef int64_t word(self, int64_t node) except -1 nogil

@cython.final
cdef class Search:
    cdef const uint32_t[::1] first_list, list_starts, rule_meant
    cdef const uint64_t[::1] rule_letters
    cdef SortedKeys index
    cdef Bytes rule_costs, codes
    cdef int[::1] node, cost, score, parent, rule, recent
    cdef int64_t[51] letters, filled, cutoff
    cdef int64_t[5] totals
    cdef bint is_whole
    cdef int64_t length, beam, width, limit, first, found

    @cython.locals(point=int64_t)
    cdef bint spell(self, Bytes keys, int64_t start, int64_t end) except -1 nogil
    cdef inline int64_t code(self, int64_t point) except -1 nogil
    cdef int64_t exact(self, LetterTrie trie, int64_t start, int64_t stop) except -2 nogil
    cdef int64_t run(self, LetterTrie trie, int64_t beam, int64_t width, int64_t limit) except -1 nogil
    @cython.locals(at=int64_t)
    cdef int sort(self, int64_t stack) except -1 nogil
    cdef inline int move(self, int64_t path, int64_t to) except -1 nogil
    cdef inline int64_t slot(self, int64_t stack, int64_t node) except -1 nogil
    cdef int expand(self, LetterTrie trie, int64_t stack) except -1 nogil
    @cython.locals(slack=int64_t, meant=int64_t, head=int64_t, node=int64_t, rule=int64_t, possible=uint64_t, below=uint64_t, is_omission=bint, is_thorough=bint, first_child=int64_t, cutoff=int64_t)
    cdef inline int apply_rules(self, LetterTrie trie, int64_t path, int64_t group, int64_t stack) except -1 nogil
    cdef inline bint has_room(self, int64_t stack) noexcept nogil
    cdef inline int64_t follow(self, LetterTrie trie, int64_t node, int64_t start, int64_t stop) except -1 nogil
    @cython.locals(path=int64_t, is_rival=bint)
    cdef inline int push(self, LetterTrie trie, int64_t stack, int64_t node, int64_t cost, int64_t parent, int64_t rule) except -1 nogil
    @cython.locals(under=int, middle=int, low=int, high=int)
    cdef int narrow(self, int64_t stack, int64_t most) except -1 nogil
    @cython.locals(best=int, cost=int)
    cdef int64_t cheapest(self) except -1 nogil
    @cython.locals(meant=int64_t, best=int64_t, path=int64_t)
    cdef int64_t take_best(self) except -2 nogil
    @cython.locals(key=Bytes, node=int64_t, at=int)
    cpdef list results(self, LetterTrie trie, str text, int64_t beam, int64_t width, int64_t limit, int64_t most, bint whole)

cdef int64_t count_bits(uint64_t bits) noexcept nogil
