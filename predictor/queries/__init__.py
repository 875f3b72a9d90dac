"""Answering search queries: "did you mean", and completion of whole queries.

Start with query_corrector.py, which lists the passes that a query goes through. The first is
matching.py, a noisy channel over the catalogue. catalogue_counts.py builds a catalogue and
catalogue.py reads it, with words.py for what a word is, and near_keys.py to find the near ones.
rewrites.py is the last pass. query_completer.py answers from two of index.py's tables: the logged
queries, and the catalogue's entries and phrases.py's phrases. answering.py decides which logged
queries are kept.
"""
