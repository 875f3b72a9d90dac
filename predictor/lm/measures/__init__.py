"""Measures of text: entropy, collocations, corpus statistics and comparisons of models.

Read information.py first, for the formulas. pair_counts.py and collocations.py apply them to pairs
of words. statistics.py describes one corpus, and comparison.py compares smoothers or corpora.
"""
