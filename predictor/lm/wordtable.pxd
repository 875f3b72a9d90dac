cimport cython
from libc.stdint cimport int64_t, uint32_t

from predictor.buffers cimport Bytes, Ids
from predictor.text.scanner cimport Tokens

cdef extern from *:
    void prefetch "__builtin_prefetch" (const void*) nogil

cdef int KEY_START, KEY_END, KIND, STOP

cdef class WordTable:
    cdef Bytes text
    cdef const uint32_t[::1] starts, slots
    cdef Py_ssize_t count

    cpdef str word(self, Py_ssize_t index)
    @cython.locals(ids=Ids, starts=int64_t[64], ends=int64_t[64], found=int64_t[64], first=Py_ssize_t, count=Py_ssize_t, at=Py_ssize_t)
    cpdef ids_of(self, WordTable other, Py_ssize_t default)
    cpdef Py_ssize_t first_from(self, str key, Py_ssize_t low, Py_ssize_t high) except -1
    @cython.locals(letter=long, size=Py_ssize_t)
    cdef bint is_below(self, Py_ssize_t index, str key) except -1
    @cython.locals(key=Bytes)
    cpdef int64_t fingerprint(self, str word) except -1
    @cython.locals(key=Bytes)
    cpdef Py_ssize_t get(self, str word, Py_ssize_t default=*) except? -2
    @cython.final
    @cython.locals(found=Py_ssize_t)
    cdef Py_ssize_t find(self, Bytes keys, Py_ssize_t start, Py_ssize_t end) except -2 nogil
    @cython.final
    cdef Py_ssize_t find_token(self, Tokens tokens, Py_ssize_t index) except -2 nogil
    @cython.final
    @cython.locals(at=int64_t, end=int64_t, found=int64_t)
    cdef int find_all(self, Bytes keys, int64_t* starts, int64_t* ends, int64_t count, int64_t* ids) except -1 nogil
    @cython.final
    cdef inline Py_ssize_t slot_from(self, Py_ssize_t slot, Bytes keys, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    @cython.final
    @cython.locals(code=int64_t)
    cdef inline int64_t hash(self, Bytes keys, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    @cython.final
    cdef inline Py_ssize_t slot(self, Bytes keys, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    @cython.locals(slots=Ids, order=Ids, table=WordTable, word=Py_ssize_t)
    cpdef WordTable favouring(self, weights)

@cython.final
cdef class Interner(WordTable):
    cdef unsigned char[::1] new_text
    cdef uint32_t[::1] new_starts, new_slots

    cpdef resize(self, Py_ssize_t words, Py_ssize_t size)
    @cython.locals(found=Py_ssize_t)
    cdef Py_ssize_t add(self, Bytes keys, Py_ssize_t start, Py_ssize_t end) except -2 nogil
    cdef grow(self, Py_ssize_t size)
    @cython.locals(key=Bytes, found=Py_ssize_t)
    cpdef add_words(self, words)
    @cython.locals(ids=Ids, starts=int64_t[256], ends=int64_t[256], found=int64_t[256], first=int64_t, count=int64_t, at=int64_t, word=int64_t)
    cpdef add_tokens(self, Tokens tokens, Py_ssize_t stop_id)

@cython.locals(table=Interner)
cpdef WordTable table_of(words)
