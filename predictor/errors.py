"""What a user can cause. Each message names the cause and the remedy."""


class PredictorError(Exception):
    """The base of all of this package's errors."""


class InputError(PredictorError, ValueError):
    """Text, a table or an option cannot be used as it stands."""


class ModelFileError(PredictorError):
    """A file is not a model, is damaged, or comes from a later release."""
