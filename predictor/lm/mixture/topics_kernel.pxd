cimport cython
from libc.stdint cimport int64_t

from predictor.buffers cimport Doubles, Longs

ctypedef float[:, ::1] Table

cdef double PRIOR_WORDS, MEMORY, RELAPSE

@cython.locals(by_word=Table, by_document=Table, word=int64_t, document=int64_t, total=float, scale=float, share=float)
cpdef tuple expected_counts(Longs words, Longs documents, Table emissions, Table mixtures)
@cython.locals(probabilities=Doubles, mixture=Doubles, total=double, step=double, posterior=double)
cpdef tuple follow_topics(Longs words, Longs earlier, const float[:, ::1] emissions, const double[::1] prior)
