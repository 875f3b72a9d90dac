"""The inside of a LanguageModel, which the other layers of this package work with."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from predictor.errors import InputError
from predictor.lm.casing import Casing
from predictor.lm.scorer import Scorer, logprobs_after, logprobs_along
from predictor.lm.states import State, Stepper
from predictor.lm.trie import Trie
from predictor.lm.vocabulary import BOS, EOS, UNK
from predictor.text.languages import ENGLISH, LANGUAGES
from predictor.text.scanner import Tokens, rules_of, scan
from predictor.text.token_fields import BY_CHARACTER, CUTS, PROSE, SPACE_TOKEN

if TYPE_CHECKING:
    from predictor.array_types import Array
    from predictor.files.archive import Archive
    from predictor.lm.encoded_texts import Texts
    from predictor.lm.model import Mixture
    from predictor.lm.wordtable import WordTable


class Internals:
    """A model's file and the kernels that read it. This is not public, and any release may
    change it. Unlike the model's own methods, these take and give word ids. So a probability is
    that of the whole of <unk>, <number> or <code>, and not one unknown word's share of it.
    """

    def __init__(self, archive: Archive, words: WordTable) -> None:
        self.archive = archive
        self.provenance = dict(archive.header["provenance"])
        self.normalised: bool = archive.header.get("normalised", True)
        self.cut = CUTS[archive.header["tokenizer"]]
        self.verbatim = self.cut != PROSE
        self.language = LANGUAGES[self.provenance.get("language", ENGLISH.code)]
        self.trie = Trie(archive, "ngrams", len(words))
        # An <unk> that was never counted has only the probability of one unseen word. ARPA does not
        # say what was counted, so such a model scores as it does in other programs.
        is_ours = archive.header["smoothing"] != "arpa"
        is_counted = archive.checked("words.frequencies", np.float32, len(words))[UNK] > 0
        shared = [is_ours and bool(is_counted), is_ours, is_ours]
        self.scorer = Scorer(self.trie, words, self.cut, rules_of(self.language), shared)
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

    def read(self, token: str) -> tuple[int, float]:
        """The id under which scoring reads a token, and the log10 of the token's share of it."""
        key = self.key(token)
        if (found := self._words.get(key)) >= 0:
            return found, 0.0
        if not self.verbatim and token.strip() == token:
            tokens = self.scan(token)
            if tokens.count == 2:  # it is one token, so it may be a number or code
                return max(self.scorer.ids(tokens)[0], UNK), self.scorer.shares(tokens).get(1, 0.0)
        spelling = memoryview(key.encode("utf-8", "surrogatepass"))
        return UNK, self.scorer.share(UNK, spelling, 0, len(spelling))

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

    def logprobs_along(self, texts: Texts) -> Array:
        """log10 P(word | the words before it) for each id of some texts. Each <s> scores 0."""
        if self.mixture:
            return self.mixture.logprobs_along(texts)
        return logprobs_along(self.trie, texts.ids)

    def require_normalised(self, consequence: str) -> None:
        """Refuse a model whose scores are not probabilities, and say what it therefore lacks."""
        if not self.normalised:
            raise InputError(
                f"the scores of {self.archive.header['smoothing']} back-off do not sum to one, so "
                f"this model {consequence}; train with another smoother, such as kneser-ney"
            )
