"""A trained model: what it can be asked, and how it is opened and saved."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from predictor.errors import InputError, ModelFileError
from predictor.lm.archive import Archive, Array, is_archive
from predictor.lm.casing import Casing
from predictor.lm.scorer import Scorer
from predictor.lm.trie import Trie
from predictor.lm.vocabulary import BOS, UNK, Vocabulary
from predictor.lm.wordtable import read_table
from predictor.text.characters import compose, fold
from predictor.text.files import FilePath
from predictor.text.scanner import COMPILED, Tokens, scan

BUNDLED = "english"
_BATCH_CHARACTERS = 1 << 18


class TokenScore(NamedTuple):
    """A token's log10 probability, and the order of the n-gram that gave it."""

    token: str
    logprob: float
    order: int
    known: bool


class LanguageModel:
    """An n-gram model. It never changes, so any number of threads may share it."""

    def __init__(self, archive: Archive) -> None:
        if archive.header.get("kind") != "model":
            raise ModelFileError(f"{archive.name} is not a model; make one with `predictor train`")
        if not COMPILED:
            _warn_of_slow_kernels()
        self.archive = archive
        try:
            self.tokenizer: str = archive.header["tokenizer"]
            self.smoothing: str = archive.header["smoothing"]
            self.vocabulary = Vocabulary(read_table(archive, "words"))
            self.trie = Trie(archive, "ngrams")
        except (KeyError, TypeError, ValueError, OverflowError):
            raise archive.damaged("its header does not describe its arrays") from None
        self.order: int = self.trie.order
        self.verbatim = self.tokenizer == "whitespace"
        self.scorer = Scorer(self.trie, self.vocabulary.table, self.verbatim)

    @classmethod
    def load(cls, path: FilePath | None = None) -> LanguageModel:
        """Open a model file or an ARPA file. With no path, or "english", the bundled model."""
        if path is None or (path == BUNDLED and not os.path.isfile(path)):
            path = bundled_file("english.model")
        if is_archive(path):
            return cls(Archive.open(path))
        from predictor.lm.arpa import read_arpa

        return cls(read_arpa(path))

    def save(self, path: FilePath) -> None:
        """Write the model whole or not at all; as ARPA if the name ends in .arpa or .arpa.gz."""
        if ".arpa" in [suffix.lower() for suffix in Path(path).suffixes[-2:]]:
            from predictor.lm.arpa import write_arpa

            write_arpa(self, path)
        else:
            self.archive.save(path)

    def shrink(self, *, quantize: bool = False, max_size: int | str | None = None) -> LanguageModel:
        """A smaller model: with 8-bit weights, and pruned until its file fits `max_size`."""
        from predictor.lm.pruning import shrink

        return LanguageModel(shrink(self, quantize, max_size))

    @cached_property
    def frequencies(self) -> Array:
        """How often each word occurred, by id. A model from ARPA has only relative values."""
        return self.archive["words.frequencies"]

    @cached_property
    def casing(self) -> Casing | None:
        return Casing(self.archive) if "casing.usual" in self.archive else None

    def info(self) -> dict[str, Any]:
        header = self.archive.header
        return {
            "order": self.order,
            "smoothing": self.smoothing,
            "tokenizer": self.tokenizer,
            "vocabulary": len(self.vocabulary),
            "ngrams": [level["size"] for level in header["ngrams"]],
            "quantized": header["ngrams"][0]["logprob_bits"] == 8,
            "bytes": self.archive.size,
            **header["provenance"],
        }

    def scan(self, text: str) -> Tokens:
        """The tokens of a text, cut as the model's corpus was."""
        return scan(text, self.verbatim)

    def logprob(self, word: str, context: Sequence[str] = ()) -> float:
        """log10 P(word | context), for tokens. Start the context with "<s>" to open a sentence."""
        if isinstance(context, str):
            raise TypeError("the context is a list of tokens, not one string")
        tokens = [*context, word] if self.verbatim else map(fold, [*context, word])
        *history, last = map(self.vocabulary.id, tokens)
        return self.trie.context(history[-self.order :]).logprob(last)

    def score(self, text: str) -> float:
        """The log10 probability of a text, with the start and end of each sentence."""
        return self.scorer.score(text if self.verbatim else compose(text))

    def score_many(self, lines: Iterable[str]) -> NDArray[np.float64]:
        """`score` of each line. Large batches use every core."""
        return np.concatenate([np.zeros(0), *(scores for scores, _ in self._score_batches(lines))])

    def token_scores(self, text: str) -> list[TokenScore]:
        """The terms of `score`."""
        tokens = self.scan(text)
        context, scores = self.trie.context([BOS]), []
        for index, word in enumerate(self.scorer.ids(tokens) or [self.vocabulary.id("</s>")]):
            if word >= 0:
                token = (tokens.count and tokens.key(index)) or "</s>"
                scores.append(TokenScore(token, context.push(word), context.matched(), word != UNK))
                if token == "</s>":
                    context = self.trie.context([BOS])
        return scores

    def perplexity(self, lines: Iterable[str]) -> float:
        """10 ** (-log10 probability per token), counting sentence ends and unknown words."""
        total, tokens = 0.0, 0
        for scores, count in self._score_batches(lines):
            total, tokens = total + scores.sum(), tokens + count
        if not tokens:
            raise InputError("there is no text to measure; give at least one line")
        return float(10 ** (-total / tokens))

    def _score_batches(self, lines: Iterable[str]) -> Iterator[tuple[Array, int]]:
        from predictor.lm.columns import cores, in_threads

        if isinstance(lines, str):
            raise TypeError("give a list of lines, not one string")
        batches = _batches(lines if self.verbatim else map(compose, lines))
        return in_threads(self.scorer.score_lines, batches, cores())


def bundled_file(name: str) -> Path:
    from importlib import import_module

    return Path(import_module("predictor.models").__path__[0], name)


def _batches(lines: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _warn_of_slow_kernels() -> None:
    import warnings

    warnings.warn(
        "predictor's kernels are not compiled, so it runs about 100 times slower; "
        "install a C compiler, then install predictor-lm again",
        RuntimeWarning,
        stacklevel=1,
    )
