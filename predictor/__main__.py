"""`python -m predictor`."""

from predictor.apps.cli import main

main()
