"""The models and texts that each kind of ranker is fitted with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from models.recipe import surroundings, training_texts
from models.recipe.hiding import without_words, words_to_hide
from models.recipe.rankers import TrainingSet
from models.recipe.samples import ANYWHERE, INFORMAL, Sample, pairs_of
from models.recipe.spelling_file import CODE_WEIGHT, SpellingRecipe
from models.recipe.wordlists import WORD, neighbour_languages, zipf_frequencies
from predictor import LanguageModel, tokenize
from predictor.files.archive import Archive
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.estimation.counting import NgramCounter
from predictor.lm.estimation.pipeline import smooth
from predictor.lm.transforms.blending import blend
from predictor.spelling.lexicon.builder import build_spelling, plain_facts
from predictor.spelling.speller import Speller
from predictor.training.lexicon_extension import extend_lexicon

# The general rankers serve users' models. They meet corpora of these sizes, in English and in
# languages with many more endings than English has.
GENERAL_SIZES = (20, 60, 200, 1000, 5000, 30_000, 200_000, 1_000_000)
GENERAL_LANGUAGES = ("es", "sv", "pl", "fi", "ru", "tr", "nl", "bn")
LONE_WORDS = 120_000


class TrainingSets:
    """`scale` is the share of the usual amount of made-up text, for a quick trial."""

    def __init__(self, recipe: SpellingRecipe, scale: float = 1.0) -> None:
        self.recipe, self.typist, self.rng = recipe, recipe.typist, recipe.typist.rng
        self.scale, self.neighbours = scale, neighbour_languages()

    def english(self) -> list[TrainingSet]:
        """Each half of the marked text meets a model that knows only the other half's errors.

        That model also lacks part of the jargon, and a third of the listed misspellings.
        """
        return [*self._english_half(0), *self._english_half(1)]

    def _english_half(self, half: int) -> Iterator[TrainingSet]:
        recipe, middle = self.recipe, len(self.recipe.web) // 2
        projects = sorted({each.project for each in recipe.sets.code})[half::2]
        by_project = sorted(
            zip(recipe.sets.code, recipe.code, strict=True), key=lambda p: p[0].project
        )
        comments = [(each.clean, sample) for each, sample in by_project if each.project in projects]
        own, other = (slice(middle), slice(middle, None))[:: 1 - 2 * half]
        others = [
            *recipe.web[other],
            *(s for each, s in by_project if each.project not in projects),
        ]
        real = [*recipe.web[own], *(sample for _, sample in comments)]
        made = set(pairs_of(real))
        listed = [pair for pair in recipe.misspellings if pair in made or self.rng.random() < 2 / 3]
        hidden = words_to_hide(recipe.jargon, recipe.lists, recipe.general_counts, self.rng)
        model = without_words(recipe.model, hidden)
        archive = recipe.archive(model, recipe.jargon.without(hidden), others, listed)
        speller = Speller(model, archive, archive)

        def held_out(genre: str) -> list[str]:
            texts = (source.held_out for source in recipe.sources if source.genre == genre)
            return self._passages("\n".join(texts).split("\n"))

        web = [each.clean for each in recipe.sets.web[own]]
        informal = [*held_out("everyday"), *self._passages(web * 5)]
        edited, technical = held_out("prose"), held_out("technical")
        real += [recipe.marked(clean, clean, CODE_WEIGHT) for clean, _ in comments]
        running = partial(self._english_samples, real, informal, edited, technical)
        yield TrainingSet(speller, running, self._english_lone_words())

        # A model that is adapted to some projects' comments meets their other comments.
        domain = [
            sample.text if at % 40 == 0 else clean for at, (clean, sample) in enumerate(comments)
        ]
        later = [sample for _, sample in comments[::3]]
        later += [recipe.marked(clean, clean, 1.0) for clean, _ in comments[::3]]
        del domain[::3]
        prose = [*informal[::25], *edited[::25]]
        yield self._adapted(model, speller, domain, later, prose, [])
        names = sorted(
            word
            for word in recipe.general_counts
            if WORD.fullmatch(word) and len(word) > 4 and not recipe.lists.is_listed(word, 50)
        )
        catalogue = surroundings.catalogue(names, recipe.frequencies, prose, self.rng)
        yield self._adapted(model, speller, catalogue, [], prose, catalogue * 5)
        for _ in range(2):
            catalogue, having = surroundings.tiny_catalogue([*informal, *edited], self.rng)
            yield self._adapted(
                model, speller, catalogue, [], having, self.rng.choices(catalogue, k=600)
            )

    def _english_samples(
        self, real: list[Sample], informal: list[str], edited: list[str], technical: list[str]
    ) -> Iterator[Sample]:
        known, jargon = self.recipe.frequencies, self.recipe.jargon
        prose = partial(training_texts.prose, typist=self.typist, known=known)
        samples = [*real, *(sample.doubting(ANYWHERE, INFORMAL) for sample in prose(informal))]
        for sample in chain(prose(edited), prose(technical), map(Sample, technical)):
            samples.append(sample.doubting(ANYWHERE))
        samples += training_texts.queries([*informal, *edited], self.typist)
        yield from surroundings.with_vouching(samples, jargon, known, self.rng)
        foreign = (training_texts.word_salad(zipf, 1200, self.rng) for zipf in self.neighbours)
        yield from map(Sample, chain.from_iterable(foreign))

    def _english_lone_words(self) -> list[Sample]:
        count = int(LONE_WORDS * self.scale)
        # People ask about the words of all English, of which our corpus is a skewed sample.
        zipf = zipf_frequencies("en")
        uses = {
            word: 0.2 * count + 0.06 * 10 ** zipf.get(word, 0)
            for word, count in self.recipe.frequencies.items()
        }
        samples = list(training_texts.lone_words(uses, count, self.typist))
        samples += [
            Sample(typed, {0: (len(typed), meant)}, weight=2)
            for typed, meant in self.recipe.misspellings
            if typed.isalpha() and typed == meant.replace(" ", "")
        ]
        jargon = [word for word, projects in self.recipe.jargon.in_prose.items() if projects > 2]
        samples += map(Sample, self.rng.sample(jargon, min(count // 40, len(jargon))))
        self.rng.shuffle(samples)
        return (
            list(
                surroundings.with_vouching(
                    samples[: count // 10], self.recipe.jargon, self.recipe.frequencies, self.rng
                )
            )
            + samples[count // 10 :]
        )

    def _adapted(
        self,
        base: LanguageModel,
        speller: Speller,
        domain: list[str],
        real: list[Sample],
        prose: list[str],
        searched: list[str],
    ) -> TrainingSet:
        """A model that is adapted to a domain, with text from inside it and from outside."""
        own = _trained(domain, base.order, "kneser-ney")
        tables = blend(base, own, self.rng.uniform(0.3, 0.5))
        tables.add(*extend_lexicon(speller, tables.words, tables.frequencies, own.vocabulary))
        model = LanguageModel(tables.pack(True))
        known = self.recipe.frequencies if speller.can_rescore else {}

        def running() -> Iterator[Sample]:
            yield from real
            yield from training_texts.prose(prose, self.typist, known)
            yield from training_texts.queries(prose, self.typist)
            yield from surroundings.searches(searched, self.typist)

        return TrainingSet(Speller(model, model.internals.archive, speller.fitted), running)

    def general(self, fitted: Archive) -> list[TrainingSet]:
        """Small models of plain text, and of catalogues. `fitted` has the channel."""
        sets = []
        for corpus, unseen in self._general_corpora():
            _, speller = self._small_model(corpus, fitted)
            # People try a small model on sentences that are much like its own.
            seen = self.rng.choices(corpus, k=len(unseen) * 300 // (len(corpus) + 300))
            running = partial(self._general_samples, self._passages(unseen + seen))
            words = (t.key for line in corpus[:5000] for t in tokenize(line) if t.kind == "word")
            lone = list(training_texts.lone_words(Counter(words), 2 * len(unseen), self.typist))
            sets.append(TrainingSet(speller, running, lone))
            if len(sets) % 25 == 0:
                names = sorted(self.recipe.jargon.in_dictionaries)
                catalogue = surroundings.catalogue(names, self.recipe.frequencies, unseen, self.rng)
                base = self._small_model(
                    [*catalogue, *corpus[: self.rng.choice([0, 10**6])]], fitted
                )
                sets.append(self._adapted(*base, catalogue, [], self._passages(unseen), catalogue))
        return sets

    def _general_samples(self, passages: list[str]) -> Iterator[Sample]:
        samples = [*training_texts.prose(passages, self.typist, {})]
        samples += training_texts.queries(passages[::3], self.typist)
        return surroundings.with_vouching(
            samples, self.recipe.jargon, self.recipe.frequencies, self.rng
        )

    def _passages(self, lines: list[str]) -> list[str]:
        """Text that is taken to be right, so not any with a known misspelling in it."""
        found = training_texts.passages(lines, self.rng)
        return [text for text in found if self.recipe.typos.isdisjoint(WORD.findall(text))]

    def _general_corpora(self) -> Iterator[tuple[list[str], list[str]]]:
        languages = [zipf_frequencies(language) for language in GENERAL_LANGUAGES]
        for size in GENERAL_SIZES[: 1 + int(len(GENERAL_SIZES) * self.scale)]:
            repeats = 24 if size < 1000 else 6
            for _ in range(repeats):
                source = self.rng.choice(
                    [s for s in self.recipe.sources if len(s.text) > 8 * size]
                    or self.recipe.sources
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

    def _small_model(self, corpus: list[str], fitted: Archive) -> tuple[LanguageModel, Speller]:
        smoothing = self.rng.choice(["kneser-ney", "kneser-ney", "kneser-ney", "katz"])
        model = _trained(corpus, self.rng.choice([2, 3, 4, 4]), smoothing)
        casing = model.internals.casing
        facts = plain_facts(
            list(model.vocabulary), model.frequencies, casing.capitalised if casing else None
        )
        lexicon = build_spelling(
            model.vocabulary.table, model.frequencies, facts, self.recipe.channel
        )
        return model, Speller(model, Archive.build(*lexicon), fitted)


def _trained(lines: Sequence[str], order: int, smoothing: str) -> LanguageModel:
    counter = NgramCounter(order, "default", Budget())
    counter.add_text(["\n".join(lines)])
    return LanguageModel(smooth(counter.finish(), smoothing, Budget()).pack())
