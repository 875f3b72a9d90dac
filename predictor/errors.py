"""What a user can cause. Each message names the cause and the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager


class PredictorError(Exception):
    """The base of all of this package's errors."""


class InputError(PredictorError, ValueError):
    """Text, a table or an option cannot be used as it stands."""


class ModelFileError(PredictorError):
    """A file is not a model, is damaged, or comes from a later release."""


@contextmanager
def needs_extra(name: str) -> Iterator[None]:
    """Wrap the imports of an extra's packages."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = str(error.name).partition(".")[0]
        raise PredictorError(
            f'this needs {package}; in a clone of predictor, run: pip install ".[{name}]"'
        ) from error
