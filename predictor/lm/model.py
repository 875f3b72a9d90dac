"""A trained model: what it can be asked, and how it is opened and saved."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from predictor.array_types import Array
from predictor.errors import InputError, ModelFileError
from predictor.files.archive import Archive, is_archive
from predictor.files.text_io import FilePath
from predictor.lm.internals import Internals
from predictor.lm.scorer import logprobs_along
from predictor.lm.vocabulary import BOS, EOS, UNK, Vocabulary
from predictor.lm.wordtable import read_table
from predictor.text.characters import compose, fold
from predictor.text.scanner import COMPILED
from predictor.threads import batches, in_threads

if TYPE_CHECKING:
    from predictor.lm.mixture.classes import Classes
    from predictor.lm.mixture.component import Component
    from predictor.lm.mixture.mixture import Mixture as Mixture
    from predictor.lm.mixture.topics import Topics
    from predictor.lm.mixture.triggers import Triggers
    from predictor.lm.perplexity import Fit

T = TypeVar("T")
BUNDLED = "english"
_BATCH_CHARACTERS = 1 << 18


class TokenScore(NamedTuple):
    """A token's log10 probability, and the order of the n-gram that gave it."""

    token: str
    logprob: float
    order: int
    known: bool


class LanguageModel:
    """An n-gram model, alone or mixed with richer ones.

    It never changes, so any number of threads may share it.
    """

    def __init__(self, archive: Archive) -> None:
        if archive.header.get("kind") != "model":
            raise ModelFileError(f"{archive.name} is not a model; make one with `predictor train`")
        if not COMPILED:
            _warn_of_slow_kernels()
        with archive.reading():
            self.tokenizer: str = archive.header["tokenizer"]
            self.smoothing: str = archive.header["smoothing"]
            self.vocabulary = Vocabulary(read_table(archive, "words"))
            self.internals = Internals(archive, self.vocabulary.table)
            if "richer" in archive.header:
                self.internals.mixture = _read_mixture(self)
        self.order: int = self.internals.trie.order

    @classmethod
    def load(cls, path: FilePath | None = None) -> LanguageModel:
        """Open a model file or an ARPA file. With no path, or "english", the bundled model."""
        if path is None or (path == BUNDLED and not os.path.isfile(path)):
            path = bundled_file("english.model")
        if is_archive(os.fspath(path)):
            return cls(Archive.open(path))
        from predictor.lm.transforms.arpa import read_arpa

        return cls(read_arpa(path))

    def save(self, path: FilePath) -> None:
        """Write the model whole or not at all; as ARPA if the name ends in .arpa or .arpa.gz."""
        if os.fspath(path).lower().endswith((".arpa", ".arpa.gz", ".arpa.bz2", ".arpa.xz")):
            from predictor.lm.transforms.arpa import write_arpa

            write_arpa(self, path)
        else:
            self.internals.archive.save(path)

    def shrink(self, *, quantize: bool = False, max_size: int | str | None = None) -> LanguageModel:
        """A smaller model: with 8-bit weights, and pruned until its file fits `max_size`."""
        from predictor.lm.mixture.storage import with_smaller_classes
        from predictor.lm.transforms.pruning import shrink

        return LanguageModel(
            shrink(with_smaller_classes(self, quantize, max_size), quantize, max_size)
        )

    @cached_property
    def frequencies(self) -> Array:
        """How often each word occurred, by id. A model from ARPA has only relative values."""
        counts = self.internals.archive.checked(
            "words.frequencies", np.float32, len(self.vocabulary)
        )
        self.internals.archive.require(
            counts.min() >= 0 and counts.max() < 1e30, "words.frequencies"
        )
        return counts

    @property
    def classes(self) -> Classes:
        """The word classes that `enrich` added."""
        return cast("Classes", self._component("classes"))

    @property
    def topics(self) -> Topics:
        """The topics that `enrich` added."""
        return cast("Topics", self._component("topics"))

    @property
    def triggers(self) -> Triggers:
        """The trigger pairs that `enrich` added."""
        return cast("Triggers", self._component("triggers"))

    def info(self) -> dict[str, Any]:
        header = self.internals.archive.header
        return {
            "order": self.order,
            "smoothing": self.smoothing,
            "tokenizer": self.tokenizer,
            "vocabulary": len(self.vocabulary),
            "ngrams": [level["size"] for level in header["ngrams"]],
            "quantized": header["ngrams"][0]["logprob_bits"] == 8,
            "bytes": self.internals.archive.size,
            **self.internals.provenance,
            **({"mixture": dict(self.internals.mixture.weights)} if self.internals.mixture else {}),
        }

    def logprob(self, word: str, context: Sequence[str] = ()) -> float:
        """log10 P(word | context), for tokens. Start the context with "<s>" to open a sentence."""
        history, (last,) = self._ids(context), self._ids([word])
        logprob = self.internals.trie.context(history[-self.order :]).logprob(last)
        if self.internals.mixture:
            return self.internals.mixture.logprob(np.array(history, np.uint32), last, logprob)
        return logprob

    def distribution(self, context: Sequence[str] = ()) -> NDArray[np.float64]:
        """P(word | context) for each word of the vocabulary, in its order."""
        return 10 ** self.internals.logprobs_after(np.array(self._ids(context), np.uint32))

    def score(self, text: str) -> float:
        """The log10 probability of a text, with the start and end of each sentence."""
        if self.internals.mixture:
            return float(self._score_lines([text])[0][0])
        return self.internals.scorer.score(text if self.internals.verbatim else compose(text))

    def score_many(self, lines: Iterable[str]) -> NDArray[np.float64]:
        """`score` of each line. Large batches use every core."""
        scored = _in_batches(self._score_lines, lines)
        return np.concatenate([np.zeros(0), *(scores for scores, _ in scored)])

    def token_scores(self, text: str) -> list[TokenScore]:
        """The terms of `score`."""
        tokens = self.internals.scan(text if self.internals.verbatim else compose(text))
        context, scores = self.internals.trie.context([BOS]), []
        for index, word in enumerate(self.internals.scorer.ids(tokens) or [EOS]):
            if word >= 0:
                token = (tokens.count and tokens.key(index)) or "</s>"
                scores.append(TokenScore(token, context.push(word), context.matched(), word != UNK))
                if word == EOS:
                    context = self.internals.trie.context([BOS])
        if self.internals.mixture:
            ids, logprobs = self._terms([text])
            mixed = zip(scores, logprobs[ids != BOS].tolist(), strict=True)
            return [score._replace(logprob=logprob) for score, logprob in mixed]
        return scores

    def perplexity(self, lines: Iterable[str], *, unknown: bool = True) -> float:
        """10 ** (-log10 probability per token), with sentence ends, and `unknown` words or not."""
        if not unknown:
            return self.measure(lines).known_perplexity
        self.internals.require_normalised("has no perplexity")
        total, tokens = np.float64(0), 0
        for scores, count in _in_batches(self._score_lines, lines):
            total, tokens = total + scores.sum(), tokens + count
        if not tokens:
            raise InputError("there is no text to measure; give at least one line")
        return float(10 ** (-total / tokens))

    def cross_entropy(self, lines: Iterable[str], *, unknown: bool = True) -> float:
        """Bits per token: log2 of the perplexity."""
        return float(np.log2(self.perplexity(lines, unknown=unknown)))

    def measure(self, lines: Iterable[str]) -> Fit:
        """The cross-entropy, both perplexities, and how many tokens were unknown, in one pass."""
        from predictor.lm.perplexity import fit_of

        self.internals.require_normalised("has no perplexity")
        return fit_of(_in_batches(self._terms, lines))

    def generate(
        self,
        prompt: str = "",
        count: int = 1,
        *,
        seed: int | None = None,
        temperature: float = 1.0,
        max_tokens: int = 60,
    ) -> list[str]:
        """The prompt, `count` times, each time with random words up to the end of a sentence.

        A temperature below 1 favours likely words, and 0 always takes the likeliest.
        """
        from predictor.lm.sampling import generate

        return generate(self, prompt, count, seed, temperature, max_tokens)

    def _component(self, name: str) -> Component:
        if not self.internals.mixture or name not in self.internals.mixture.components:
            raise InputError(f"this model has no {name}; add them with `predictor enrich --{name}`")
        return self.internals.mixture.components[name]

    def _ids(self, tokens: Sequence[str]) -> list[int]:
        if isinstance(tokens, str) or not all(isinstance(token, str) for token in tokens):
            raise TypeError("a word is a str, and its context is a list of them")
        return list(
            map(self.vocabulary.id, tokens if self.internals.verbatim else map(fold, tokens))
        )

    def _score_lines(self, lines: list[str]) -> tuple[Array, int]:
        """The score of each line, and the number of tokens."""
        if self.internals.mixture:
            return self.internals.mixture.score_lines(lines)
        return self.internals.scorer.score_lines(
            lines if self.internals.verbatim else list(map(compose, lines))
        )

    def _terms(self, lines: list[str]) -> tuple[Array, Array]:
        """The ids of the lines, end to end, and the log10 probability of each."""
        from predictor.lm.encoded_texts import Texts

        texts = Texts.encode(self.internals.scorer, lines)
        if self.internals.mixture:
            return texts.ids, self.internals.mixture.logprobs_along(texts)
        return texts.ids, logprobs_along(self.internals.trie, texts.ids)


def bundled_file(name: str) -> Path:
    """A file of the bundled model: inside an installed package, and beside it in a clone."""
    package = Path(__file__).parents[1]
    installed = package / "models" / name
    return installed if installed.exists() else package.parent / "models" / name


def _read_mixture(model: LanguageModel) -> Mixture:
    from predictor.lm.mixture.mixture import Mixture

    return Mixture(model)


def _in_batches(work: Callable[[list[str]], T], lines: Iterable[str]) -> Iterator[T]:
    if isinstance(lines, str):
        raise TypeError("give a list of lines, not one string")
    return in_threads(work, batches(lines, _BATCH_CHARACTERS))


def _warn_of_slow_kernels() -> None:
    import warnings

    warnings.warn(
        "the kernels are not compiled, so predictor runs about 100 times slower; if Python was "
        "started in a clone, run `pip install -e .` there; otherwise install a C compiler, then "
        "install predictor-lm again",
        RuntimeWarning,
        stacklevel=1,
    )
