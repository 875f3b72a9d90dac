"""The entries that a person has asked to keep, as plain text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import TYPE_CHECKING

from predictor.text.characters import fold

if TYPE_CHECKING:
    from predictor.personal.store import Store

MAX_ENTRIES, MAX_ENTRY_LENGTH = 1000, 10_000
_LETTER = r"[^\W\d_]"


def may_keep(entry: str, own_words: Container[str]) -> bool:
    """Whether an entry is harmless. One word alone is not, as it may answer a password prompt.

    Args:
        entry: What was typed.
        own_words: The folded words that the profile spells out already.
    """
    from predictor.spelling.speller import bundled_speller
    from predictor.text.privacy import is_harmless
    from predictor.text.tokens import tokenize

    def is_known(word: str) -> bool:
        forms = word, word.removesuffix("'s")
        return any(form in own_words or bundled_speller().accepts(form) for form in forms)

    is_phrase = (
        len(entry) <= MAX_ENTRY_LENGTH and sum(t.kind == "word" for t in tokenize(entry)) > 1
    )
    return is_phrase and is_harmless(entry, is_known)


def newest(store: Store, limit: int) -> list[str]:
    rows = store.run("SELECT text FROM history ORDER BY id DESC LIMIT ?", limit)
    return [text for (text,) in rows]


def append(store: Store, entry: str) -> None:
    with store.transaction():
        storable = entry.encode("utf-8", "replace").decode()
        store.run("REPLACE INTO history (text) VALUES (?)", storable)
        store.run(
            "DELETE FROM history WHERE id IN"
            " (SELECT id FROM history ORDER BY id DESC LIMIT -1 OFFSET ?)",
            MAX_ENTRIES,
        )


def drop_mentions(store: Store, phrases: Iterable[str]) -> None:
    """Delete the entries that hold any of these folded phrases as whole words."""
    words_of = re.compile(f"{_LETTER}+").findall
    by_first_word = defaultdict(list)
    for phrase in phrases:
        by_first_word["".join(words_of(phrase)[:1])].append(phrase)

    def has_mention(entry: str) -> bool:
        return any(
            phrase in entry and re.search(f"(?<!{_LETTER}){re.escape(phrase)}(?!{_LETTER})", entry)
            for word in {"", *words_of(entry)}
            for phrase in by_first_word.get(word, ())
        )

    rows = store.run("SELECT id, text FROM history")
    doomed = [(id,) for id, text in rows if has_mention(fold(text))]
    store.run_many("DELETE FROM history WHERE id = ?", doomed)
