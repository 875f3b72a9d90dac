"""Class, topic, cache and trigger models."""
