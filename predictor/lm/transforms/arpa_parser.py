"""The kernel that parses the n-gram lines of an ARPA file."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cython
import numpy as np

from predictor.lm.wordtable import WordTable

if TYPE_CHECKING:
    from predictor.array_types import Array, FloatView

NOT_A_NUMBER = float("nan")
INFINITY = float("inf")


def parse_lines(text: memoryview, order: int, words: WordTable) -> tuple[Array, Array, int]:
    """Word ids and (logprob, backoff) for each line, and where a bad line starts, or -1.

    `text` is UTF-8 that ends in a line break. Fields are told apart by their number, since a word
    can look like a weight. The words of 32 lines are looked up together.
    """
    id_array = np.empty((len(text) // (2 * order + 2) + 1, order), np.uint32)
    weight_array = np.empty((len(id_array), 2), np.float32)
    ids = id_array.reshape(-1).data
    weights: FloatView = weight_array.reshape(-1).data
    starts, ends, found, line_starts = [0] * 192, [0] * 192, [0] * 192, [0] * 32
    field_starts, field_ends = [0] * 9, [0] * 9
    at = done = 0
    bad = -1
    with cython.nogil:
        while at < len(text) and bad < 0:
            lines = 0
            while lines < 32 and at < len(text):
                line_starts[lines], fields = at, 0
                while text[at] != ord("\n"):
                    if is_separator(text[at]):
                        at += 1
                        continue
                    field_starts[min(fields, 8)] = at
                    while not is_separator(text[at]):
                        at += 1
                    field_ends[min(fields, 8)] = at
                    fields += 1
                at += 1
                if fields == 0:
                    continue
                logprob, backoff = number(text, field_starts[0], field_ends[0]), 0.0
                if fields == order + 2:
                    backoff = number(text, field_starts[order + 1], field_ends[order + 1])
                if not (order < fields <= order + 2 and logprob < INFINITY and backoff < INFINITY):
                    bad = line_starts[lines]
                    break
                weights[2 * (done + lines)] = min(logprob, 0.0)
                weights[2 * (done + lines) + 1] = backoff
                for place in range(order):
                    starts[lines * order + place] = field_starts[place + 1]
                    ends[lines * order + place] = field_ends[place + 1]
                lines += 1
            words.find_all(text, starts, ends, lines * order, found)
            for place in range(lines * order):
                if found[place] < 0:
                    bad = line_starts[place // order]
                    break
                ids[done * order + place] = found[place]
            done += lines
    return id_array[:done], weight_array[:done], bad


def is_separator(code: int) -> bool:
    """Whether a byte ends a field, as it ends a token for the whitespace tokenizer."""
    return code <= 32 and code in (32, 9, 10, 13, 0)


def number(text: memoryview, at: int, end: int) -> float:
    """The value of a decimal such as -1.5e-3, or of "-inf", in text[at:end]; or else NaN."""
    sign = -1.0 if text[at] == ord("-") else 1.0
    at += text[at] in (ord("-"), ord("+"))
    if end - at == 3 and text[at] | 32 == ord("i") and text[at + 2] | 32 == ord("f"):
        return sign * INFINITY
    value, scale, step, digits = 0.0, 1.0, 1.0, 0
    while at < end and text[at] | 32 != ord("e"):
        if ord("0") <= text[at] <= ord("9"):
            value, scale = 10 * value + (text[at] - 48), scale * step
            digits += 1
        elif text[at] == ord(".") and step == 1.0:
            step = 10.0
        else:
            return NOT_A_NUMBER
        at += 1
    if digits == 0 or at + 1 == end or end - at > 5:
        return NOT_A_NUMBER
    exponent = 0
    for place in range(at + 1, end):
        if ord("0") <= text[place] <= ord("9"):
            exponent = 10 * exponent + text[place] - 48
        elif place > at + 1 or text[place] not in (ord("-"), ord("+")):
            return NOT_A_NUMBER
    for _ in range(exponent):
        value = value / 10 if text[at + 1] == ord("-") else value * 10
    return sign * value / scale
