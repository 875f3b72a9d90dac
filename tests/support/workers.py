"""Functions for other processes to run, which must be importable there."""

import os


def model_identity(model):
    """This process, and a mark that only this copy of the model's arrays has."""
    return os.getpid(), vars(model.internals).setdefault("mark", os.urandom(8))
