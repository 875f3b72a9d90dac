cimport cython
from libc.stdint cimport int64_t, uint32_t

from predictor.buffers cimport Bytes, Doubles, Ids, Longs
from predictor.lm.trie cimport Context, Trie
from predictor.lm.wordtable cimport WordTable
from predictor.text.scanner cimport TokenRules, Tokens

cdef int SHORT_TEXT, DEPTH, NO_CONTEXT, UNK, BOS, EOS, KEY_START, KEY_END, KIND, NUMBER, CODE, STOP, EDGE

@cython.final
cdef class Scratch:
    cdef Tokens tokens
    cdef Ids codes, described

    @cython.locals(at=Py_ssize_t, code=Py_ssize_t)
    cdef bint takes(self, str text) except -1

@cython.final
cdef class Scorer:
    cdef list spare
    cdef readonly Trie trie
    cdef WordTable words
    cdef readonly int cut
    cdef readonly bint verbatim
    cdef int64_t any_number, any_code
    cdef readonly TokenRules rules
    cdef bint[3] shared
    cdef bint has_letters
    cdef object lock
    cdef const uint32_t[:, ::1] letter_rows
    cdef const float[:, ::1] letter_logprobs

    cdef int64_t token_id(self, Tokens tokens, Py_ssize_t index) except -2 nogil
    cdef inline int64_t read_as(self, int64_t found, int64_t kind) except -2 nogil
    @cython.locals(starts=int64_t[64], ends=int64_t[64], at=int64_t)
    cdef int find_tokens(self, Tokens tokens, int64_t first, int64_t count, int64_t* ids) except -1 nogil
    cpdef Tokens new_tokens(self, str text, Py_ssize_t longest)
    cpdef list ids(self, Tokens tokens)
    @cython.locals(which=int64_t, total=double, pair=int64_t, at=Py_ssize_t)
    cpdef double share(self, int64_t word, Bytes keys, Py_ssize_t start, Py_ssize_t end) except? 999 nogil
    cdef inline int64_t class_of(self, int64_t word) except -1 nogil
    @cython.locals(tokens=Tokens, index=Py_ssize_t)
    cdef int learn_letters(self) except -1 with gil
    cdef double token_share(self, Tokens tokens, Py_ssize_t index, int64_t found) except? 999 nogil
    @cython.locals(place=Py_ssize_t, index=Py_ssize_t)
    cpdef dict shares(self, Tokens tokens)
    @cython.locals(ids=Ids, filled=Py_ssize_t)
    cpdef history(self, Tokens tokens, Py_ssize_t count)
    @cython.locals(context=Context)
    cpdef Context context(self, Tokens tokens, Py_ssize_t index)
    @cython.locals(scratch=Scratch, tokens=Tokens, sizes=int64_t[1], totals=double[1])
    cpdef double score(self, str text, bint bos, bint eos) except? 999
    @cython.locals(tokens=Tokens, all_sizes=Longs, scores=Doubles, sizes=int64_t[256], totals=double[256], start=int64_t, count=int64_t, first=Py_ssize_t, some=Py_ssize_t)
    cpdef tuple score_lines(self, list lines, bint bos, bint eos)
    @cython.locals(words=int64_t[256], owners=int64_t[256], shares=double[256], ids=int64_t[64], found=int64_t, length=int64_t, at=int64_t, filled=int64_t, count=int64_t, word=int64_t)
    cdef int64_t add_scores(self, Tokens tokens, int64_t start, int64_t* sizes, int64_t lines, double* totals, bint bos, bint eos) except -1 nogil
    @cython.locals(scores=double[256])
    cdef int64_t flush(self, int64_t* words, int64_t* owners, double* shares, int64_t filled, double* totals) except -1 nogil

@cython.locals(all_words=Ids, logprobs=Doubles, words=int64_t[256], scores=double[256], done=int64_t, first=int64_t, stop=int64_t, at=int64_t)
cpdef logprobs_along(Trie trie, ids)
@cython.locals(context=Context, logprobs=Doubles, level=int64_t, first=int64_t, stop=int64_t, weight=double, longer=int64_t, node=int64_t)
cpdef logprobs_after(Trie trie, history)
