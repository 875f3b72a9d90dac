cimport cython

from predictor.text.scanner cimport Tokens

cdef int START, END, KIND, STOP

@cython.locals(table=Tokens)
cdef list sentences_in(str chunk, Py_ssize_t offset, rules)
