"""The inside of a LanguageModel, which the other layers of this package work with."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from predictor.errors import InputError
from predictor.lm.casing import Casing
from predictor.lm.scorer import Scorer, logprobs_after
from predictor.lm.states import State, Stepper
from predictor.lm.trie import Trie
from predictor.lm.vocabulary import BOS, EOS, UNK
from predictor.text.languages import ENGLISH, LANGUAGES
from predictor.text.scanner import Tokens, rules_of, scan
from predictor.text.token_fields import BY_CHARACTER, CUTS, PROSE, SPACE_TOKEN

if TYPE_CHECKING:
    from predictor.array_types import Array
    from predictor.files.archive import Archive
    from predictor.lm.model import Mixture
    from predictor.lm.wordtable import WordTable


class Internals:
    """A model's file and the kernels that read it. This is not public, and any release may
    change it. Unlike the model's own methods, these take and give word ids.
    """

    def __init__(self, archive: Archive, words: WordTable) -> None:
        self.archive = archive
        self.provenance = dict(archive.header["provenance"])
        self.normalised: bool = archive.header.get("normalised", True)
        self.cut = CUTS[archive.header["tokenizer"]]
        self.verbatim = self.cut != PROSE
        self.language = LANGUAGES[self.provenance.get("language", ENGLISH.code)]
        self.trie = Trie(archive, "ngrams", len(words))
        self.scorer = Scorer(self.trie, words, self.cut, rules_of(self.language))
        self._words, self._stepper = words, Stepper(self.trie, archive.checksum)
        self.mixture: Mixture | None = None  # the class, topic, cache and trigger models

    @cached_property
    def casing(self) -> Casing | None:
        """The usual capitals of each word, unless the model keeps its words as they were typed."""
        return Casing(self.archive) if "casing.usual" in self.archive else None

    def scan(self, text: str) -> Tokens:
        """The tokens of a text, cut as the model's corpus was."""
        return scan(text, self.cut, self.scorer.rules)

    def key(self, token: str) -> str:
        """A token as the vocabulary spells it: case-folded, unless the model keeps case."""
        if self.cut == BY_CHARACTER and token in (" ", "\t"):
            return SPACE_TOKEN
        return token if self.verbatim else self.language.fold(token)

    def word_id(self, token: str) -> int:
        """The id under which scoring reads a token. An unknown number may have a stand-in."""
        found = self._words.get(self.key(token))
        if found >= 0 or self.verbatim:
            return found if found >= 0 else UNK
        ids = self.scorer.ids(self.scan(token))
        return max(ids[0], UNK) if len(ids) == 2 and token.strip() == token else UNK

    def start_state(self, bos: bool) -> State:
        if self.mixture:
            return State(self._stepper.model, int(bos), (BOS,) if bos else ())
        return self._stepper.start(bos)

    def step(self, state: State, word: int) -> tuple[float, State]:
        """log10 P(word | state), and the next state."""
        if not self.mixture:
            return self._stepper.step(state, word)
        history = self._stepper.key_of(state)
        following = (*history, word, BOS) if word == EOS else (*history, word)
        return self.logprob(history, word), State(self._stepper.model, len(following), following)

    def logprob(self, history: Sequence[int], word: int) -> float:
        logprob = self.trie.context(history[-self.trie.order :]).logprob(word)
        if self.mixture:
            return self.mixture.logprob(np.array(history, np.uint32), word, logprob)
        return logprob

    def logprobs_after(self, history: Array) -> Array:
        """log10 P(word | history) for every word id, where the history is an array of ids."""
        if self.mixture:
            return self.mixture.logprobs_after(history)
        return logprobs_after(self.trie, history)

    def require_normalised(self, consequence: str) -> None:
        """Refuse a model whose scores are not probabilities, and say what it therefore lacks."""
        if not self.normalised:
            raise InputError(
                f"the scores of {self.archive.header['smoothing']} back-off do not sum to one, so "
                f"this model {consequence}; train with another smoother, such as kneser-ney"
            )
