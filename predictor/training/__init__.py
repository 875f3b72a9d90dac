"""Building a whole model: its n-grams, its lexicon and its index of queries.

Start with train.py, where `_from_text` lists the stages. adaptation.py mixes a domain into a base
model, and lexicon_extension.py adds the domain's words to the base's lexicon. A search log passes
through log_screening.py, for privacy, which has log_cleaning.py take out its typos.
"""
