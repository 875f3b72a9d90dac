"""Choosing among candidates in context."""
