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
        package = str(error.name).partition(".")[0]
        raise PredictorError(
            f'this needs {package}; in a clone of predictor, run: pip install ".[{name}]"'
        ) from error
