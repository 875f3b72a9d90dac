cimport cython

from predictor.text.scanner cimport Tokens

cdef int START, END, KIND, STOP, WORD

@cython.locals(table=Tokens, offset=Py_ssize_t)
cpdef list word_starts(list lines)

@cython.locals(table=Tokens)
cdef list sentences_in(str chunk, Py_ssize_t offset, rules)
