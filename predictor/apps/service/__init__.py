"""The HTTP service for search boxes. docs/service.md describes it."""
