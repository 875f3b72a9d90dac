cimport cython

@cython.locals(scores=dict, lists=list, listed=dict, known=dict, best=list, depth=Py_ssize_t, threshold=double, weight=double, share=double, score=double)
cpdef list best_words(list components, str prefix, Py_ssize_t k, allowed)
