"""Which of several languages each word of a text is in.

The languages are the states of a hidden Markov model. Each gives out words by their frequencies,
and the writer seldom changes language, least of all inside a clause. Each language's model then
reads the text with the words of the others blanked out, so offsets stay as they are:

    the text       Wir warten, but the build is broken. Schade!
    German view    Wir warten,                        . Schade!
    English view             , but the build is broken.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from predictor.results import Edit, Suggestion
from predictor.spelling.speller import FOREIGN_LEAD, Speller
from predictor.text.chunks import chunks
from predictor.text.scanner import scan
from predictor.text.token_fields import NEW_LINE, NEW_PARAGRAPH, PUNCTUATION, STOP, WORD

# The odds of a change of language at each kind of place. A paragraph owes nothing to the one before
# it, as the checker reuses its result in other files.
AT_PARAGRAPH, AT_SENTENCE, AT_CLAUSE, AT_WORD = 1.0, 0.2, 0.02, 0.001
UNFINISHED = 0.1  # a factor for the word being typed, as no later one can put a wrong guess right
BORROWED = 0.001  # the share of a language's words that are another's, as names and loan words are
_CLAUSE_MARKS = frozenset(',;:()[]"“”„«»–—|')
_REST_OF_SENTENCE, _REST_OF_LINE = re.compile(r"[.!?]*"), re.compile(r"[.!?]*(?:[ \r]*\n)?")
_NEXT_WORD = re.compile(r" (\w+)")
_REACH = 2000  # characters before a word that is being typed: as many as completion reads
_LEAD_OVER_RIGHT = 40  # as FOREIGN_LEAD, for a word that is right in both: "Meeting" is German too
_RARE = 1e-6  # below this frequency, a word of English text is as likely to be a name

Span = tuple[int, int]
Path = list[tuple[Span, int]]  # each word of a text, with its language


class _Step(NamedTuple):
    """A word, and for each language that it may be in, the likeliest one of the word before it."""

    span: Span
    origins: list[int]


class View:
    """A text as the model of one language reads it. This class is for a text that has no other."""

    language: int = 0  # an index into the models
    hidden: Sequence[Span] = ()  # the words of other languages, in order

    def __init__(self, text: str) -> None:
        self.text = text

    def allowed(self, edits: list[Edit], doubts: bool) -> list[Edit]:
        """Those of the model's edits that do no harm to another language."""
        return edits


class _PartialView(View):
    def __init__(self, mix: LanguageMix, whole: str, language: int, path: Path) -> None:
        self.mix, self.whole, self.language = mix, whole, language
        self.hidden = [_whole_run(whole, *run) for run in _runs_outside(whole, language, path)]
        parts: list[str] = []
        done = 0
        for start, end in self.hidden:
            parts += whole[done:start], " " * (end - start)
            done = end
        super().__init__("".join([*parts, whole[done:]]))

    def allowed(self, edits: list[Edit], doubts: bool) -> list[Edit]:
        """Another language's word stays. If it is a plain slip here, it is doubted: "wich"."""
        kept = []
        for edit in filter(self._has_seen, edits):
            if edit.kind == "capital" or not self._is_borrowed(edit):
                kept.append(edit)
            elif doubts and edit.plain and edit.kind != "unknown":
                kept.append(replace(edit, sure=False))
        return kept

    def _is_borrowed(self, edit: Edit) -> bool:
        """A word that only lacks an apostrophe goes by the next: "im going", but "im Breisgau"."""
        words, (bare, added) = edit.original.split(), re.subn("['’]", "", edit.replacement or "")
        following = _NEXT_WORD.match(self.whole, edit.end)
        if added and following and bare.lower() == edit.original.lower():
            words = [following[1]]
        return any(self.mix.is_borrowed(word, self.language) for word in words)

    def _has_seen(self, edit: Edit) -> bool:
        """Only its neighbours can speak against a real word, so they must be in view too."""
        reach = 2 if edit.kind == "real-word" else 0  # a space, and a letter
        around = slice(max(edit.start - reach, 0), edit.end + reach)
        pairs = zip(self.text[around], self.whole[around], strict=True)
        return all(seen == real or not real.isalpha() for seen, real in pairs)


class LanguageMix:
    """The languages that one person writes. It never changes; threads may share it."""

    def __init__(self, spellers: Sequence[Speller]) -> None:
        self.spellers = spellers
        self._fits = lru_cache(1 << 14)(self._likelihoods)

    def views(self, text: str) -> list[View]:
        """A view for each language that a text has. That of its last word comes last."""
        steps, odds = self._viterbi(text, _words(text))
        path = _traced(steps, odds.index(1.0))
        last = {each: start for (start, _), each in path}
        return [_PartialView(self, text, each, path) for each in sorted(last, key=last.__getitem__)]

    def views_at(self, text: str, start: int) -> tuple[list[float], list[View]]:
        """For each language, the probability that a word at `start` is in it, and its view then."""
        first = max(start - _REACH, 0)
        *words, (_, change) = [*_words(text[first:start] + "X", first)] or [((0, 0), AT_PARAGRAPH)]
        steps, odds = self._viterbi(text, [*words, ((start, start), change * UNFINISHED)])
        views: list[View] = [
            _PartialView(self, text, each, _traced(steps, each)) for each in range(len(odds))
        ]
        return [each / sum(odds) for each in odds], views

    def of_phrase(self, phrase: str) -> list[float]:
        """P(language | a word or a few, which are all in one)."""
        _, odds = self._viterbi(phrase, [(span, 0.0) for span, _ in _words(phrase)])
        return [each / sum(odds) for each in odds]

    def is_borrowed(self, word: str, language: int) -> bool:
        """Whether a word is not one of a language, but is right as it stands in another."""
        own = self.spellers[language]
        others = (each for each in self.spellers if each is not own)
        return any(_spells(each, word) for each in others) and not _spells(own, word.title())

    def _viterbi(
        self, text: str, words: Iterable[tuple[Span, float]]
    ) -> tuple[list[_Step], list[float]]:
        """The steps to trace back, and the odds of the best path that ends in each language.

        The best of all paths is kept at 1, and any language may take over from it at each word.
        """
        odds, steps = [1.0] * len(self.spellers), []
        for (start, end), change in words:
            leader = odds.index(1.0)
            origins = [at if each > change else leader for at, each in enumerate(odds)]
            steps.append(_Step((start, end), origins))
            fits = zip(odds, self._fits(text[start:end]), strict=True)
            odds = [max(each, change) * likelihood for each, likelihood in fits]
            greatest = max(odds)
            odds = [each / greatest for each in odds]
        return steps, odds

    def _likelihoods(self, word: str) -> list[float]:
        """P(word | language) for each language, over the greatest of them."""
        logprobs = [speller.word_logprob(word) if word else 0.0 for speller in self.spellers]
        greatest = max(logprobs)
        return [10 ** (logprob - greatest) + BORROWED for logprob in logprobs]


def is_foreign(key: str, own: Speller, others: Iterable[Speller]) -> bool:
    """Whether a folded word plainly belongs to English or to another language, as few names do."""
    key = key.removesuffix("'s")
    rivals = [other.frequency(key) for other in others if _spells(other, key.title())]
    if (english := own.english_frequency(key)) >= _RARE:
        rivals.append(english)
    if not rivals or max(rivals) < FOREIGN_LEAD * own.frequency(key):
        return False
    return max(rivals) > _LEAD_OVER_RIGHT * own.frequency(key) or not _spells(own, key.title())


def is_native(key: str, own: Speller, others: Iterable[Speller]) -> bool:
    """Whether a folded word is far commoner in one language than in English and in the others."""
    rivals = [own.english_frequency(key), *(other.frequency(key) for other in others)]
    return key.isalpha() and own.frequency(key) > FOREIGN_LEAD * max(rivals)


def merged(weights: Iterable[float], lists: Iterable[list[Suggestion]], k: int) -> list[Suggestion]:
    """The best k of each language's suggestions, by P(word) = Σ P(language) P(word | language).

    A word that two languages offer is written as the one with the greater term has it.
    """
    terms = [(w * s.probability, s) for w, found in zip(weights, lists, strict=True) for s in found]
    words: dict[tuple[int, str], Suggestion] = {}
    for term, each in sorted(terms, key=itemgetter(0), reverse=True):
        first = words.get(key := (each.start, each.text.lower()), replace(each, probability=0.0))
        words[key] = replace(first, probability=first.probability + term)
    return sorted(words.values(), key=attrgetter("probability"), reverse=True)[:k]


def _words(text: str, shift: int = 0) -> Iterator[tuple[Span, float]]:
    """Each word's span, and the odds that the language changes just before it."""
    change = AT_PARAGRAPH
    for offset, chunk in chunks(text):
        tokens = scan(chunk)
        for index in range(tokens.count):
            start, end, kind, _, gap = tokens.row(index)
            if gap == NEW_PARAGRAPH:
                change = AT_PARAGRAPH
            elif kind == STOP:
                change = max(change, AT_SENTENCE)
            elif gap == NEW_LINE or (kind == PUNCTUATION and chunk[start] in _CLAUSE_MARKS):
                change = max(change, AT_CLAUSE)
            if kind == WORD:
                yield (shift + offset + start, shift + offset + end), change
                change = AT_WORD


def _traced(steps: list[_Step], language: int) -> Path:
    """Each word with its language, on the best path that ends in a given one."""
    path = []
    for span, origins in reversed(steps):
        path.append((span, language))
        language = origins[language]
    return path[::-1]


def _runs_outside(text: str, language: int, path: Path) -> list[Span]:
    """The runs of words that are not in a language. None goes past the end of its line."""
    runs: list[Span] = []
    is_in_run = False
    for (start, end), each in path:
        if each != language:
            goes_on = is_in_run and "\n" not in text[runs[-1][1] : start]
            runs.append((runs.pop()[0] if goes_on else start, end))
        is_in_run = each != language
    return runs


def _whole_run(text: str, start: int, end: int) -> Span:
    """A sentence goes with its stop. A line goes with its end, or it would part two paragraphs."""
    before = text[max(start - 4, 0) : start].rstrip(" ")[-1:]
    rest = _REST_OF_LINE if before in "\n" else _REST_OF_SENTENCE if before in ".!?" else None
    return start, found.end() if rest and (found := rest.match(text, end)) else end


def _spells(speller: Speller, word: str) -> bool:
    """Whether a word is surely right in a language, and has a capital if it needs one.

    A language's word list holds the slips of others, such as "dont", so its dictionary decides.
    """
    key = speller.language.fold(speller.language.without_elision(word))
    if not speller.dictionary:
        return speller.is_ordinary(key.removesuffix("'s"))
    lacks_capital = word.islower() and speller.dictionary.capitals(key)
    return speller.dictionary.knows(key) and not lacks_capital
