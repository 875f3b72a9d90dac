"""Names for the array types that annotations use everywhere."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
FloatView = Any  # a memoryview of floats, which the type stubs take for one of integers
