"""Answering search queries: "did you mean", and completion of whole queries.

words.py says what a word is. catalogue_counts.py builds a catalogue, opening.py finds it in a
model, and catalogue.py reads it. results.py has what the answers are made of.

For correction, start with query_corrector.py, which lists the passes that a query goes through. The
first is matching.py, a noisy channel over the catalogue, with candidates.py and query_model.py for
its two terms. entry_edits.py adds what only a whole entry shows, and rewrites.py is the last.

For completion, start with query_completer.py. It answers from index.py's logged queries, and then
from records.py's entries and phrases, which finding.py searches.
"""
