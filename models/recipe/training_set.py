"""A model with the samples to run through it, and what the makers of such sets share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from models.recipe import surroundings, training_texts
from models.recipe.jargon import Jargon
from models.recipe.known_misspellings import KnownMisspellings
from models.recipe.typos import Typist
from models.recipe.wordlists import WORD
from predictor import LanguageModel
from predictor.files.archive import Archive
from predictor.lm.arrays.disk_arrays import Budget
from predictor.lm.estimation.counting import NgramCounter
from predictor.lm.estimation.pipeline import smooth
from predictor.lm.transforms.blending import blend
from predictor.spelling.model_kind import ModelKind
from predictor.spelling.speller import Speller
from predictor.training.lexicon_extension import extend_lexicon
from predictor.training.rankers.samples import Sample


@dataclass
class TrainingSet:
    model: LanguageModel
    lexicon: Archive | None  # None if the model's own file holds it
    fitted: Archive  # the spelling file with the channel and the shared tables
    running: list[Sample]
    lone: list[Sample] = field(default_factory=list)
    held_out_running: list[Sample] = field(default_factory=list)
    held_out_lone: list[Sample] = field(default_factory=list)

    def speller(self) -> Speller:
        return Speller(self.model, self.lexicon or self.model.internals.archive, self.fitted)


@dataclass
class Simulator:
    """Makes samples from text that is taken to be right.

    `scale` is the share of that text that it uses, which is under one for a quick trial.
    """

    typist: Typist
    jargon: Jargon
    misspellings: KnownMisspellings
    scale: float

    def __post_init__(self) -> None:
        self.rng, self.known = self.typist.rng, self.typist.known

    def seeded(self, seed: int) -> Simulator:
        return replace(self, typist=self.typist.seeded(seed))

    def passages(self, lines: Iterable[str]) -> list[str]:
        """Short pieces of some lines, but none with a known misspelling in it."""
        found = training_texts.passages(lines, self.rng)
        found = (text for text in found if self.rng.random() < self.scale)
        return [text for text in found if self.misspellings.typos.isdisjoint(WORD.findall(text))]

    def vouching(self, samples: Sequence[Sample]) -> list[Sample]:
        return list(surroundings.with_vouching(samples, self.jargon, self.known, self.rng))

    def adapted(
        self, base: TrainingSet, domain: list[str], prose: list[str], searched: Sequence[str] = ()
    ) -> TrainingSet:
        """A model adapted to a `domain`. It meets `prose`, and lines that are `searched`."""
        speller, own = base.speller(), trained(domain, base.model.order, "kneser-ney")
        tables = blend(base.model, own, self.rng.uniform(0.3, 0.5))
        tables.add(*extend_lexicon(speller, tables.words, tables.frequencies, own.vocabulary))
        known = self.known if speller.kind is ModelKind.ENGLISH else {}
        running = [
            *training_texts.prose(prose, self.typist, known),
            *training_texts.queries(prose, self.typist),
            *surroundings.searches(searched, self.typist),
        ]
        return TrainingSet(LanguageModel(tables.pack(True)), None, base.fitted, running)


def trained(lines: Sequence[str], order: int, smoothing: str) -> LanguageModel:
    counter = NgramCounter(order, "default", Budget())
    counter.add_text(["\n".join(lines)])
    return LanguageModel(smooth(counter.finish(), smoothing, Budget()).pack())
