"""A model as plain arrays, which can be built and changed in bounded memory.

Read levels.py first, for how n-grams are laid out, then unpacked_model.py, for a whole model, and
packing.py, which turns one into the sections of a file. disk_arrays.py and external_sort.py keep
large arrays on disk. from_ngram_lists.py builds levels from unsorted lists, and kernels.py has the
compiled loops.
"""
