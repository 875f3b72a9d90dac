"""The spelling file: the English lexicon, the channel, and the rankers."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from models.recipe.class_model import ClassModel
from models.recipe.data import Pair, Sets, Source
from models.recipe.jargon import Jargon
from models.recipe.ngram_file import count_sources
from models.recipe.rankers import BLANK, Fitted
from models.recipe.respelling import Respeller, pronunciations
from models.recipe.samples import ANYWHERE, INFORMAL, Sample, marked_sample, pairs_of
from models.recipe.shared_tables import article_sections, jargon_sections
from models.recipe.typos import Typist
from models.recipe.word_facts import english_channel, english_facts, familiar_confusions
from models.recipe.wordlists import WORD, WordLists, zipf_frequencies
from predictor import LanguageModel, tokenize
from predictor.files.archive import Archive
from predictor.spelling.lexicon.builder import build_spelling
from predictor.spelling.lexicon.word_fields import CLASS, IN_CLASS
from predictor.spelling.speller import RANKERS, words_checksum

WEB_WEIGHT, CODE_WEIGHT = 5.0, 2.0  # marked text counts for more than made-up errors
UNFITTED = {f"{kind}.{name}": BLANK for kind in ("english", "general") for name in RANKERS}

log = logging.getLogger(__name__).info


class SpellingRecipe:
    """All that goes into the file but the rankers, and the simulated typist that they need."""

    def __init__(
        self,
        model: LanguageModel,
        classes: ClassModel,
        sources: Sequence[Source],
        sets: Sets,
        lists: WordLists,
        jargon: Jargon,
    ) -> None:
        self.model, self.classes, self.sources = model, classes, sources
        self.sets, self.lists, self.jargon, self.sounds = sets, lists, jargon, pronunciations()
        self.frequencies = {
            word: count
            for word, count in zip(model.vocabulary, model.frequencies.tolist(), strict=True)
            if count >= 3 and WORD.fullmatch(word) and word.isascii() and lists.is_listed(word, 60)
        }
        self.technical_counts, self.general_counts = (
            count_sources([s for s in sources if (s.genre == "technical") == side], 1).frequencies()
            for side in (True, False)
        )
        self.articles = article_sections(sources, self.sounds)
        self.misspellings = sorted({*sets.typing_pairs, *sets.prose_pairs})
        typing_pairs, prose_pairs = (
            [pair for pair in pairs if " " not in "".join(pair)]
            for pairs in (sets.typing_pairs, sets.prose_pairs)
        )
        listed = [*typing_pairs, *prose_pairs * 5]
        self.typos = {t for t, _ in listed if len(t) > 3 and not lists.is_listed(t, 80)}
        self.web = [self.marked(m.noisy, m.clean, WEB_WEIGHT).doubting(INFORMAL) for m in sets.web]
        self.code = [self.marked(m.noisy, m.clean, CODE_WEIGHT) for m in sets.code]
        respeller = Respeller(self.sounds, self.frequencies)
        self.channel = english_channel(
            [*typing_pairs, *pairs_of(self.code)],
            [*prose_pairs, *pairs_of(self.web)],
            respeller,
            self.frequencies,
        )
        log("%d rules", len(self.channel.costs))
        attested = {word for word in zipf_frequencies("en") if not lists.is_listed(word, 50)}
        self.typist = Typist(
            [*listed, *self._other_sources(listed)],
            self._proneness(),
            self.frequencies,
            attested,
            respeller,
            2,
        )
        self.typist.written_apart.update(filter(self._is_written_apart, self.frequencies))

    def marked(self, noisy: str, clean: str, weight: float) -> Sample:
        """The marking missed some known misspellings, and those must not count as right."""
        sample = marked_sample(noisy, clean, weight)
        unmarked = (token for token in tokenize(noisy) if token.start not in sample.meant)
        sample.unclear.update(token.start for token in unmarked if token.text in self.typos)
        return sample.doubting(ANYWHERE)

    def final(self, rankers: Mapping[str, Fitted]) -> Archive:
        real = [*self.web, *self.code]
        return self.archive(self.model, self.jargon, real, self.misspellings, rankers)

    def archive(
        self,
        model: LanguageModel,
        jargon: Jargon,
        real: Sequence[Sample],
        misspellings: Sequence[Pair],
        rankers: Mapping[str, Fitted] = UNFITTED,
    ) -> Archive:
        """A spelling file that knows this jargon, the errors in `real`, and these misspellings."""
        seen = pairs_of(real)
        misspellings = [*misspellings, *(p for p in seen if self._is_only_a_typo(p[0], jargon))]
        familiar = familiar_confusions(seen, self.sounds, self.lists)
        facts = english_facts(model, self.lists, jargon, familiar, misspellings)
        facts.evidence[: len(model.vocabulary), CLASS] = self.classes.of_word
        facts.evidence[: len(model.vocabulary), IN_CLASS] = self.classes.in_class
        lexicon, sections = build_spelling(
            model.vocabulary.table, model.frequencies, facts, self.channel
        )
        channel, channel_sections = self.channel.parts()
        header: dict[str, Any] = {"kind": "spelling", "words": words_checksum(model)}
        header["features"] = {name: list(features) for name, (_, features) in rankers.items()}
        sections |= jargon_sections(jargon, self.technical_counts, self.general_counts)
        sections |= {f"rankers.{name}": weights for name, (weights, _) in rankers.items()}
        return Archive.build(
            header | lexicon | self.classes.header | channel,
            {**sections, **self.classes.sections, **self.articles, **channel_sections},
        )

    def _other_sources(self, listed: Sequence[Pair]) -> list[Pair]:
        """A list has "wnat" for "want", but it is just as much a slip for "what".

        Without such pairs the ranker would trust the lists more than the context.
        """
        typos = sorted({typed for typed, _ in listed if len(typed) < 9} - set(self.frequencies))
        common = [word for word, count in self.frequencies.items() if count > 1500]
        near = process.cdist(typos, common, scorer=OSA.distance, score_cutoff=1, dtype=np.uint8)
        return sorted({(typos[a], common[b]) for a, b in np.argwhere(near <= 1)} - set(listed))

    def _is_written_apart(self, word: str) -> bool:
        """Whether the corpus often has a word in two pieces."""
        if not (cut := self.typist.seam(word)):
            return False
        apart = self.frequencies[word[:cut]] * 10 ** self.model.logprob(word[cut:], [word[:cut]])
        return apart > 0.05 * self.frequencies[word]

    def _is_only_a_typo(self, word: str, jargon: Jargon) -> bool:
        return len(word) > 3 and not self.lists.is_listed(word, 80) and jargon.spread(word) < 4

    def _proneness(self) -> dict[Pair, float]:
        """How prone each word is to be typed as another, against the average word."""
        marked = [*self.sets.web, *self.sets.code]
        uses = Counter(token.key for each in marked for token in tokenize(each.clean))
        known, real = self.frequencies, pairs_of([*self.web, *self.code])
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
