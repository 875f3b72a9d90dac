"""Choosing among the readings of each word, in context.

Read lattice.py and lattice_fields.py for the shared tables. Then follow one word: candidates.py
proposes readings, features.py describes each, ranker.py weighs it, and sweeps.py runs those three
over a paragraph and returns the values in sites.py. The kernels run without the GIL.
"""
