cimport cython

from predictor.buffers cimport Floats, Ids
from predictor.lm.wordtable cimport WordTable
from predictor.text.scanner cimport Tokens

cdef int KEY_START, KEY_END, KIND, STOP
cdef double NOT_A_NUMBER, INFINITY

@cython.locals(ids=Ids, weights=Floats, first=Py_ssize_t, line=Py_ssize_t, lowest=Py_ssize_t, backoff=double)
cpdef tuple parse_lines(Tokens tokens, Py_ssize_t order, WordTable words)
cdef double number(Tokens tokens, Py_ssize_t index) except? 999 nogil
