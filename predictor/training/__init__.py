"""Building a whole model: n-grams, lexicon and query index."""
