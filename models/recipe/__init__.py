"""Rebuilds the bundled English model. Run `python -m models.recipe --help`."""
