"""The stages that turn a word list and a dictionary into a model."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from predictor.errors import InputError, needs_extra
from predictor.files.archive import Archive
from predictor.files.hunspell_files import HunspellFiles, find_dictionary
from predictor.files.installed_languages import language_named, place_for
from predictor.files.permissions import barriers_of
from predictor.files.text_io import FilePath, Paths
from predictor.files.writing import require_writable
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.arrays.external_sort import Rows
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.estimation.count_tables import CountTable
from predictor.lm.estimation.pipeline import DEFAULT_ORDER, budget_for, check_order, smooth
from predictor.lm.model import LanguageModel
from predictor.lm.vocabulary import SPECIALS, UNK
from predictor.spelling.decoder.lattice_fields import ALONE, FIRST_SWEEP
from predictor.spelling.lexicon import section_names as names
from predictor.spelling.lexicon.dictionary import Dictionary
from predictor.spelling.speller import Speller, bundled_spelling
from predictor.text.scanner import rules_of
from predictor.text.tokens import each_sentence
from predictor.training.languages.lexicon import lexicon_parts, usual_capitals
from predictor.training.languages.loanwords import loanwords
from predictor.training.languages.practice_text import Unseen, Word, Writer
from predictor.training.languages.rankers import fitted_ranker, with_lower_odds
from predictor.training.languages.sentence_files import read_sentences
from predictor.training.languages.typo_finder import TypoFinder
from predictor.training.languages.unlisted_forms import unlisted_forms
from predictor.training.languages.user_text import UserText, counter_of
from predictor.training.languages.word_list import (
    Frequencies,
    LanguageWords,
    sort_out,
    words_of,
)
from predictor.training.rankers.samples import Sample
from predictor.training.train import corpus_files

MAX_WORDS = 250_000
_MIN_WORDS = 1000
_TOKENS = 1e9  # frequencies are stored as counts in a text of this size
_TEXT_PRIOR = 2_000_000  # a text of this many tokens has half of the say in a word's frequency
_SHORT_LIST = 0.05  # the share of a text that a list must miss to be lengthened
_MIN_MISSED = 0.03  # even a long list misses this much of a text on a narrow subject
_UNSEEN = 0.02  # the share of the list, from its rare end, that stands for the words beyond it
_MIN_ACCEPTED = 0.6  # of the uses of the commonest words, by a dictionary of the right language
_SENTENCES, _LONE_WORDS = 0.14, 0.12  # to fit on, for each word of the list
_MIN_PRACTICE = 30_000  # a shorter list gets the practice of one with this many words
_HELD_OUT_LINES = 10_000


def train_language(
    language: str,
    paths: Paths = (),
    *,
    dictionary: FilePath | None = None,
    order: int = DEFAULT_ORDER,
    max_words: int = MAX_WORDS,
    encoding: str | None = None,
    progress: bool = False,
) -> LanguageModel:
    """Build a model of a language from wordfreq's word list and a Hunspell dictionary.

    It needs no corpus, but does need the `languages` extra. docs/languages.md has the details.

    Args:
        language: A code such as "de", or with a region, "de-CH".
        paths: Text files or folders in that language, which add context and words. The sentence
            files of Tatoeba and of the Leipzig corpora are read as they are downloaded.
        dictionary: The name of a Hunspell dictionary, or the path of its .dic file. By default,
            the system's for the language.
        order: The longest n-gram of the text, from 1 to 6.
        max_words: How many of the commonest words to take. Fewer make a smaller model, sooner.
        encoding: The files' encoding. By default it is detected.
        progress: Whether to show a progress bar.
    """
    check_order(order)
    if max_words < _MIN_WORDS:
        raise InputError(f"a language needs {_MIN_WORDS} words or more, not {max_words}")
    rules, budget = language_named(language), budget_for(None)
    with needs_extra("languages"):
        from wordfreq import get_frequency_dict
    dic = find_dictionary(language, dictionary)
    checker = Dictionary(HunspellFiles.read(dic), rules)
    files = corpus_files(paths, True, encoding)
    barriers = barriers_of([*files, dic, dic.with_suffix(".aff")])
    text = UserText(read_sentences(files, rules, encoding), rules, budget)
    listed = words_of(get_frequency_dict(rules.code), rules)
    _require_same_language(listed, checker, dic)
    english = dict(islice(get_frequency_dict("en").items(), max_words))
    covered = sum(get_frequency_dict(rules.code).values())
    build = _Build(checker, text, order, budget, english, covered, progress)
    model = build.model(listed, max_words, {"language": rules.code, "dictionary": dic.stem})
    model.internals.archive.behind(barriers)
    return model


def install_language(language: str, paths: Paths = (), **options: Any) -> Path:
    """Build a model with `train_language`, and keep it where `Predictor.load(language)` finds it.

    The arguments are those of `train_language`. The model's file is returned.
    """
    file = place_for(language)
    require_writable(file)
    train_language(language, paths, **options).save(file)
    return file


@dataclass
class _Build:
    dictionary: Dictionary
    text: UserText
    order: int
    budget: Budget
    english: dict[str, float]
    covered: float  # the share of a text that wordfreq's whole list makes up
    shows_progress: bool
    rng: random.Random = field(default_factory=lambda: random.Random(0))

    def model(self, listed: Frequencies, size: int, provenance: Mapping[str, str]) -> LanguageModel:
        """These are the stages, in order."""
        # 1. Ask the dictionary about each word, and set some rare ones aside.
        words, unseen = self._word_list(listed, size)
        # 2. Learn the error channel from made-up typos.
        loans = loanwords(self.english, self.dictionary.language)
        writer = Writer(self.dictionary.language, words, unseen, self.english, loans, self.rng)
        channel = writer.typo_maker.channel(sorted({*writer.right_words(size // 3)}))
        # 3. Count the list and the text. Some lines are held out, for the rankers to practise on.
        lines = self.text.lines
        held_out = range(0, len(lines), max(len(lines) // _HELD_OUT_LINES, 5))
        model = self._ngrams(words, [x for at, x in enumerate(lines) if at not in held_out])
        # 4. Build the lexicon.
        lexicon = Archive.build(
            *lexicon_parts(model, words, self.dictionary, loans | self.english, channel)
        )
        header, sections = lexicon.header, {name: lexicon[name] for name in lexicon}
        # 5. Fit the rankers on text with made-up errors.
        speller = Speller(LanguageModel(model.pack()), lexicon, bundled_spelling())
        size = max(size, _MIN_PRACTICE)
        running = self._samples(writer, unseen, [lines[at] for at in held_out], size)
        turns = self._counted(range(int(size * _LONE_WORDS)), "practising on words")
        lone = (writer.lone_word() for _ in turns)
        for name, samples, mode in (("text", running, FIRST_SWEEP), ("lone", lone, ALONE)):
            weights, header["spelling"]["features"] = fitted_ranker(speller, samples, mode)
            # The more a list misses, the less like real text the practice is, so the more caution.
            caution = unseen.share / _MIN_MISSED if name == "text" else 1.0
            sections[f"{names.RANKERS}.{name}"] = with_lower_odds(weights, caution)
        # 6. Count all of the text, and pack everything into one file image.
        model = self._ngrams(words, lines) if lines else model
        model.add(header, sections)
        model.header["provenance"] = {"tokens": sum(self.text.counts.values()), **provenance}
        return LanguageModel(model.pack(budget=self.budget))

    def _word_list(self, listed: Frequencies, size: int) -> tuple[LanguageWords, Unseen]:
        language, tokens = self.dictionary.language, sum(self.text.counts.values())
        commonest = list(islice(listed, size))
        aside = [
            w for w in commonest[-int(len(commonest) * _UNSEEN) :] if w not in self.text.counts
        ]
        frequencies = {word: listed[word] for word in commonest}
        for word in aside:
            del frequencies[word]
        for word, count in words_of(self.text.counts, language._replace(elisions="")).items():
            frequencies[word] = frequencies.get(word, 0.0) + count / (tokens + _TEXT_PRIOR)
        words = sort_out(
            frequencies,
            self.dictionary,
            self.english,
            lambda each: self._counted(each, "checking words"),
        )
        beyond = sort_out({word: listed[word] for word in aside}, self.dictionary, self.english)
        finder = TypoFinder(words, self.dictionary, self.english)
        rejected = [
            word
            for word in (*beyond.kept, *beyond.rare)
            if not finder.misspelling_of(word, listed[word])
            and not finder.commoner_neighbour(word, listed[word])
        ]
        rejected += self._foreign_names(words, len(rejected))
        accepted = dict(beyond.capitals)
        missed = 1 - self.covered
        if len(commonest) < size and missed > _SHORT_LIST:
            accepted |= self._lengthen(words, size - len(commonest), missed / 2)
        accepted = {word: each for word, each in accepted.items() if word not in words.capitals}
        return words, Unseen(accepted, rejected, max(missed, _MIN_MISSED))

    def _lengthen(self, words: LanguageWords, count: int, share: float) -> dict[str, int]:
        """Add forms that make up `share` of a text. Some are set aside, and are returned."""
        rarest = min(words.frequencies.values())
        forms = unlisted_forms(
            words, self.dictionary, count, lambda each: self._counted(each, "finding more words")
        )
        total, aside = sum(form.weight for form in forms), {}
        for word, weight, capitals in forms:
            if weight < forms[len(forms) // 5].weight and self.rng.random() < _UNSEEN:
                aside[word] = capitals
            else:
                words.accept(word, min(share * weight / total, rarest), capitals)
        return aside

    def _foreign_names(self, words: LanguageWords, count: int) -> list[str]:
        """Rare words of the English list, most of which are names, in this language's letters.

        Unlike the list's own names, these were not checked for typos: some lie near a common word.
        """
        letters = set("".join(words.accepted[:1000]))
        rare = islice(self.english, len(self.english) // 10, None)
        names = [w for w in rare if letters.issuperset(w) and w not in words.frequencies]
        names = self.rng.sample(names, min(count, len(names)))
        for name in names[::2]:  # or the rankers would take every name to be in the English list
            del self.english[name]
        return names

    def _ngrams(self, words: LanguageWords, lines: Sequence[str]) -> UnpackedModel:
        """The model of some lines, which backs off to the frequencies of the list.

        Its vocabulary does not depend on the lines. Marks and numbers have their share of the text.
        """
        tokens = sum(self.text.counts.values())
        shares = {word: words.frequencies[word] for word in (*words.accepted, *words.kept)}
        for token, count in self.text.counts.items():
            if token not in words.frequencies and not token[0].isalpha():
                shares[token] = count / tokens
        counts = {word: max(round(share * _TOKENS), 1) for word, share in shares.items()}
        counter = counter_of(
            lines, self.order if lines else 1, self.dictionary.language, self.budget
        )
        CountTable(counts.items(), verbatim=True).add_to(counter)
        cased = usual_capitals(words, self.text)
        capitals = [
            (UNK, index, pattern, round(counts[word] * share))
            for index, (word, (pattern, share)) in enumerate(cased.items(), 1)
        ]
        rows = np.array(capitals, np.int64).reshape(-1, 4)
        ids = counter.add_rows([SPECIALS[UNK], *cased], [])
        counter.add_capitals(Rows(rows[:, :3].astype(np.uint32), rows[:, 3]), ids)
        return smooth(
            counter.finish(vocabulary=counts), "kneser-ney", self.budget, text_size=tokens
        )

    def _samples(
        self, writer: Writer, unseen: Unseen, lines: Sequence[str], size: int
    ) -> Iterator[Sample]:
        """Running text. The writers of some of it have words of their own, and vouch for others.

        Each sentence of the held-out lines is used a few times, and made-up ones do for the rest.
        """
        rng, rules = self.rng, rules_of(writer.language)
        real = [
            [Word(token.text) for token in sentence[:100]]
            for sentence in each_sentence("\n".join(lines), rules)
        ]
        count = int(size * _SENTENCES)
        terms = rng.sample(unseen.rejected, min(len(unseen.rejected), 600))
        uses = {term: rng.choice((1, 1, 2, 4, 16, 64)) for term in terms[100:]}
        # What is vouched for has ordinary words in it too, and now and then a typo.
        ordinary = writer.right_words(3000)
        uses |= {word: rng.choice((1, 2, 16)) for word in ordinary}
        uses |= {writer.typo_maker.mistyped(word): 1 for word in ordinary[:500]}
        for _ in self._counted(range(count), "practising on text"):
            is_real = rng.random() < 8 * len(real) / count
            sentence = rng.choice(real) if is_real else writer.made_up_sentence()
            if rng.random() < 0.1:
                yield replace(writer.sample(sentence, terms), vouched=uses, own=terms[:100])
            else:
                yield writer.sample(sentence)

    def _counted(self, items: Iterable[Any], stage: str) -> Iterator[Any]:
        from tqdm import tqdm

        yield from tqdm(items, stage, leave=False, disable=not self.shows_progress, unit="")


def _require_same_language(listed: Frequencies, dictionary: Dictionary, dic: Path) -> None:
    common = dict(islice(listed.items(), 300))
    accepted = sum(frequency for word, frequency in common.items() if dictionary.knows(word))
    if accepted < _MIN_ACCEPTED * sum(common.values()):
        raise InputError(
            f"{dic} rejects many of the commonest words of {dictionary.language.name}; "
            "name a Hunspell dictionary of that language"
        )
