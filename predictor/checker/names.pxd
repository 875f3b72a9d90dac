cimport cython

ctypedef Py_ssize_t offset_t

cdef offset_t MAX_NAME_LENGTH, MIN_RANDOM_LENGTH

@cython.locals(at=offset_t, start=offset_t, size=offset_t, character=Py_UCS4)
cpdef dict names_in(str text, str mask)
@cython.locals(part=str)
cpdef dict word_uses(dict names)
@cython.locals(at=offset_t, size=offset_t)
cdef offset_t escape_end(str text, offset_t backslash) except -1
@cython.locals(at=offset_t, character=Py_UCS4)
cdef bint is_name(str text, str mask, offset_t start, offset_t end) except -1
@cython.locals(at=offset_t, switches=offset_t, size=offset_t, character=Py_UCS4, before=Py_UCS4)
cdef offset_t random_end(str text, offset_t start) except -1
@cython.locals(at=offset_t, size=offset_t)
cdef offset_t address_end(str text, offset_t start) except -1
cdef bint is_small(Py_UCS4 character) noexcept
cdef bint is_capital(Py_UCS4 character) noexcept
cdef bint is_in_name(Py_UCS4 character) noexcept
cdef bint is_digit(Py_UCS4 character) noexcept
cdef bint is_in_address(str text, offset_t at) except -1
