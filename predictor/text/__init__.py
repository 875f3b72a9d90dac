"""Tokens with spans, sentences, letter case, and the reading and writing of files."""
