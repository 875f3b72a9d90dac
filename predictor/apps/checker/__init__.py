"""Checking a project's files: what `predictor check` and the language server share."""
