"""Class, topic, cache and trigger models, and their mixture with the n-grams."""
