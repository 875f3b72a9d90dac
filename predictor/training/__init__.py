"""Building a whole model: its n-grams, its lexicon and its index of queries.

Start with train.py, where `_from_text` lists the stages. adaptation.py mixes a domain into a base
model, and lexicon_extension.py adds the domain's words to the base's lexicon. A search log passes
through log_privacy.py, for privacy, which calls log_cleaning.py for typos. text_typos.py
finds the typos in a domain's text.

languages/ builds a model with no corpus, and rankers/ fits the weights of a ranker.
"""
