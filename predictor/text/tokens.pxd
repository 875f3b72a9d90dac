cimport cython

from predictor.text.scanner cimport Tokens

cdef int START, END, KIND, STOP

@cython.locals(table=Tokens)
cdef list sentences_in(str part, Py_ssize_t offset)
