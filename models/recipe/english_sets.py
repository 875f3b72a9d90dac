"""What the English rankers are fitted on: for each fold, its real text and simulated text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from models.recipe import surroundings, training_texts
from models.recipe.chat_style import ChatStyle
from models.recipe.corpus import Source
from models.recipe.folds import Fold, Lexicons
from models.recipe.marking import DOUBLED, NO_SPACE, WRONG_ARTICLE, doubting, errors_of
from models.recipe.processes import in_processes
from models.recipe.real_text import CHAT, JARGON_FOLDS, PLAIN_FOLDS, RealText
from models.recipe.training_set import Simulator, TrainingSet
from models.recipe.word_counts import WordCounts
from models.recipe.wordlists import WORD, WordLists, neighbour_languages, zipf_frequencies
from predictor.training.rankers.samples import Sample

LONE_WORDS = 90_000  # simulated for each plain fold
FOREIGN_WORDS = 1200  # of each neighbouring language, for each plain fold
CHATTY = 0.06  # the share of informal text that is also typed in the style of chat
WEB_ROUNDS = 8  # times that corrected web text gets new errors, as the corpus has none like it
CATALOGUE_ROUNDS, TINY_CATALOGUE_SEARCHES = 8, 1200
SAMPLE_OF_PROSE = 15  # an adapted model meets one passage in so many from outside its domain
TYPOS_IN_DOMAIN = 40  # one sentence in so many of an adapted model's own text keeps its error


def english_sets(
    lexicons: Lexicons,
    real: Sequence[RealText],
    sources: Sequence[Source],
    simulator: Simulator,
    counts: WordCounts,
    lists: WordLists,
) -> list[TrainingSet]:
    labelled = {each.origin for each in real}  # their held-out text is in the chat set, labelled
    held_out = {
        genre: [
            line
            for source in sources
            if source.genre == genre and source.name not in labelled
            for line in source.held_out.split("\n")
        ]
        for genre in ("everyday", "prose", "technical")
    }
    names = sorted(
        word
        for word in counts.general
        if WORD.fullmatch(word) and len(word) > 4 and not lists.is_listed(word, 50)
    )

    def sets_of(number: int) -> list[TrainingSet]:
        own = [each for each in real if each.fold == number]
        maker = _FoldSets(lexicons.folds[number], own, held_out, simulator.seeded(number))
        return maker.technical() if number in JARGON_FOLDS else maker.everyday(names)

    jobs = [partial(sets_of, number) for number in range(len(lexicons.folds))]
    return list(chain.from_iterable(in_processes(jobs)))


class _FoldSets:
    """`corpus` has the lines of each genre that the n-grams have not seen."""

    def __init__(
        self, fold: Fold, real: list[RealText], corpus: dict[str, list[str]], simulator: Simulator
    ) -> None:
        self.corpus, self.simulator = corpus, simulator
        self.typist, self.rng = simulator.typist, simulator.rng
        self.real = [each for each in real if not each.is_held_out]
        held_out = [each for each in real if each.is_held_out]
        self.base = TrainingSet(fold.model, fold.spelling, fold.spelling, [])
        self.with_real = replace(
            self.base,
            lone=_real_lone_words(self.real),
            held_out_running=list(_as_samples(held_out)),
            held_out_lone=_real_lone_words(held_out),
        )

    def everyday(self, names: list[str]) -> list[TrainingSet]:
        """Chat, prose, queries, lone words and foreign text; and models adapted to catalogues."""
        web, chat = (
            [each.corrected.text for each in self.real if each.typed.source in sources]
            for sources in (["web"], CHAT)
        )
        informal = self.simulator.passages([*self.corpus["everyday"], *web * WEB_ROUNDS, *chat])
        edited = self.simulator.passages(self.corpus["prose"])
        style = ChatStyle(self.simulator.known)
        slang = [style.applied(text, self.rng) for text in self._some(informal, CHATTY)]
        as_typed = [*self._typed(informal + slang[::2]), *_right(slang[1::2], "slang")]
        samples = [
            *_as_samples(self.real),
            *(doubting(each, DOUBLED, WRONG_ARTICLE, NO_SPACE) for each in as_typed),
            *(doubting(each, DOUBLED) for each in self._typed(edited)),
            *_right(self._some(edited, 1 / len(PLAIN_FOLDS)), "edited"),
            *training_texts.queries([*informal, *edited], self.typist),
        ]
        running = [*self.simulator.vouching(samples), *self._foreign()]
        lone = [*self.with_real.lone, *self._lone_words()]
        whole = replace(self.with_real, running=running, lone=lone)
        return [whole, *self._catalogues(informal + edited, names)]

    def technical(self) -> list[TrainingSet]:
        """Programmers' text, with a model that lacks some of its jargon; and one adapted to it."""
        passages = self.simulator.passages(self.corpus["technical"])
        simulated = (doubting(each, DOUBLED) for each in self._typed(passages * 2))
        samples = [*_as_samples(self.real), *simulated, *_right(passages, "technical")]
        whole = replace(self.with_real, running=self.simulator.vouching(samples))

        # The domain is two sentences in three of these projects, and the model meets the third.
        domain = [
            (each.typed if at % TYPOS_IN_DOMAIN == 1 else each.corrected).text
            for at, each in enumerate(self.real)
            if at % 3
        ]
        prose = self.simulator.passages(self.corpus["everyday"] + self.corpus["prose"])
        adapted = self.simulator.adapted(self.base, domain, prose[::SAMPLE_OF_PROSE])
        adapted.running += _as_samples(self.real[::3])
        return [whole, adapted]

    def _typed(self, passages: list[str]) -> Iterator[Sample]:
        return training_texts.prose(passages, self.typist, self.simulator.known)

    def _some(self, passages: list[str], share: float) -> list[str]:
        return [text for text in passages if self.rng.random() < share]

    def _foreign(self) -> Iterator[Sample]:
        for zipf in neighbour_languages():
            yield from map(Sample, training_texts.word_salad(zipf, FOREIGN_WORDS, self.rng))

    def _catalogues(self, passages: list[str], names: list[str]) -> Iterator[TrainingSet]:
        prose = passages[::SAMPLE_OF_PROSE]
        large = surroundings.catalogue(names, self.simulator.known, prose, self.rng)
        yield self.simulator.adapted(self.base, large, prose, large * CATALOGUE_ROUNDS)
        tiny, having_brands = surroundings.tiny_catalogue(passages, self.rng)
        searched = self.rng.choices(tiny, k=TINY_CATALOGUE_SEARCHES)
        yield self.simulator.adapted(self.base, tiny, having_brands * 2, searched)

    def _lone_words(self) -> list[Sample]:
        count, zipf = int(LONE_WORDS * self.simulator.scale), zipf_frequencies("en")
        # People ask about the words of all English, of which our corpus is a skewed sample.
        uses = {w: 0.2 * n + 0.06 * 10 ** zipf.get(w, 0) for w, n in self.simulator.known.items()}
        samples = list(training_texts.lone_words(uses, count, self.typist))
        samples += [
            Sample.of_word(typed, meant, "listed")
            for typed, meant in self.simulator.misspellings.pairs
            if typed.isalpha() and typed == meant.replace(" ", "")
        ]
        jargon = [word for word, projects in self.simulator.jargon.in_prose.items() if projects > 2]
        samples += map(Sample, self.rng.sample(jargon, min(count // 40, len(jargon))))
        self.rng.shuffle(samples)
        return self.simulator.vouching(samples[: count // 10]) + samples[count // 10 :]


def _right(passages: Iterable[str], source: str) -> Iterator[Sample]:
    return (doubting(Sample(text, source=source), DOUBLED) for text in passages)


def _as_samples(texts: Iterable[RealText]) -> Iterator[Sample]:
    """Each text as it was typed. A set with an error in every row also gives the corrected text."""
    for each in texts:
        yield each.typed
        if each.typed.source == "code":
            yield each.corrected


def _real_lone_words(texts: Sequence[RealText]) -> list[Sample]:
    """Each different misspelling of a word, for each source."""
    errors = {(*pair, each.typed.source) for each in texts for pair in errors_of([each.typed])}
    return [
        Sample.of_word(typed, meant, source)
        for typed, meant, source in sorted(errors)
        if typed.isalpha() and len(typed) > 3 and typed != meant
    ]
