"""The kernel that turns words into ids: an open-addressing hash table over UTF-8 text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import cython
import numpy as np

from predictor.errors import ModelFileError
from predictor.text.characters import sort_key
from predictor.text.scanner import Tokens
from predictor.text.token_fields import KEY_END, KEY_START, KIND, STOP

if TYPE_CHECKING:
    from predictor.array_types import Array
    from predictor.files.archive import Archive

    Keys = memoryview | bytes  # UTF-8 text


class WordTable:
    """Maps words to ids and back, over arrays that may lie in a model's file.

    Word i is text[starts[i]:starts[i + 1]]. A hash slot holds an id plus one, or 0 if it is empty.
    """

    def __init__(self, text: Array, starts: Array, slots: Array) -> None:
        self.text, self.starts, self.slots = text.data, starts.data, slots.data
        self.count = len(starts) - 1

    def __len__(self) -> int:
        return self.count

    def word(self, index: int) -> str:
        if not 0 <= index < self.count:
            raise IndexError(f"there is no word {index}")
        start = self.starts[index]
        encoded = bytearray(self.starts[index + 1] - start)
        for at in range(len(encoded)):
            encoded[at] = self.text[start + at]
        try:
            return encoded.decode("utf-8", "surrogatepass")
        except UnicodeDecodeError:
            raise ModelFileError("a word of the model is not UTF-8; train it again") from None

    def sort_key(self, index: int) -> str:
        return sort_key(self.word(index))

    def first_from(self, key: str, low: int, high: int) -> int:
        """In sorted words, the first id in low:high whose sort key is not below `key`."""
        while low < high:
            middle = (low + high) >> 1
            if self.is_below(middle, key):
                low = middle + 1
            else:
                high = middle
        return low

    def is_below(self, index: int, key: str) -> bool:
        """`sort_key(index) < key`, with no string made while the letters are ASCII."""
        start = self.starts[index]
        size = self.starts[index + 1] - start
        for at in range(min(size, len(key))):
            letter = self.text[start + at]
            if letter > 0x7F:
                return self.sort_key(index) < key
            letter += 32 if ord("A") <= letter <= ord("Z") else 0
            if letter != ord(key[at]):
                return letter < ord(key[at])
        return size < len(key)

    def words(self) -> list[str]:
        return [self.word(index) for index in range(self.count)]

    def get(self, word: str, default: int = -1) -> int:
        key = word.encode("utf-8", "surrogatepass")
        found = self.find(key, 0, len(key))
        return default if found < 0 else found

    def ids_of(self, other: WordTable, default: int) -> Array:
        """The id here of each word of another table."""
        result = np.empty(other.count, np.uint32)
        ids = result.data
        starts, ends, found = [0] * 64, [0] * 64, [0] * 64
        for first in range(0, other.count, 64):
            count = min(64, other.count - first)
            for at in range(count):
                starts[at], ends[at] = other.starts[first + at], other.starts[first + at + 1]
            self.find_all(other.text, starts, ends, count, found)
            for at in range(count):
                ids[first + at] = default if found[at] < 0 else found[at]
        return result

    def find(self, keys: Keys, start: int, end: int) -> int:
        """The id of keys[start:end], or -1."""
        found = self.slots[self.slot(keys, start, end)]
        return found - 1

    def find_token(self, tokens: Tokens, index: int) -> int:
        return self.find(tokens.keys, tokens.rows[index, KEY_START], tokens.rows[index, KEY_END])

    def find_all(
        self, keys: memoryview, starts: list[int], ends: list[int], count: int, ids: list[int]
    ) -> int:
        """Put the `find` of up to 256 keys into `ids`.

        A look-up reads a slot, then an offset, then text. Each step is fetched for all the keys
        before the next is taken, so that the waits for memory overlap.
        """
        for at in range(count):
            ids[at] = self.hash(keys, starts[at], ends[at]) * len(self.slots) >> 31
            if cython.compiled:
                prefetch(cython.address(self.slots[ids[at]]))  # type: ignore[name-defined]  # noqa: F821
        if cython.compiled:
            for at in range(count):
                prefetch(cython.address(self.starts[self.slots[ids[at]]]))  # type: ignore[name-defined]  # noqa: F821
            for at in range(count):
                end = max(self.starts[self.slots[ids[at]]], 1)
                prefetch(cython.address(self.text[end - 1]))  # type: ignore[name-defined]  # noqa: F821
        for at in range(count):
            found = self.slots[self.slot_from(ids[at], keys, starts[at], ends[at])]
            ids[at] = found - 1
        return 0

    def fingerprint(self, word: str) -> int:
        key = memoryview(word.encode("utf-8", "surrogatepass"))
        return self.hash(key, 0, len(key))

    def hash(self, keys: Keys, start: int, end: int) -> int:
        """FNV-1a on 31 bits, with one more multiplication to mix the high bits."""
        code = 0x011C9DC5
        for at in range(start, end):
            code = (code ^ keys[at]) * 0x01000193 & 0x7FFFFFFF
        return code * 0x2C1B3C6D & 0x7FFFFFFF

    def slot(self, keys: Keys, start: int, end: int) -> int:
        """The slot that holds a key, or the empty one where it belongs."""
        return self.slot_from(self.hash(keys, start, end) * len(self.slots) >> 31, keys, start, end)

    def slot_from(self, slot: int, keys: Keys, start: int, end: int) -> int:
        while self.slots[slot]:
            stored, at = self.starts[self.slots[slot] - 1], start
            if self.starts[self.slots[slot]] - stored == end - start:
                while at < end and keys[at] == self.text[stored + at - start]:
                    at += 1
                if at == end:
                    break
            slot = slot + 1 if slot + 1 < len(self.slots) else 0
        return slot

    def favouring(self, weights: Array) -> WordTable:
        """The same table, in which a word of more weight is nearer to the slot that it hashes to.

        With the words' frequencies, most look-ups then end at the first slot.
        """
        slot_array = _slots_for(self.count)
        slots, order = (
            slot_array.data,
            np.argsort(-weights, kind="stable").astype(np.uint32).data,
        )
        table = WordTable(np.asarray(self.text), np.asarray(self.starts), slot_array)
        for place in range(len(order)):
            word = order[place]
            slots[table.slot(self.text, self.starts[word], self.starts[word + 1])] = word + 1
        return table

    def sections(self, prefix: str) -> dict[str, Array]:
        arrays = {"text": self.text, "starts": self.starts, "slots": self.slots}
        return {f"{prefix}.{name}": np.asarray(array) for name, array in arrays.items()}


class Interner(WordTable):
    """A table that grows: each new word takes the next id."""

    def __init__(self) -> None:
        super().__init__(np.zeros(0, np.uint8), np.zeros(1, np.uint32), np.zeros(1, np.uint32))
        self.resize(0, 0)

    def resize(self, words: int, size: int) -> None:
        """Make room for that many words, and bytes of text, in all."""
        text, starts = np.zeros(size, np.uint8), np.zeros(words + 1, np.uint32)
        used = self.starts[self.count]
        text[:used] = np.asarray(self.text)[:used]
        starts[: self.count + 1] = np.asarray(self.starts)[: self.count + 1]
        slots = _slots_for(words)
        self.text, self.starts, self.slots = text.data, starts.data, slots.data
        self.new_text, self.new_starts, self.new_slots = text.data, starts.data, slots.data
        for index in range(self.count):
            slot = self.slot(self.text, self.starts[index], self.starts[index + 1])
            self.new_slots[slot] = index + 1

    def add(self, keys: Keys, start: int, end: int) -> int:
        """The id of a key, or -1 if it is new and there is no room for it."""
        slot = self.slot(keys, start, end)
        if not self.slots[slot]:
            used = self.starts[self.count]
            if self.count + 1 == len(self.starts) or used + end - start > len(self.text):
                return -1
            for at in range(start, end):
                self.new_text[used + at - start] = keys[at]
            self.count += 1
            self.new_starts[self.count] = used + end - start
            self.new_slots[slot] = self.count
        found = self.slots[slot]
        return found - 1

    def grow(self, size: int) -> None:
        self.resize(2 * self.count + 1024, 2 * self.starts[self.count] + size + 8192)

    def add_words(self, words: Iterable[str]) -> Array:
        """The id of each word."""
        ids = []
        for word in words:
            key = word.encode("utf-8", "surrogatepass")
            while (found := self.add(key, 0, len(key))) < 0:
                self.grow(len(key))
            ids.append(found)
        return np.array(ids, np.uint32)

    def add_tokens(self, tokens: Tokens, stop_id: int) -> Array:
        """The id of each token; `stop_id` for the end of a sentence."""
        result = np.empty(tokens.count, np.uint32)
        ids = result.data
        starts, ends, found = [0] * 256, [0] * 256, [0] * 256
        with cython.nogil:
            for first in range(0, tokens.count, 256):
                count = min(256, tokens.count - first)
                for at in range(count):
                    starts[at] = tokens.rows[first + at, KEY_START]
                    ends[at] = tokens.rows[first + at, KEY_END]
                self.find_all(tokens.keys, starts, ends, count, found)
                for at in range(count):
                    word = stop_id if tokens.rows[first + at, KIND] == STOP else found[at]
                    while word < 0 and (word := self.add(tokens.keys, starts[at], ends[at])) < 0:
                        with cython.gil:
                            self.grow(ends[at] - starts[at])
                    ids[first + at] = word
        return result


def _slots_for(words: int) -> Array:
    return np.zeros(words + words // 2 + 1, np.uint32)


def table_of(words: Iterable[str]) -> WordTable:
    """A table with no spare room, in which distinct words have ids in the order given."""
    table = Interner()
    table.add_words(words)
    table.resize(table.count, table.starts[table.count])
    return table


def read_table(archive: Archive, prefix: str) -> WordTable:
    text = archive.checked(f"{prefix}.text", np.uint8)
    starts = archive.starts(f"{prefix}.starts", None, len(text))
    slots = archive.checked(f"{prefix}.slots", np.uint32, below=len(starts))
    archive.require(not slots.all(), f"{prefix}.slots")  # a search ends at an empty one
    return WordTable(text, starts, slots)
