"""Text with known errors in it, for the rankers to be fitted on.

With no corpus, its words are drawn by their frequencies. That is all that a model of single words
can see of any text. It also has right words that the model lacks, such as names, rare compounds,
loanwords, chat spelling and English clauses, so that the rankers learn what to leave alone.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, islice
from typing import NamedTuple

from predictor.text.case import capitalised, with_capitals
from predictor.text.characters import sort_key
from predictor.text.languages import Language
from predictor.text.token_fields import ALL_CAPS, LOWER_CASE, TITLE_CASE
from predictor.training.languages.slips import TypoMaker
from predictor.training.languages.typo_finder import LONGER_THAN_NAMES, without_accents
from predictor.training.languages.word_list import Frequencies, LanguageWords
from predictor.training.rankers.samples import Sample

# The share of words that are wrong, for writers from the careful to the hasty.
_ERROR_RATES = (0.0, 0.01, 0.03, 0.06, 0.06, 0.15)
_WITHOUT_ACCENTS = 0.12  # the share of writers who leave out accents as a habit
_STRANGERS = 0.008  # the share of words that are names which the model lacks
# Of the words that the list misses, those that the dictionary has; and the derived words and
# compounds that it lacks too. The rest are names and typos.
_UNLISTED, _DERIVED, _COMPOUNDS = 0.6, 0.2, 0.02
_EXPECTED_MISS = 0.022  # a dictionary lacks few derived words until the list misses more than this
_LISTED_TYPOS = 0.4  # of the uses of the typos in the list, the share that are put in as errors
_MISSING_SPACE, _EXTRA_SPACE = 0.04, 0.02  # of all errors
_DOUBLED = 0.1  # of the errors in a word that is never doubled on purpose
# The shares of words that are loanwords, names without their accents, and drawn out: "sooo".
_LOANS, _PLAIN_NAMES, _DRAWN_OUT = 0.008, 0.002, 0.001
_HABITS = 0.03  # of all errors, the misspellings that the list has, of which few would be drawn
_ENGLISH_CLAUSES, _ENGLISH_WORDS = 0.05, 20_000  # the share of sentences with one; its vocabulary
_NAME_CAPITALS = {TITLE_CASE: 85, LOWER_CASE: 12, ALL_CAPS: 3}
_ACRONYM_CAPITALS = {TITLE_CASE: 45, LOWER_CASE: 20, ALL_CAPS: 35}  # for up to four letters


class Word(NamedTuple):
    """A token as it is typed. For an error, `meant` has the keys of the words that were meant."""

    typed: str
    meant: str | None = None


class Unseen(NamedTuple):
    """Right words that are left out of the model: those that the dictionary accepts, with their
    capitals, and those that it rejects. `share` is how much of a text the list misses.
    """

    accepted: Mapping[str, int]
    rejected: Sequence[str]
    share: float


class _Urn:
    """Draws words by their frequencies."""

    def __init__(self, frequencies: Frequencies, rng: random.Random) -> None:
        self._words, self._totals = list(frequencies), list(accumulate(frequencies.values()))
        self._rng = rng

    def draw(self, count: int) -> list[str]:
        return self._rng.choices(self._words, cum_weights=self._totals, k=count)


class Writer:
    """Writes text in a language, and mistypes some of their words."""

    def __init__(
        self,
        language: Language,
        words: LanguageWords,
        unseen: Unseen,
        english: Frequencies,
        loans: Frequencies,
        rng: random.Random,
    ) -> None:
        self.language, self._words, self._rng = language, words, rng
        self._unseen, self._unlisted = unseen, list(unseen.accepted)
        self._drawn = _Urn(words.frequencies, rng).draw
        common = islice(english.items(), _ENGLISH_WORDS)
        self._english = _Urn({word: share for word, share in common if word.isalpha()}, rng)
        self._loans = [word for word in loans if word not in words.frequencies]
        self._plain_names = set(words.plain_names)
        self._never_doubled = set(language.never_doubled.split())
        self._long = [word for word in words.accepted[500:] if len(word) > 3] or words.accepted
        self._accented = without_accents(words, language)
        self._habits = sorted(words.misspellings - self._accented.keys())
        self._derived = [
            word
            for word in unseen.rejected
            if any(word[:cut] in words.capitals for cut in range(5, len(word) - 1))
        ]
        self.typo_maker = TypoMaker(language, self.right_words(5000), rng)

    def right_words(self, count: int) -> list[str]:
        """Words of the dictionary, as often as they come in a text."""
        return [word for word in self._drawn(count) if word in self._words.capitals]

    def made_up_sentence(self) -> list[Word]:
        words = [self._written(key) for key, _ in groupby(self._drawn(self._rng.randint(2, 26)))]
        if self._rng.random() < 0.5:
            words.insert(self._rng.randint(1, max(len(words) - 1, 1)), Word(","))
        words[0] = words[0]._replace(typed=capitalised(words[0].typed, self.language))
        return [*words, Word(".")] if self._rng.random() < 0.85 else words

    def sample(self, sentence: Sequence[Word], terms: Sequence[str] = ()) -> Sample:
        """A sentence as one writer types it. It may use some `terms`, which the model lacks."""
        rng, rate = self._rng, self._rng.choice(_ERROR_RATES)
        words = list(self._with_errors(list(self._with_unseen(sentence, terms)), rate))
        if rng.random() < _WITHOUT_ACCENTS:
            words = list(map(self._without_accents, words))
        if rng.random() < _ENGLISH_CLAUSES:
            at = rng.randint(0, len(words))
            words[at:at] = map(Word, self._english.draw(rng.randint(2, 9)))
        style = rng.choices((str, self.language.fold, self.language.upper), (90, 9, 1))[0]
        text, errors = "", {}
        for typed, meant in words:
            is_attached = not text or typed in ",.;:!?)" or text.endswith(("'", "’", "("))
            text += "" if is_attached else " "
            start, text = len(text), text + style(typed)
            if meant:
                errors[start] = len(text), meant
        return Sample(text, errors)

    def lone_word(self) -> Sample:
        """One word, which is mistyped more often than not, as those that are asked about are."""
        rng = self._rng
        key = max(self._drawn(rng.randint(1, 3)), key=len)  # people ask about the longer words
        word = self._written(key) if rng.random() < 0.93 else self._unseen_word(rng.random() < 0.5)
        typed, meant = self._mistyped(word) if rng.random() < 0.75 else word
        return Sample.of_word(typed, meant) if meant else Sample(typed)

    def _written(self, key: str) -> Word:
        """A word of the list, in a letter case that it may have.

        Some of what the list takes for typos are names, so a few are written as such.
        """
        words, rng = self._words, self._rng
        if key in words.capitals:
            capitals = words.capitals[key] or (TITLE_CASE if rng.random() < 0.04 else LOWER_CASE)
            return Word(with_capitals(key, capitals, self.language))
        if key in words.doubtful and rng.random() < 0.6:
            return Word(key)  # chat spelling
        is_sure_typo = key in words.misspellings or len(key) >= LONGER_THAN_NAMES
        if key not in words.typos or rng.random() < (0.02 if is_sure_typo else 0.1):
            return self._name(key)
        meant = words.typos[key]
        if rng.random() > _LISTED_TYPOS:
            return self._written(meant.split()[-1])
        return Word(with_capitals(key, words.capitals.get(meant, LOWER_CASE), self.language), meant)

    def _name(self, key: str) -> Word:
        patterns = _ACRONYM_CAPITALS if len(key) <= 4 else _NAME_CAPITALS
        (capitals,) = self._rng.choices(list(patterns), list(patterns.values()))
        return Word(with_capitals(key, capitals, self.language))

    def _unseen_word(self, is_name: bool) -> Word:
        if is_name and self._unseen.rejected:
            return self._name(self._rng.choice(self._unseen.rejected))
        key = self._rng.choice(self._unlisted or self._long)
        return Word(with_capitals(key, self._unseen.accepted.get(key, LOWER_CASE), self.language))

    def _with_unseen(self, sentence: Sequence[Word], terms: Sequence[str]) -> Iterator[Word]:
        rng, missed = self._rng, self._unseen.share
        for word in sentence:
            if not word.typed.isalpha():
                yield word
            elif terms and rng.random() < 0.08:
                yield self._name(rng.choice(terms))
            elif rng.random() < _UNLISTED * missed:
                yield self._unseen_word(is_name=False)
            elif rng.random() < _STRANGERS:
                if rng.random() < 0.4:  # a first name, or a title
                    yield self._name(rng.choice(self._words.kept[:3000] or self._long))
                yield self._unseen_word(is_name=True)
            elif self._loans and rng.random() < _LOANS:
                yield Word(rng.choice(self._loans))
            elif self._plain_names and rng.random() < _PLAIN_NAMES:
                yield Word(capitalised(rng.choice(self._words.plain_names), self.language))
            elif len(word.typed) < 7 and rng.random() < _DRAWN_OUT:
                at = len(word.typed) - rng.randint(1, min(len(word.typed), 3))
                yield Word(word.typed[:at] + word.typed[at] * rng.randint(2, 5) + word.typed[at:])
            elif self._derived and rng.random() < _DERIVED * (missed - _EXPECTED_MISS):
                yield Word(rng.choice(self._derived))
            elif rng.random() < _COMPOUNDS * missed * (3 if self.language.has_compounds else 1):
                first, last = (self._long[int(len(self._long) ** rng.random()) - 1] for _ in "12")
                yield Word(with_capitals(first + last, self._words.capitals[last], self.language))
            else:
                yield word

    def _with_errors(self, words: list[Word], rate: float) -> Iterator[Word]:
        """Longer words are mistyped more often, and "l'eau" often loses its apostrophe."""
        rng, fold = self._rng, self.language.fold
        while words:
            word = words.pop(0)
            following = words[0].typed if words and not words[0].meant else ""
            is_elided = self.language.is_elided(word.typed)
            chance = 2 * rate if is_elided else rate * min(len(word.typed), 10) / 5
            if (
                word.meant
                or not word.typed[0].isalpha()
                or rng.random() >= chance
                or (is_elided and fold(following[:1] or " ") not in self.language.vowels)
            ):
                yield word
            elif is_elided or (following.islower() and rng.random() < _MISSING_SPACE):
                meant = f"{fold(word.typed)} {fold(words.pop(0).typed)}"
                yield Word(word.typed.rstrip("'’") + following, meant)
            elif word.typed in self._never_doubled and rng.random() < _DOUBLED:
                yield Word(f"{word.typed} {word.typed}", word.typed)
            elif self._habits and rng.random() < _HABITS:
                yield self._written(rng.choice(self._habits))
            elif len(word.typed) > 3 and rng.random() < _EXTRA_SPACE:
                cut = rng.randrange(1, len(word.typed))
                yield Word(f"{word.typed[:cut]} {word.typed[cut:]}", fold(word.typed))
            else:
                yield self._mistyped(word)

    def _mistyped(self, word: Word) -> Word:
        """No slip spells another word without its accents, which is far likelier to be meant."""
        key = self.language.fold(word.typed)
        typed = self.typo_maker.mistyped(key)
        is_other = typed in self._accented and sort_key(self._accented[typed]) != sort_key(key)
        return (
            word if is_other and typed not in self._words.capitals else self._retyped(word, typed)
        )

    def _without_accents(self, word: Word) -> Word:
        """One that is still a word without them is left, as single words cannot show that error."""
        key = self.language.fold(word.typed)
        bare = self.typo_maker.without_accents(key) if key in self._words.capitals else key
        return word if bare in self._words.capitals else self._retyped(word, bare)

    def _retyped(self, word: Word, typed: str) -> Word:
        """A right word as an error with other letters, and with the capitals that it had."""
        key = self.language.fold(word.typed)
        if word.meant or key.endswith("'") or typed == key or typed in self._plain_names:
            return word
        capitals = ALL_CAPS if word.typed[1:].isupper() else int(word.typed[0].isupper())
        return Word(with_capitals(typed, capitals, self.language), key)
