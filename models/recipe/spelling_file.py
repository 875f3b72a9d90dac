"""The spelling file: the English lexicon, the channel, the shared tables, and the rankers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from models.recipe.class_model import ClassModel
from models.recipe.jargon import Jargon
from models.recipe.labelled import Pair
from models.recipe.marking import word_errors_of
from models.recipe.real_text import CHAT, PROGRAMMING, RealText
from models.recipe.respelling import Sounds
from models.recipe.shared_tables import jargon_sections, usage_sections
from models.recipe.usage import usage_of
from models.recipe.word_counts import WordCounts
from models.recipe.word_facts import english_facts, familiar_confusions
from models.recipe.wordlists import WordLists
from predictor import LanguageModel
from predictor.array_types import Array
from predictor.files.archive import Archive
from predictor.spelling.channel.rules import Channel
from predictor.spelling.lexicon.builder import build_spelling
from predictor.spelling.lexicon.word_fields import CLASS, IN_CLASS
from predictor.spelling.speller import RANKERS, Fitted, words_checksum
from predictor.training.rankers.network import BLANK

UNFITTED = {f"{kind}.{name}": BLANK for kind in ("english", "general") for name in RANKERS}


@dataclass
class Ingredients:
    """What the bundled file and those of the folds have in common."""

    classes: ClassModel
    channel: Channel
    counts: WordCounts
    articles: dict[str, Array]
    sounds: Mapping[str, Sounds]
    lists: WordLists

    def unfitted_file(
        self,
        model: LanguageModel,
        jargon: Jargon,
        real: Sequence[RealText],
        misspellings: Sequence[Pair],
    ) -> Archive:
        """A spelling file that knows this jargon, this real text and these misspellings."""
        samples = [each.typed for each in real]
        chat, code = (
            usage_of([each for each in samples if each.source in sources])
            for sources in ((*CHAT, "web"), PROGRAMMING)
        )
        seen, used_in_chat = word_errors_of(samples), chat.meant_words()
        typos = (p for p in seen if p[0] not in used_in_chat and self._is_only_a_typo(p[0], jargon))
        familiar = familiar_confusions(seen, self.sounds, self.lists)
        facts = english_facts(
            model, self.lists, jargon, familiar, [*misspellings, *typos], used_in_chat
        )
        facts.evidence[: len(model.vocabulary), CLASS] = self.classes.of_word
        facts.evidence[: len(model.vocabulary), IN_CLASS] = self.classes.in_class
        header, sections = build_spelling(
            model.vocabulary.table, model.frequencies, facts, self.channel
        )
        channel_header, channel_sections = self.channel.parts()
        header |= {"kind": "spelling", "words": words_checksum(model)}
        header |= self.classes.header | channel_header
        sections |= jargon_sections(jargon, self.counts.technical, self.counts.general)
        sections |= usage_sections(chat, code, self.counts.general)
        sections |= {**self.classes.sections, **self.articles, **channel_sections}
        return with_rankers(Archive.build(header, sections), UNFITTED)

    def _is_only_a_typo(self, word: str, jargon: Jargon) -> bool:
        return len(word) > 3 and not self.lists.is_listed(word, 80) and jargon.spread(word) < 4


def with_rankers(file: Archive, rankers: Mapping[str, Fitted]) -> Archive:
    """A spelling file with other rankers in place of its own."""
    sections = {name: file[name] for name in file if not name.startswith("rankers.")}
    sections |= {
        f"rankers.{name}": each.weights.astype(np.float16) for name, each in rankers.items()
    }
    features = {name: list(each.features) for name, each in rankers.items()}
    return Archive.build({**file.header, "features": features}, sections)
