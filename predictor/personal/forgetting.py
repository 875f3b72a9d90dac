"""Deleting from a profile, on request or to keep it within its size limits."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from predictor.array_types import Array
from predictor.personal import history
from predictor.personal.loaded_profile import NOTHING, LoadedProfile
from predictor.personal.store import Store
from predictor.personal.word_record import ADDED, FORGOTTEN, PENDING
from predictor.text.characters import fold
from predictor.text.languages import ENGLISH, Language
from predictor.text.scanner import rules_of
from predictor.text.tokens import each_sentence

MAX_ROWS = {"words": 30_000, "ngrams": 300_000, "rejections": 10_000}
PRUNE_EVERY = 20_000  # words learned
# Pruning drops the rows of least worth. Each use, up to 20, makes a row 50,000 words younger.
_USE_WORTH, _MAX_USES = 50_000, 20
_WORTH = f"used + {_USE_WORTH} * min(count, {_MAX_USES})"
_MENTIONS = {
    "words": ["id"],
    "ngrams": ["first", "second", "word"],
    "rejections": ["first", "last", "replacement"],
}


def forget(loaded: LoadedProfile, texts: Sequence[str], language: Language) -> None:
    """Delete every trace of some words, and leave a ban on each under its id.

    Words are learned by the rules of a language, but added by the English ones, so both are tried.
    """
    store = loaded.store
    words = {
        token.key
        for rules in map(rules_of, {ENGLISH, language})
        for text in texts
        for sentence in each_sentence(text, rules)
        for token in sentence
        if token.kind == "word" and not language.is_elided(token.key)
    }
    ids = ",".join(str(loaded.id(word + ending)) for word in words for ending in ("", "'s"))
    for table, columns in _MENTIONS.items():
        store.run(f"DELETE FROM {table} WHERE " + " OR ".join(f"{c} IN ({ids})" for c in columns))
    store.run(f"UPDATE tail SET token = {NOTHING}, share = 0 WHERE token IN ({ids})")
    store.run_many(
        "INSERT INTO words VALUES (?, NULL, ?, 0, 0, 0, 0)",
        [(loaded.id(word), FORGOTTEN) for word in words],
    )
    history.drop_mentions(store, words | {fold(text).strip() for text in texts})


def clear(store: Store) -> None:
    for table in ("words", "ngrams", "tail", "rejections", "history"):
        store.run(f"DELETE FROM {table}")
    store.run("UPDATE state SET revision = revision + 1, clock = 0, weights = '{}'")


def prune(store: Store) -> bool:
    """Drop what is rare and old from each table that is too long. Added words and bans stay.

    The result says whether anything was dropped.
    """
    changes = store.value("SELECT total_changes()")
    learned = f"words WHERE standing >= {PENDING} AND standing < {ADDED}"
    if excess := _excess(store, learned, MAX_ROWS["words"]):
        doomed = f"(SELECT id FROM {learned} ORDER BY {_WORTH}, id LIMIT {excess})"
        store.run(
            f"WITH doomed AS {doomed} DELETE FROM ngrams"
            " WHERE first IN doomed OR second IN doomed OR word IN doomed"
        )
        store.run(f"DELETE FROM words WHERE id IN {doomed}")
    for table, key, worth in (
        ("ngrams", "first, second, word", _WORTH),
        ("rejections", "first, last, replacement", "used"),
    ):
        if excess := _excess(store, table, MAX_ROWS[table]):
            # SQLite would take several times as long to sort the rows.
            listed = store.value(f"SELECT group_concat({worth}) FROM {table}")
            worths = np.fromstring(listed, np.int64, sep=",")
            bar = int(np.partition(worths, excess - 1)[excess - 1])
            store.run(f"DELETE FROM {table} WHERE {worth} < ?", bar)
            ties = excess - np.count_nonzero(worths < bar)
            doomed = f"SELECT {key} FROM {table} WHERE {worth} = {bar} LIMIT {ties}"
            store.run(f"DELETE FROM {table} WHERE ({key}) IN ({doomed})")
    return bool(store.value("SELECT total_changes()") > changes)


def worth_storing(ngrams: Array) -> Array:
    """New rows for the table `ngrams`, without those that pruning would drop at once.

    Only a text that fills the table by itself has any such rows.
    """
    if len(ngrams) <= MAX_ROWS["ngrams"]:
        return ngrams
    worths = ngrams[:, 4] + _USE_WORTH * np.minimum(ngrams[:, 3], _MAX_USES)
    excess = len(ngrams) - _after_pruning(MAX_ROWS["ngrams"])
    return np.compress(worths >= np.partition(worths, excess)[excess], ngrams, axis=0)


def _after_pruning(limit: int) -> int:
    """Pruning goes a tenth under the limit, so that it is rare."""
    return limit * 9 // 10


def _excess(store: Store, rows: str, limit: int) -> int:
    """How many rows to drop."""
    count: int = store.value(f"SELECT count(*) FROM {rows}")
    return count - _after_pruning(limit) if count > limit else 0
