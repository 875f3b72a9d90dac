"""One revision of a profile, as queries need it. Contexts are read from the store on demand."""

from __future__ import annotations

import json
from collections import OrderedDict
from collections.abc import Collection, Sequence
from hashlib import blake2b
from operator import attrgetter

from predictor.array_types import Array
from predictor.personal.context_counts import ContextCounts
from predictor.personal.mixture_weights import (
    Evidence,
    MixtureWeights,
    grade_of_context,
    grade_of_recency,
)
from predictor.personal.recency import CACHE_LENGTH, RecencyCache
from predictor.personal.store import Store
from predictor.personal.word_record import ADDED, FORGOTTEN, OWN, WordRecord

# Stands in for an id: in the unused first slot of a pair, for a follower that is not a word, and
# for "any replacement" in a rejection.
NOTHING = 0
CACHED_CONTEXTS = 20_000
MANY_WORDS = 10_000  # above this many at once, sorting afresh is faster than inserting each

Ngram = tuple[int, int, int]
_row = attrgetter(*WordRecord.__slots__)


class LoadedProfile:
    """A profile's words and weights, in memory.

    Methods that change it write to the store too, inside the caller's transaction. `clock` is the
    number of words learned so far.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        [(salt, self.revision, self.clock, weights)] = store.run("SELECT * FROM state")
        self._hash = blake2b(digest_size=6, key=salt)
        self.weights = MixtureWeights(json.loads(weights))
        words = [WordRecord(*row) for row in store.run("SELECT * FROM words WHERE text NOT NULL")]
        self.by_id = {word.id: word for word in words}
        self.words = {word.text: word for word in words if word.text}
        self.own = self._own_words()
        self.banned = {
            id for (id,) in store.run("SELECT id FROM words WHERE standing = ?", FORGOTTEN)
        }
        self.rejections = set(store.run("SELECT first, last, replacement FROM rejections"))
        self._contexts: OrderedDict[tuple[int, int], ContextCounts | None] = OrderedDict()
        self._unigrams = self._word_counts()
        recent = store.run("SELECT token, share FROM tail ORDER BY position DESC")
        self._cache = RecencyCache(recent, self.by_id)

    def id(self, token: str) -> int:
        """A token's id, which is a salted 48-bit hash of it."""
        if word := self.words.get(token):
            return word.id
        digest = self._hash.copy()
        digest.update(token.encode("utf-8", "surrogatepass"))
        return int.from_bytes(digest.digest(), "big", signed=True)

    def records(self, ids: list[int]) -> list[WordRecord]:
        """The rows of the words with some ids. That of a new word is blank."""
        hidden = ",".join(str(id) for id in ids if id not in self.by_id)
        rows = self.store.run(f"SELECT * FROM words WHERE id IN ({hidden})") if hidden else []
        found = {row[0]: WordRecord(*row) for row in rows}
        return [self.by_id.get(id) or found.get(id) or WordRecord(id) for id in ids]

    def evidence(self, history: Sequence[int]) -> list[Evidence]:
        """The personal models that have counts after up to two token ids, the broadest first."""
        found: list[Evidence] = []
        if self._unigrams.total:
            found += ("words", 0, self._unigrams), ("recent words", 0, self._cache.words)
        if history and (pairs := self.followers(NOTHING, history[-1])):
            found.append(("pairs", grade_of_context(pairs), pairs))
            if recent := self._cache.followers(history[-1]):
                found.append(("recent pairs", grade_of_recency(recent), recent))
            if len(history) > 1 and (triples := self.followers(history[-2], history[-1])):
                found.append(("triples", grade_of_context(triples), triples))
        return found

    def followers(self, first: int, second: int) -> ContextCounts | None:
        """The words seen after two token ids. `first` is NOTHING for a one-token context."""
        context, contexts = (first, second), self._contexts
        if context in contexts:
            contexts.move_to_end(context)
            return contexts[context]
        rows = self.store.run(
            "SELECT word, count FROM ngrams WHERE first = ? AND second = ?", first, second
        )
        followers, known = None, self.by_id
        if rows:
            counts = {known[id].text or "": count for id, count in rows if id in known}
            followers = ContextCounts(counts, sum(count for _, count in rows))
        if len(contexts) >= CACHED_CONTEXTS:
            contexts.popitem(last=False)
        contexts[context] = followers
        return followers

    def bans(self, word: str) -> bool:
        """Whether a word has been forgotten, or is the possessive of one that has."""
        if not self.banned or word in self.words:
            return False
        return self.id(word) in self.banned or (word.endswith("'s") and self.bans(word[:-2]))

    def keep(self, words: Collection[WordRecord]) -> None:
        """Store words that have just been used or added."""
        self.banned.difference_update(word.id for word in words)
        offered = {word.text: word for word in words if word.text}
        for text, word in offered.items():
            if text not in self.words and (word.count > 1 or word.standing == ADDED):
                self._contexts.clear()  # contexts read while the word was pending lack it
            self.words[text] = self.by_id[word.id] = word
        if len(offered) > MANY_WORDS:
            self._unigrams = self._word_counts()
        else:
            for text, word in offered.items():
                more = _uses(word) - self._unigrams.counts.get(text, 0)
                self._unigrams.add(text, more)
                self._unigrams.total += more
        if any(word.standing >= OWN and word.written not in self.own for word in words):
            self.own = self._own_words()  # a new word, or new capitals for an old one
        self.store.run_many(
            "REPLACE INTO words VALUES (?, ?, ?, ?, ?, ?, ?)", sorted(map(_row, words))
        )

    def count(self, ngrams: Array) -> None:
        """Add rows of the table `ngrams` to its counts. Call `keep` with their words first."""
        self.store.insert(
            "INSERT INTO ngrams VALUES {} ON CONFLICT (first, second, word)"
            " DO UPDATE SET count = count + excluded.count, used = excluded.used",
            ngrams,
        )
        if len(ngrams) > CACHED_CONTEXTS:
            self._contexts.clear()
            return
        for first, second, id, count, _ in ngrams.tolist():
            if followers := self._contexts.get((first, second)):
                followers.total += count
                if word := self.by_id.get(id):
                    followers.add(word.text or "", count)
            else:
                self._contexts.pop((first, second), None)

    def extend_cache(self, tokens: Sequence[tuple[int, float]]) -> None:
        """Append (id, rarity) pairs to the recency cache. Call `keep` with their words first."""
        self._cache = RecencyCache([*reversed(tokens), *self._cache.tokens], self.by_id)
        self.store.run_many("INSERT INTO tail (token, share) VALUES (?, ?)", tokens[-CACHE_LENGTH:])
        self.store.run(
            "DELETE FROM tail WHERE position <= (SELECT max(position) FROM tail) - ?", CACHE_LENGTH
        )

    def reject(self, rejection: Ngram) -> None:
        self.rejections.add(rejection)
        self.store.run("REPLACE INTO rejections VALUES (?, ?, ?, ?)", *rejection, self.clock)

    def save_state(self) -> None:
        self.revision += 1
        self.store.run(
            "UPDATE state SET revision = ?, clock = ?, weights = ?",
            *(self.revision, self.clock, json.dumps(self.weights.expected)),
        )

    def _own_words(self) -> frozenset[str]:
        return frozenset(word.written for word in self.by_id.values() if word.standing >= OWN)

    def _word_counts(self) -> ContextCounts:
        uses = {text: _uses(word) for text, word in self.words.items()}
        return ContextCounts(uses, sum(uses.values()))


def _uses(word: WordRecord) -> float:
    """A word's count. Adding a word counts as one use."""
    return word.count + (word.standing == ADDED)
