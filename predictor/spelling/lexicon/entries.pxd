cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from predictor.buffers cimport Bytes
from predictor.lm.trie cimport Trie
from predictor.lm.wordtable cimport WordTable
from predictor.spelling.channel.beam_search cimport LetterTrie, SortedKeys

cdef int OTHER, ARTICLE_PREFIX, CLASS, CONFUSIONS, COUNT, EVIDENCE_COLUMNS, FAMILIAR, IN_CLASS
cdef int IN_DOMAIN, JARGON_COLUMNS, MAX_CONFUSIONS, MEND_COLUMNS, OWN_WORD, USAGE_COLUMNS, ZIPF
cdef double COUNTS_PER_LOG10

@cython.final
cdef class HashedRows:
    cdef SortedKeys keys
    cdef const unsigned char[:, ::1] rows
    cdef int64_t absent

@cython.final
cdef class Lexicon:
    cdef WordTable words
    cdef readonly LetterTrie trie
    cdef Trie letter_model, class_model
    cdef HashedRows jargon, articles, usage, mends
    cdef bint has_classes, is_english, has_dictionary, has_compounds
    cdef object dictionary
    cdef uint64_t vowels
    cdef SortedKeys fingerprints, misspellings
    cdef Bytes flags
    cdef const unsigned char[:, ::1] evidence, confusion_costs, class_pairs
    cdef const uint32_t[::1] confusion_starts, confusion_words
    cdef readonly int64_t unknown, own, dictionary_word, domain_size, a, an
    cdef double log_tokens, log_novelty, log_unit, log_unknown_uses

    cdef int64_t word_hash(self, int64_t word) except -1 nogil
    cdef int64_t jargon_row(self, Bytes keys, int64_t start, int64_t end) except -1 nogil
    @cython.locals(is_whole=bint)
    cdef double takes_an(self, Bytes keys, int64_t start, int64_t end, bint is_capitals) except? 999 nogil
    cdef double frequency_logprob(self, int64_t word) except? 999 nogil
    cdef double class_logprob(self, int64_t previous, int64_t word) except? 999 nogil
    cdef bint is_in_dictionary(self, Bytes keys, int64_t start, int64_t end) except -1 with gil
    cdef bint is_compound(self, int64_t head, int64_t tail, bint is_linked) except -1 with gil
    @cython.locals(entry=int64_t)
    cdef int64_t listed_entry(self, Bytes keys, int64_t start, int64_t end) except -1 nogil
    @cython.locals(key=Bytes)
    cpdef int64_t entry(self, str word) except -1

@cython.final
cdef class OwnWords:
    cdef readonly list written
    cdef readonly WordTable words
    cdef readonly LetterTrie trie
    cdef const uint32_t[::1] model_ids, entries, strengths
    cdef int64_t vouched

    cpdef bint is_own(self, str key) except -1
    cdef int strength(self, Bytes keys, int64_t start, int64_t end) except -1 nogil

@cython.locals(nodes=uint64_t, node=uint64_t)
cdef bint is_trie(const uint64_t[::1] links, uint64_t words) except -1
