"""A language's Hunspell dictionary, which vouches for rare inflections and compounds.

The model holds a copy of its files, so it gives the same answers on any machine.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from predictor.spelling.channel.alphabet import MAX_WORD_LENGTH
from predictor.spelling.lexicon import section_names as names
from predictor.text.case import capitalised
from predictor.text.token_fields import ALL_CAPS, LOWER_CASE, TITLE_CASE

if TYPE_CHECKING:
    from predictor.array_types import Array
    from predictor.files.archive import Archive
    from predictor.files.hunspell_files import HunspellFiles
    from predictor.text.languages import Language

_MAX_ACRONYM_LENGTH = 5
_MAX_SMALL_LENGTH = 12  # of a word that is listed only in small letters, as Dutch "september" is
_REMEMBERED = 1 << 15  # words; Hunspell takes up to a millisecond to reject a compound


class Dictionary:
    """Answers about words, mostly folded. Hunspell holds the GIL, so threads may share it."""

    def __init__(self, files: HunspellFiles, language: Language) -> None:
        self.files, self.language, self._is_right = files, language, files.opened()
        self.capitals = lru_cache(_REMEMBERED)(self._capitals)

    @classmethod
    def stored_in(cls, archive: Archive, language: Language) -> Dictionary | None:
        if names.STEMS not in archive:
            return None
        from predictor.files.hunspell_files import HunspellFiles

        contents = (archive.checked(name, np.uint8) for name in (names.AFFIXES, names.STEMS))
        return cls(HunspellFiles(*(each.tobytes() for each in contents)), language)

    def sections(self) -> dict[str, Array]:
        """What `stored_in` reads."""
        contents = (np.frombuffer(each, np.uint8) for each in self.files)
        return dict(zip((names.AFFIXES, names.STEMS), contents, strict=True))

    def knows(self, word: str) -> bool:
        """Whether a word is right in some letter case, with or without its optional letters.

        No dictionary has every name with every ending, so the name alone is looked up.
        """
        word = word.partition("'")[0] if self.language.has_name_endings else word
        if self.spells(word):
            return True
        others = {self.language.ornate(word), self.language.plain(word)} - {word}
        return any(map(self.spells, others))

    def spells(self, word: str) -> bool:
        """Whether just these letters are a word, in some letter case."""
        return self.capitals(word) is not None

    def has_in_capitals(self, written: str) -> bool:
        """Whether a word is in capitals, and is right so. "STRASSE" is, though "strasse" is not."""
        return written.isupper() and len(written) <= MAX_WORD_LENGTH and self._is_right(written)

    def _capitals(self, word: str) -> int | None:
        """The fewest capitals with which a word is right, as the scanner records them, or None."""
        if len(word) > MAX_WORD_LENGTH:
            return None
        if self._is_right(capitalised(word, self.language)):  # as any word may open a sentence
            return LOWER_CASE if self._is_right(word) else TITLE_CASE
        if len(word) <= _MAX_SMALL_LENGTH and self._is_right(word):
            return LOWER_CASE
        # In capitals, "gross" would pass for "groß", and "daß" for "dass".
        is_ambiguous = any(each in word for each in self.language.folded.replace(":", " ").split())
        may_be_acronym = len(word) <= _MAX_ACRONYM_LENGTH and not is_ambiguous
        return ALL_CAPS if may_be_acronym and self._is_right(self.language.upper(word)) else None
