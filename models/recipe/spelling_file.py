"""The spelling file: the English lexicon, the channel, and the rankers."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from models.recipe import training_texts
from models.recipe.class_model import ClassModel
from models.recipe.ngram_file import Source
from models.recipe.rankers import BLANK, Course, fit_rankers
from models.recipe.respelling import Respeller, pronunciations
from models.recipe.typos import Sample, Typist, marked_sample, pairs_of
from models.recipe.word_facts import Pair, english_channel, english_facts, familiar_confusions
from models.recipe.wordlists import WORD, WordLists, neighbour_languages, zipf_frequencies
from predictor import LanguageModel, tokenize
from predictor.array_types import Array
from predictor.files.archive import Archive
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.estimation import counting
from predictor.lm.estimation.pipeline import smooth
from predictor.spelling.channel.rules import Channel
from predictor.spelling.lexicon.builder import build_spelling, plain_facts
from predictor.spelling.lexicon.word_fields import CLASS, IN_CLASS
from predictor.spelling.speller import RANKERS, Speller, words_checksum

STEPS = 14_000
# The general rankers serve users' models. They meet corpora of these sizes, in English and in
# languages with many more endings than English has.
GENERAL_SIZES = (20, 60, 200, 1000, 5000, 30_000, 200_000, 1_000_000)
GENERAL_LANGUAGES = ("es", "sv", "pl", "fi", "ru", "tr", "nl", "bn")

log = logging.getLogger(__name__).info


class SpellingRecipe:
    def __init__(
        self,
        model: LanguageModel,
        sources: Sequence[Source],
        marked: Sequence[tuple[str, str]],
        typing_pairs: Sequence[Pair],
        prose_pairs: Sequence[Pair],
        lists: WordLists,
        classes: ClassModel,
    ) -> None:
        self.model, self.sources, self.marked, self.lists = model, sources, marked, lists
        self.frequencies = {
            word: count
            for word, count in zip(model.vocabulary, model.frequencies.tolist(), strict=True)
            if count >= 3 and WORD.fullmatch(word) and word.isascii() and lists.is_listed(word, 60)
        }
        self.classes, self.neighbours = classes, neighbour_languages()
        self.misspellings = sorted({*typing_pairs, *prose_pairs})
        typing_pairs, prose_pairs = (
            [p for p in pairs if " " not in p[0] + p[1]] for pairs in (typing_pairs, prose_pairs)
        )
        self.sounds = pronunciations()
        self.real = [marked_sample(noisy, clean) for noisy, clean in marked]
        real_pairs = list(pairs_of(self.real))
        respeller = Respeller(self.sounds, self.frequencies)
        self.channel = english_channel(
            typing_pairs, [*prose_pairs, *real_pairs], respeller, self.frequencies
        )
        log("%d rules", len(self.channel.costs))
        listed = [*typing_pairs, *prose_pairs * 5]
        self.typos = {
            typed for typed, _ in listed if len(typed) > 3 and not lists.is_listed(typed, 80)
        }
        for sample in self.real:
            # The marking missed a fifth of the known misspellings; they must not count as right.
            unmarked = (t for t in tokenize(sample.text) if t.start not in sample.meant)
            sample.unclear.update(token.start for token in unmarked if token.text in self.typos)
        attested = {word for word in zipf_frequencies("en") if not lists.is_listed(word, 50)}
        self.typist = Typist(
            listed, self._confusions(real_pairs), self.frequencies, attested, respeller, seed=2
        )
        self.rng = self.typist.chance
        blank = {f"{kind}.{name}": BLANK for kind in ("english", "general") for name in RANKERS}
        self._unfitted = self._archive({}, {}, blank)

    def build(self) -> Archive:
        rankers = {f"english.{name}": w for name, w in self.english_rankers().items()}
        rankers |= {f"general.{name}": w for name, w in self.general_rankers().items()}
        return self._archive(*self._lexicon(self.real, self.misspellings), rankers)

    def english_rankers(self) -> dict[str, Array]:
        """Each half of the marked text meets a lexicon that knows only the other's confusions,
        and only some of the listed misspellings: many that people make are in no list.
        """
        half = len(self.real) // 2
        held_out = [line for source in self.sources for line in source.held_out.split("\n")]
        run_together = [
            Sample(typed, {0: (len(typed), meant)})
            for typed, meant in self.misspellings
            if typed.isalpha() and typed == meant.replace(" ", "")
        ]
        courses = []
        for own, other in ((slice(half), slice(half, None)), (slice(half, None), slice(half))):
            speller = Speller(
                self.model,
                Archive.build(
                    *self._lexicon(
                        self.real[other],
                        self.rng.sample(self.misspellings, len(self.misspellings) * 2 // 3),
                    )
                ),
                self._unfitted,
            )
            clean = [clean for _, clean in self.marked[own]]
            passages = self._passages([*held_out, *clean * 6])
            running = partial(self._english_samples, self.real[own], passages)
            lone = [
                *training_texts.lone_words(self.frequencies, 120_000, self.typist),
                *run_together * 3,
            ]
            courses.append(Course(speller, running, lone))
        return fit_rankers(courses, STEPS)

    def general_rankers(self) -> dict[str, Array]:
        courses = []
        for corpus, unseen in self._general_corpora():
            speller = self._small_speller(corpus)
            # People try a small model on sentences that are much like its own.
            seen = self.rng.choices(corpus, k=len(unseen) * 300 // (len(corpus) + 300))
            passages = self._passages(unseen + seen)
            counts = Counter(
                t.key for line in corpus[:5000] for t in tokenize(line) if t.kind == "word"
            )
            lone = list(training_texts.lone_words(counts, 2 * len(unseen), self.typist))
            courses.append(Course(speller, partial(self._general_samples, passages), lone))
        return fit_rankers(courses, STEPS * 2 // 3)

    def _english_samples(self, real: Sequence[Sample], passages: list[str]) -> list[Sample]:
        foreign = (training_texts.word_salad(zipf, 1200, self.rng) for zipf in self.neighbours)
        return [
            *real,
            *training_texts.prose(passages, self.typist, self.frequencies),
            *training_texts.queries(passages, self.typist),
            *map(Sample, chain.from_iterable(foreign)),
        ]

    def _general_samples(self, passages: list[str]) -> list[Sample]:
        return [
            *training_texts.prose(passages, self.typist, {}),
            *training_texts.queries(passages[::3], self.typist),
        ]

    def _passages(self, lines: list[str]) -> list[str]:
        """Text that is taken to be right, so not any with a known misspelling in it."""
        found = training_texts.passages(lines, self.rng)
        return [text for text in found if self.typos.isdisjoint(WORD.findall(text))]

    def _general_corpora(self) -> Iterator[tuple[list[str], list[str]]]:
        languages = [zipf_frequencies(language) for language in GENERAL_LANGUAGES]
        for size in GENERAL_SIZES:
            repeats = 24 if size < 1000 else 6
            for _ in range(repeats):
                source = self.rng.choice(
                    [s for s in self.sources if len(s.text) > 8 * size] or self.sources
                )
                start = self.rng.randrange(max(len(source.text) - 6 * size - 200_000, 1))
                stop = start + 6 * size
                yield (
                    source.text[start:stop].split("\n"),
                    source.text[stop:][: 360_000 // repeats].split("\n")[1:],
                )
            for zipf in self.rng.sample(languages, 3):
                yield (
                    training_texts.word_salad(zipf, size, self.rng),
                    training_texts.word_salad(zipf, 8000, self.rng),
                )

    def _small_speller(self, corpus: list[str]) -> Speller:
        counter = counting.NgramCounter(self.rng.choice([2, 3, 4, 4]), "default", Budget())
        counter.add_text(["\n".join(corpus)])
        smoothing = self.rng.choice(["kneser-ney", "kneser-ney", "kneser-ney", "katz"])
        model = LanguageModel(smooth(counter.finish(), smoothing, Budget()).pack())
        facts = plain_facts(
            list(model.vocabulary),
            model.frequencies,
            model.internals.casing.capitalised if model.internals.casing else None,
        )
        lexicon = build_spelling(model.vocabulary.table, model.frequencies, facts, self.channel)
        return Speller(model, Archive.build(*lexicon), self._unfitted)

    def _lexicon(self, real: Sequence[Sample], misspellings: Sequence[Pair]) -> tuple[dict, dict]:
        familiar = familiar_confusions(list(pairs_of(real)), self.sounds, self.lists)
        facts = english_facts(self.model, self.lists, familiar)
        facts.misspellings = misspellings
        size = len(self.model.vocabulary)
        facts.evidence[:size, CLASS] = self.classes.of_word
        facts.evidence[:size, IN_CLASS] = self.classes.in_class
        header, sections = build_spelling(
            self.model.vocabulary.table, self.model.frequencies, facts, self.channel
        )
        return header | self.classes.header, sections | self.classes.sections

    def _confusions(self, real: Sequence[Pair]) -> dict[Pair, float]:
        """How prone each word is to be typed as another, against the average word."""
        uses = Counter(token.key for _, clean in self.marked for token in tokenize(clean))
        known = self.frequencies
        seen = Counter(p for p in real if p[0] in known and p[1] in known and "'" not in p[1])
        rate = seen.total() / uses.total()
        proneness = {pair: times / (uses[pair[1]] + 300) / rate for pair, times in seen.items()}
        for typed, meant in familiar_confusions([], self.sounds, self.lists):
            if (
                typed in known
                and meant in known
                and typed.replace("'", "") != meant.replace("'", "")
            ):
                by_sound = 2.5 * min(known[typed] / known[meant], 1) ** 0.5
                proneness[typed, meant] = proneness.get((typed, meant), 0) + by_sound
        return proneness

    def _archive(self, header: Mapping, sections: Mapping, rankers: Mapping[str, Array]) -> Archive:
        channel_header, channel_sections = Channel.parts(self.channel)
        return Archive.build(
            {"kind": "spelling", "words": words_checksum(self.model), **header, **channel_header},
            {**sections, **channel_sections, **{f"rankers.{n}": w for n, w in rankers.items()}},
        )
