"""Ranked words and phrases for a cursor position."""
