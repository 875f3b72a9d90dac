"""Choosing among the readings of each word, in context.

Read lattice.py and lattice_fields.py for the shared tables. Then follow one word: candidates.py
proposes readings, features.py describes each, ranker.py weighs it, and sweeps.py runs those three
over a paragraph and returns the values in sites.py. candidates.py and features.py name the
modules that help them, and second_look.py asks the transformer. The kernels run without the GIL.
"""
