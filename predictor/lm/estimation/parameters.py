"""Checks the parameters and cut-offs that a user gives to a smoother."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from math import inf
from numbers import Integral
from typing import Any

from predictor.errors import InputError
from predictor.lm.estimation.smoothing import SMOOTHERS


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"there is no {name} called {value!r}; choose from {', '.join(choices)}")


def checked_parameters(smoothing: str, order: int, **given: Any) -> dict[str, Any]:
    """The parameters that are not None, as the smoother's formula takes them."""
    check_choice("smoothing", smoothing, SMOOTHERS)
    parameters: dict[str, Any] = {}
    for name, value in given.items():
        if value is None:
            continue
        if name not in SMOOTHERS[smoothing].parameters:
            takers = [each for each, smoother in SMOOTHERS.items() if name in smoother.parameters]
            raise _misplaced(name, smoothing, takers)
        if name == "weights":
            parameters[name] = [_fraction("a weight", w) for w in _per_order(name, value, order)]
        elif name == "k":
            parameters[name] = _k(value, is_count=smoothing == "katz")
        else:
            parameters[name] = _fraction(name, value)
    if len(parameters) > 1:
        raise InputError(f"{' and '.join(parameters)} exclude each other; give one of them")
    return parameters


def checked_cutoffs(smoothing: str, order: int, cutoff: int | Sequence[int]) -> list[int]:
    """For each order from 1, the largest count that is cut off."""
    cutoffs = [0, *_per_order("cut-offs", cutoff, order - 1)]
    if not all(isinstance(each, Integral) for each in cutoffs) or cutoffs != sorted(cutoffs):
        raise InputError(f"cut-offs are whole numbers from 0 that never fall, unlike {cutoff}")
    if any(cutoffs) and SMOOTHERS[smoothing].is_flat:
        takers = [name for name, smoother in SMOOTHERS.items() if not smoother.is_flat]
        raise _misplaced("cut-off", smoothing, takers)
    return list(map(int, cutoffs))


def _misplaced(name: str, smoothing: str, takers: list[str]) -> InputError:
    return InputError(f"{smoothing} takes no {name}; leave it out, or use {' or '.join(takers)}")


def _per_order(name: str, value: Any, orders: int) -> list[Any]:
    values = list(value) if isinstance(value, Iterable) else [value]
    if len(values) not in (1, orders):
        raise InputError(f"there are {len(values)} {name} for {orders} orders; give one, or each")
    return values if len(values) == orders else values * orders


def _fraction(name: str, value: float) -> float:
    if not 0 < value < 1:
        raise InputError(f"{name} must be above 0 and below 1, not {value}")
    return float(value)


def _k(value: float, is_count: bool) -> float:
    if not 0 < value < inf or (is_count and value != int(value)):
        raise InputError(f"k must be a {'whole ' * is_count}number above 0, not {value}")
    return int(value) if is_count else float(value)
