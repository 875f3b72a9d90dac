cimport cython

@cython.locals(at=Py_ssize_t, start=Py_ssize_t, character=Py_UCS4, is_separator=bint)
cpdef list identifier_parts(str name)
cdef bint is_hump(str name, Py_ssize_t at) except -1
