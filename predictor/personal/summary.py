"""What a profile holds, for its owner to read."""

from __future__ import annotations

from typing import Any

from predictor.personal.loaded_profile import NOTHING, LoadedProfile
from predictor.personal.word_record import ADDED, FORGOTTEN, KNOWN, OWN, PENDING

_STANDINGS = {ADDED: "added", OWN: "learned", KNOWN: "known"}


def summary(loaded: LoadedProfile) -> dict[str, int]:
    """How many words, n-grams, rejections and history entries a profile holds."""
    store = loaded.store
    words = dict(store.run("SELECT standing, count(*) FROM words GROUP BY standing"))
    return {
        "words_typed": loaded.clock,
        "known_words": words.get(KNOWN, 0),
        "learned_words": words.get(OWN, 0),
        "added_words": words.get(ADDED, 0),
        "pending_words": words.get(PENDING, 0),
        "forgotten_words": words.get(FORGOTTEN, 0),
        "ngrams": store.value("SELECT count(*) FROM ngrams"),
        "rejections": len(loaded.rejections),
        "history": store.value("SELECT count(*) FROM history"),
    }


def contents(loaded: LoadedProfile) -> dict[str, list[Any]]:
    """A profile's words and phrases, commonest first, less those kept only as hashes."""
    phrases = []
    for *ids, count in loaded.store.run(
        "SELECT first, second, word, count FROM ngrams ORDER BY count DESC"
    ):
        words = [loaded.by_id.get(id) for id in ids[ids[0] == NOTHING :]]
        if all(words):
            phrases.append({"text": " ".join(w.written for w in words if w), "count": count})
    return {
        "words": [
            {"text": word.written, "count": word.count, "standing": _STANDINGS[word.standing]}
            for word in sorted(loaded.by_id.values(), key=lambda word: (-word.count, word.text))
        ],
        "phrases": phrases,
    }
