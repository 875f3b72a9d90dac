"""One revision of a profile, as queries need it. Contexts are read from the store on demand."""

from __future__ import annotations

import json
from collections import Counter, OrderedDict
from collections.abc import Collection, Sequence
from hashlib import blake2b
from operator import attrgetter

from predictor.personal.context_counts import Counts
from predictor.personal.mixture_weights import Evidence, Weights, grade_of_context, grade_of_heat
from predictor.personal.recency import LENGTH, Tail
from predictor.personal.store import Store
from predictor.personal.word_record import ADDED, FORGOTTEN, OWN, Word

NOTHING = 0  # in place of an id: a pair's first word, a follower that is no word, any replacement
CACHED_CONTEXTS = 20_000
MANY_WORDS = 10_000  # more than this are sorted in together, not inserted one by one

Ngram = tuple[int, int, int]
_row = attrgetter(*Word.__slots__)


class Memory:
    """The methods that change it write to the store too, inside the caller's transaction."""

    def __init__(self, store: Store) -> None:
        self.store = store
        [(salt, self.revision, self.clock, weights)] = store.run("SELECT * FROM state")
        self._hash = blake2b(digest_size=6, key=salt)
        self.weights = Weights(json.loads(weights))
        words = [Word(*row) for row in store.run("SELECT * FROM words WHERE text NOT NULL")]
        self.by_id = {word.id: word for word in words}
        self.words = {word.text: word for word in words if word.text}
        self.own = self._own_words()
        self.banned = {
            id for (id,) in store.run("SELECT id FROM words WHERE standing = ?", FORGOTTEN)
        }
        self.rejections = set(store.run("SELECT first, last, replacement FROM rejections"))
        self._contexts: OrderedDict[tuple[int, int], Counts | None] = OrderedDict()
        self._usual = self._word_counts()
        tail = store.run("SELECT token, share FROM tail ORDER BY position DESC")
        self._tail = Tail(tail, self.by_id)

    def id(self, token: str) -> int:
        if word := self.words.get(token):
            return word.id
        digest = self._hash.copy()
        digest.update(token.encode("utf-8", "surrogatepass"))
        return int.from_bytes(digest.digest(), "big", signed=True)

    def word(self, text: str) -> Word:
        """A word's row, which is blank if the word is new."""
        if word := self.words.get(text):
            return word
        rows = self.store.run("SELECT * FROM words WHERE id = ?", id := self.id(text))
        return Word(*rows[0]) if rows else Word(id)

    def evidence(self, history: Sequence[int]) -> list[Evidence]:
        """The models that have something to say after up to two tokens, the broadest first."""
        found: list[Evidence] = []
        if self._usual.total:
            found += ("words", 0, self._usual), ("recent words", 0, self._tail.words)
        if history and (pairs := self.followers(NOTHING, history[-1])):
            found.append(("pairs", grade_of_context(pairs), pairs))
            if recent := self._tail.followers(history[-1]):
                found.append(("recent pairs", grade_of_heat(recent), recent))
            if len(history) > 1 and (triples := self.followers(history[-2], history[-1])):
                found.append(("triples", grade_of_context(triples), triples))
        return found

    def followers(self, first: int, second: int) -> Counts | None:
        context, cache = (first, second), self._contexts
        if context in cache:
            cache.move_to_end(context)
            return cache[context]
        rows = self.store.run(
            "SELECT word, count FROM ngrams WHERE first = ? AND second = ?", first, second
        )
        followers, known = None, self.by_id
        if rows:
            counts = {known[id].text or "": count for id, count in rows if id in known}
            followers = Counts(counts, sum(count for _, count in rows))
        if len(cache) >= CACHED_CONTEXTS:
            cache.popitem(last=False)
        cache[context] = followers
        return followers

    def bans(self, word: str) -> bool:
        """A forgotten word takes its possessive with it."""
        if not self.banned or word in self.words:
            return False
        return self.id(word) in self.banned or (word.endswith("'s") and self.bans(word[:-2]))

    def pair_count(self, first: str, second: str) -> float:
        followers = self.followers(NOTHING, self.id(first))
        return followers.counts.get(second, 0) if followers else 0

    def keep(self, words: Collection[Word]) -> None:
        """Take in words that have been used or added."""
        self.banned.difference_update(word.id for word in words)
        offered = {word.text: word for word in words if word.text}
        for text, word in offered.items():
            if text not in self.words and (word.count > 1 or word.standing == ADDED):
                self._contexts.clear()  # those that were read while it was pending lack it
            self.words[text] = self.by_id[word.id] = word
        if len(offered) > MANY_WORDS:
            self._usual = self._word_counts()
        else:
            for text, word in offered.items():
                more = _uses(word) - self._usual.counts.get(text, 0)
                self._usual.add(text, more)
                self._usual.total += more
        if any(word.standing >= OWN and word.written not in self.own for word in words):
            self.own = self._own_words()  # a new word, or new capitals for an old one
        self.store.run_many("REPLACE INTO words VALUES (?, ?, ?, ?, ?, ?, ?)", map(_row, words))

    def count(self, ngrams: Counter[Ngram]) -> None:
        """Take in n-grams, after their words."""
        self.store.run_many(
            "INSERT INTO ngrams VALUES (?, ?, ?, ?, ?) ON CONFLICT (first, second, word)"
            " DO UPDATE SET count = count + excluded.count, used = excluded.used",
            [(*ngram, count, self.clock) for ngram, count in ngrams.items()],
        )
        for (first, second, id), count in ngrams.items():
            if followers := self._contexts.get((first, second)):
                followers.total += count
                if word := self.by_id.get(id):
                    followers.add(word.text or "", count)
            else:
                self._contexts.pop((first, second), None)

    def extend_tail(self, tokens: Sequence[tuple[int, float]]) -> None:
        """Take in the tokens of a text, after their words."""
        self._tail = Tail([*reversed(tokens), *self._tail.tokens], self.by_id)
        self.store.run_many("INSERT INTO tail (token, share) VALUES (?, ?)", tokens[-LENGTH:])
        self.store.run(
            "DELETE FROM tail WHERE position <= (SELECT max(position) FROM tail) - ?", LENGTH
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

    def _word_counts(self) -> Counts:
        uses = {text: _uses(word) for text, word in self.words.items()}
        return Counts(uses, sum(uses.values()))


def _uses(word: Word) -> float:
    """Adding a word counts as using it."""
    return word.count + (word.standing == ADDED)
