cimport cython

from predictor.text.scanner cimport Tokens

cdef int ALL_CAPS, CAPITALS, GAP, KIND, START, STOP, TOUCHING, WORD

@cython.final
cdef class Cursor:
    cdef readonly Tokens tokens
    cdef readonly object language
    cdef readonly str before, typed, prefix, next_word
    cdef readonly Py_ssize_t offset, start, end, index
    cdef readonly bint wants_word, opens_sentence, follows_word, follows_elision, shouts

    cpdef str fitted(self, str word)

cdef bint _is_shouting(Tokens tokens, Py_ssize_t index, str typed, language) except -1
