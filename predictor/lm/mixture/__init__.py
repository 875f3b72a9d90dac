"""Class, topic, cache and trigger models (the "richer models"), mixed with the n-grams.

Read component.py first, for what each model provides, then mixture.py, which combines them, and
cache.py, the simplest. classes.py is trained by clustering.py. topics.py and triggers.py share
content_words.py. enrichment.py trains them all, and storage.py puts them in a model's file.
"""
