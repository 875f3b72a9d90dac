"""What the general rankers are fitted on: many small models, like those that users train."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from models.recipe import surroundings, training_texts
from models.recipe.corpus import Source
from models.recipe.folds import Lexicons
from models.recipe.processes import in_processes
from models.recipe.training_set import Simulator, TrainingSet, trained
from models.recipe.wordlists import zipf_frequencies
from predictor import tokenize
from predictor.files.archive import Archive
from predictor.spelling.channel.rules import Channel
from predictor.spelling.lexicon.builder import build_spelling, plain_facts

# The corpora have these numbers of words. They are in English, and in languages with many more
# endings than English has.
SIZES = (20, 60, 200, 1000, 5000, 30_000, 200_000, 1_000_000)
LANGUAGES = ("es", "sv", "pl", "fi", "ru", "tr", "nl", "bn")
LANGUAGES_A_SIZE, FOREIGN_WORDS = 3, 8000
CHARACTERS_A_WORD = 6
UNSEEN_CHARACTERS = 360_000  # of English, shared among the models of one size
ROUNDS = 2  # times that the text gets new errors


def general_sets(
    sources: Sequence[Source], simulator: Simulator, channel: Channel, lexicons: Lexicons
) -> list[TrainingSet]:
    def sets_of(size: int) -> list[TrainingSet]:
        return _SmallModels(simulator.seeded(size), channel, lexicons.bundled).sets(sources, size)

    sizes = SIZES[: 1 + int(len(SIZES) * simulator.scale)]
    return list(chain.from_iterable(in_processes([partial(sets_of, each) for each in sizes[::-1]])))


class _SmallModels:
    def __init__(self, simulator: Simulator, channel: Channel, unfitted: Archive) -> None:
        self.simulator, self.typist, self.rng = simulator, simulator.typist, simulator.rng
        self.channel, self.unfitted = channel, unfitted

    def sets(self, sources: Sequence[Source], size: int) -> list[TrainingSet]:
        """Models of corpora of one size, and one that is adapted to a catalogue."""
        corpora = list(self._corpora(sources, size))
        sets = [self._with_samples(corpus, unseen) for corpus, unseen in corpora]
        corpus, unseen = corpora[0]
        names, known = sorted(self.simulator.jargon.in_dictionaries), self.simulator.known
        catalogue = surroundings.catalogue(names, known, unseen, self.rng)
        base = self._model([*catalogue, *self.rng.choice([[], corpus])])
        prose = self.simulator.passages(unseen)
        return [*sets, self.simulator.adapted(base, catalogue, prose, catalogue)]

    def _corpora(
        self, sources: Sequence[Source], size: int
    ) -> Iterator[tuple[list[str], list[str]]]:
        """The lines of each corpus, and more lines of the same kind."""
        repeats, length = 24 if size < 1000 else 6, CHARACTERS_A_WORD * size
        large_enough = [each for each in sources if len(each.text) > length + UNSEEN_CHARACTERS]
        for _ in range(repeats):
            text = self.rng.choice(large_enough or sources).text
            start = self.rng.randrange(max(len(text) - length - UNSEEN_CHARACTERS // repeats, 1))
            unseen = text[start + length : start + length + UNSEEN_CHARACTERS // repeats]
            yield text[start : start + length].split("\n"), unseen.split("\n")[1:]
        for zipf in map(zipf_frequencies, self.rng.sample(LANGUAGES, LANGUAGES_A_SIZE)):
            yield (
                training_texts.word_salad(zipf, size, self.rng),
                training_texts.word_salad(zipf, FOREIGN_WORDS, self.rng),
            )

    def _with_samples(self, corpus: list[str], unseen: list[str]) -> TrainingSet:
        small = self._model(corpus)
        # People try a small model on sentences that are much like its own.
        seen = self.rng.choices(corpus, k=len(unseen) * 300 // (len(corpus) + 300))
        passages = self.simulator.passages(unseen + seen)
        for _ in range(ROUNDS):
            samples = [*training_texts.prose(passages, self.typist, {})]
            samples += training_texts.queries(passages[::3], self.typist)
            small.running += self.simulator.vouching(samples)
        words = (t.key for line in corpus[:5000] for t in tokenize(line) if t.kind == "word")
        small.lone += training_texts.lone_words(Counter(words), 2 * len(unseen), self.typist)
        return small

    def _model(self, corpus: list[str]) -> TrainingSet:
        smoothing = self.rng.choice(["kneser-ney", "kneser-ney", "kneser-ney", "katz"])
        model = trained(corpus, self.rng.choice([2, 3, 4, 4]), smoothing)
        casing = model.internals.casing
        facts = plain_facts(
            list(model.vocabulary), model.frequencies, casing.capitalised if casing else None
        )
        lexicon = build_spelling(model.vocabulary.table, model.frequencies, facts, self.channel)
        return TrainingSet(model, Archive.build(*lexicon), self.unfitted, [])
