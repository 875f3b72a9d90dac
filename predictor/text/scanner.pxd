cimport cython

cdef int UPPER, MARK, DIGIT, APOSTROPHE, GLUE, IDEOGRAPH, SPACE, LINE_BREAK
cdef int START, END, KIND, CAPITALS, GAP, KEY_START, KEY_END, ALL_CAPS
cdef int WORD, NUMBER, CODE, PUNCTUATION, STOP
cdef int TOUCHING, ONE_SPACE, SPACES, NEW_LINE, NEW_PARAGRAPH
cdef Py_ssize_t MAX_LINE_LENGTH
cdef unsigned int[::1] characters
cdef int MAX_ORDINAL_DIGITS, SPACE_CODE

@cython.final
cdef class TokenRules:
    cdef const int[::1] listed
    cdef Py_ssize_t first_elision
    cdef bint has_dotless_i, has_dotted_ordinals

cdef TokenRules english_rules

@cython.final
cdef class Tokens:
    cdef readonly bint verbatim, by_character
    cdef TokenRules rules
    cdef readonly Py_ssize_t count
    cdef readonly int[:, ::1] rows
    cdef readonly unsigned char[::1] keys
    cdef const unsigned int[::1] codes
    cdef Py_ssize_t key_end, start, stop

    cpdef str key(self, Py_ssize_t index)
    cpdef tuple row(self, Py_ssize_t index)
    cdef Py_ssize_t scan(self, Py_ssize_t start, Py_ssize_t stop) except -1 nogil
    @cython.locals(at=Py_ssize_t)
    cdef int scan_characters(self) except -1 nogil
    cdef int scan_verbatim(self) except -1 nogil
    cdef int scan_prose(self) except -1 nogil
    cdef inline int code(self, Py_ssize_t at) except -1 nogil
    cdef inline int role(self, Py_ssize_t at) except -1 nogil
    cdef inline Py_ssize_t inline_code_end(self, Py_ssize_t at) except -1 nogil
    @cython.locals(doubled=bint)
    cdef inline Py_ssize_t stretch_end(self, Py_ssize_t start) except -1 nogil
    @cython.locals(technical=bint, is_call=bint)
    cdef inline Py_ssize_t technical_end(self, Py_ssize_t start, Py_ssize_t stop) except -1 nogil
    cdef Py_ssize_t address_end(self, Py_ssize_t start) except -1 nogil
    cdef inline Py_ssize_t word_end(self, Py_ssize_t start) except -1 nogil
    cdef inline int word_kind(self, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef Py_ssize_t symbol_end(self, Py_ssize_t start) except -1 nogil
    @cython.locals(is_ellipsis=bint)
    cdef inline bint sentence_ends_before(self, Py_ssize_t at) except -1 nogil
    cdef bint is_abbreviation(self, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    @cython.locals(same=Py_ssize_t)
    cdef bint is_listed(self, Py_ssize_t start, Py_ssize_t end, Py_ssize_t first, Py_ssize_t last) except -1 nogil
    cdef int end_sentence(self) except -1 nogil
    @cython.locals(small_letters=Py_ssize_t, has_dot=bint)
    cdef int emit(self, Py_ssize_t start, Py_ssize_t end, int kind, int gap) except -1 nogil
    cdef Py_ssize_t put_utf8(self, Py_ssize_t at, unsigned int code) except -1 nogil

@cython.locals(tokens=Tokens)
cpdef Tokens scan(str text, int cut=*, TokenRules rules=*)
cdef bint is_separator(int code) except -1 nogil
cdef bint is_trailing(int code) except -1 nogil
cdef bint is_address_limit(int code) except -1 nogil
cdef bint is_repeatable(int code) except -1 nogil
cdef bint is_closer(int code) except -1 nogil
cdef bint is_terminator(int code) except -1 nogil
