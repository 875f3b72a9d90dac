"""How words are spelled, which decides an unknown word's share of <unk>, <number> or <code>.

Those tokens stand for many words, so P(word | h) = P(class | h) P(spelling | class). The second
term is a trigram model of the bytes of a word in UTF-8. It is learned from the model's known words
when the first unknown one is scored, so no file stores it. scorer.py looks spellings up in it.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from predictor.array_types import Array

EDGE = 0xFF  # marks the start and the end of a word, as UTF-8 never has this byte
ENOUGH_WORDS = 50_000  # a larger vocabulary is sampled, so that learning is quick


def letter_trigrams(classes: Sequence[Iterable[str]]) -> tuple[Array, Array]:
    """Learn a model from each class's words, and return all as two tables, `rows` and `logprobs`.

    In class i, log10 P(byte c | bytes a b) is logprobs[rows[i, 256 a + b], c].
    """
    rows, tables = zip(*map(_witten_bell, classes), strict=True)
    firsts = np.cumsum([0, *map(len, tables[:-1])])
    return (np.stack(rows) + firsts[:, None]).astype(np.uint32), np.log10(np.concatenate(tables))


def _witten_bell(words: Iterable[str]) -> tuple[Array, Array]:
    """P(c | h) = (count(h c) + T(h) P(c | shorter h)) / (count(h *) + T(h)); T bytes followed h.

    The result has a row number for each pair of bytes, and the rows of probabilities. A pair that
    was never seen has the row of a shorter context. With no words at all, every byte is as likely.
    """
    edge = bytes([EDGE])
    text = b"".join(2 * edge + word.encode("utf-8", "surrogatepass") + edge for word in words)
    letters = np.frombuffer(text, np.uint8).astype(np.int64)
    is_predicted = (letters[2:] != EDGE) | (letters[1:-1] != EDGE)
    pairs, following = (256 * letters[:-2] + letters[1:-1])[is_predicted], letters[2:][is_predicted]
    rows, table = np.zeros(1, np.int64), np.full((1, 256), 1 / 256, np.float32)
    for contexts in (1, 256, 256**2):  # how many there are of no bytes, of one, and of two
        rows, context = np.tile(rows, contexts // len(rows)), pairs % contexts
        is_seen = np.bincount(context, minlength=contexts) > 0
        places, seen = is_seen.cumsum() - 1, np.count_nonzero(is_seen)
        counts = np.bincount(256 * places[context] + following, minlength=256 * seen)
        counts = counts.reshape(seen, 256)
        types = np.count_nonzero(counts, axis=1, keepdims=True)
        p = (counts + types * table[rows[is_seen]]) / (counts.sum(axis=1, keepdims=True) + types)
        rows = np.where(is_seen, len(table) + places, rows)
        table = np.concatenate([table, p], dtype=np.float32)
    return rows, table
