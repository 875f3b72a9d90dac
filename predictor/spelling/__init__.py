"""Spelling correction by the noisy channel: the best reading maximises P(meant) P(typed | meant).

Read corrector.py first: it turns the decoder's probabilities into edits. speller.py holds all that
it needs for one model, and restyling.py writes a candidate in the writer's style. Then come the
optional passes, capitals_and_dialect.py, quotations.py and protection.py. vouching.py reads the
words that a caller vouches for, and personal_names.py spares names in other languages, as
joined_words.py does their inclusive spellings. plain_misspellings.py judges the parts of
identifiers, and language_mix.py divides a text among several languages. The work is done in
decoder/, which draws on lexicon/ and channel/.
"""
