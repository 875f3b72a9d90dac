"""Answering search queries: "did you mean", and completion of whole queries.

Read index.py first, for how logged queries are stored. query_corrector.py corrects a query, with
domain_words.py for its unknown words. query_completer.py builds on both. word_set.py reads the
domain's words from a model.
"""
