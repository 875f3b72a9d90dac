"""Optional parts of the product, and what to tell someone who has not installed one."""

from collections.abc import Iterator
from contextlib import contextmanager

from predictor.errors import PredictorError


@contextmanager
def needs_extra(name: str) -> Iterator[None]:
    """Wrap the imports of an extra's packages."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise PredictorError(
            f'this needs {error.name}; in a clone of predictor, run: pip install ".[{name}]"'
        ) from error
