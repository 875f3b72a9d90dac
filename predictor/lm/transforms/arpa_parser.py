"""The kernel that parses the n-gram lines of an ARPA file."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np

from predictor.lm.wordtable import WordTable
from predictor.text.scanner import Tokens
from predictor.text.token_fields import KEY_END, KEY_START, KIND, STOP

if TYPE_CHECKING:
    from predictor.array_types import Array, FloatView

NOT_A_NUMBER = float("nan")
INFINITY = float("inf")


def parse_lines(tokens: Tokens, order: int, words: WordTable) -> tuple[Array, Array, int]:
    """Word ids and (logprob, backoff) for each line, and where a bad line starts, or -1.

    Fields are told apart by their number, since a word can look like a weight.
    """
    id_array = np.empty((tokens.count // (order + 2) + 1, order), np.uint32)
    weight_array = np.zeros((len(id_array), 2), np.float32)
    ids = id_array.reshape(-1).data
    weights: FloatView = weight_array.reshape(-1).data
    first = line = 0
    with cython.nogil:
        while first < tokens.count:
            stop = first
            while tokens.rows[stop, KIND] != STOP:
                stop += 1
            if stop > first:
                if not order < stop - first <= order + 2:
                    break
                logprob = number(tokens, first)
                backoff = number(tokens, stop - 1) if stop - first == order + 2 else 0.0
                lowest = 0
                for place in range(order):
                    word = words.find_token(tokens, first + 1 + place)
                    ids[line * order + place], lowest = max(word, 0), min(word, lowest)
                if lowest < 0 or not (logprob < INFINITY and backoff < INFINITY):
                    break
                weights[2 * line], weights[2 * line + 1] = min(logprob, 0.0), backoff
                line += 1
            first = stop + 1
    bad = tokens.row(first)[0] if first < tokens.count else -1
    return id_array[:line].copy(), weight_array[:line].copy(), bad


def number(tokens: Tokens, index: int) -> float:
    """The value of a decimal such as -1.5e-3, or of "-inf"; NaN for anything else."""
    at, end = tokens.rows[index, KEY_START], tokens.rows[index, KEY_END]
    sign = -1.0 if tokens.keys[at] == ord("-") else 1.0
    at += tokens.keys[at] in (ord("-"), ord("+"))
    if end - at == 3 and tokens.keys[at] | 32 == ord("i") and tokens.keys[at + 2] | 32 == ord("f"):
        return sign * INFINITY
    value, scale, step, digits = 0.0, 1.0, 1.0, 0
    while at < end and tokens.keys[at] | 32 != ord("e"):
        if ord("0") <= tokens.keys[at] <= ord("9"):
            value, scale = 10 * value + (tokens.keys[at] - 48), scale * step
            digits += 1
        elif tokens.keys[at] == ord(".") and step == 1.0:
            step = 10.0
        else:
            return NOT_A_NUMBER
        at += 1
    if digits == 0 or at + 1 == end or end - at > 5:
        return NOT_A_NUMBER
    exponent = 0
    for place in range(at + 1, end):
        if ord("0") <= tokens.keys[place] <= ord("9"):
            exponent = 10 * exponent + tokens.keys[place] - 48
        elif place > at + 1 or tokens.keys[place] not in (ord("-"), ord("+")):
            return NOT_A_NUMBER
    for _ in range(exponent):
        value = value / 10 if tokens.keys[at + 1] == ord("-") else value * 10
    return sign * value / scale
