"""A trained model: what it can be asked, and how it is opened and saved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from predictor.array_types import Array
from predictor.errors import InputError, ModelFileError
from predictor.files.archive import Archive, is_archive
from predictor.files.installed_languages import model_file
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
_BATCH_CHARACTERS = 1 << 18


class TokenScore(NamedTuple):
    """One token's part in the score of a text.

    Attributes:
        token: The token, as the model spells it. The end of a sentence is "</s>".
        logprob: Its log10 probability after the tokens before it.
        order: The length of the longest stored n-gram that matched.
        known: Whether the token is in the vocabulary.
    """

    token: str
    logprob: float
    order: int
    known: bool


class LanguageModel:
    """An n-gram language model, alone or mixed with class, topic, cache and trigger models.

    Get one from `LanguageModel.load` or `predictor.train`. It never changes, so any number of
    threads may share it. Scores are log10 probabilities.

    Attributes:
        order: The length of the longest n-gram.
        smoothing: The name of the smoother that it was trained with.
        tokenizer: "default" or "whitespace".
        vocabulary: Its tokens, as a sequence in the order of their ids.

    >>> model = LanguageModel.load("english")
    >>> model.score("Thank you very much.") > model.score("Much very you thank.")
    True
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
                from predictor.lm.mixture.mixture import Mixture

                self.internals.mixture = Mixture(self)
        self.order: int = self.internals.trie.order

    @classmethod
    def load(cls, path: FilePath | None = None, *, shared: bool = False) -> LanguageModel:
        """Open a model file or an ARPA file.

        The model is read into memory, so the file may then be changed or deleted.

        Args:
            path: The file. With None or "english", the bundled English model is opened. A code
                such as "de" opens the installed model of that language, if no file has that name.
            shared: Map the file instead, so that processes share its pages and it need not fit
                in memory. Overwriting it in place, as `cp` does, then crashes them; `mv` is safe.

        >>> LanguageModel.load("english").order
        4
        """
        if (path := model_file(path)) is None:
            return cls(bundled_archive("english.model", shared))
        if is_archive(path):
            return cls(Archive.open(path, shared=shared))
        from predictor.lm.transforms.arpa import read_arpa

        return cls(read_arpa(path))

    def save(self, path: FilePath) -> None:
        """Write the model to a file. If writing fails, an older file of that name stays whole.

        Args:
            path: The file. It is ARPA if its name ends in .arpa, .arpa.gz, .arpa.bz2 or .arpa.xz.
        """
        from predictor.files.model_files import has_arpa_name

        if has_arpa_name(path):
            from predictor.lm.transforms.arpa import write_arpa

            write_arpa(self, path)
        else:
            self.internals.archive.save(path)

    def shrink(self, *, quantize: bool = False, max_size: int | str | None = None) -> LanguageModel:
        """Make a smaller copy of the model.

        Args:
            quantize: Whether to store each weight in 8 bits.
            max_size: Prune n-grams until the file fits this size, in bytes or as in "40MB".
        """
        from predictor.lm.mixture.storage import with_smaller_classes
        from predictor.lm.transforms.pruning import shrink

        model = with_smaller_classes(self, quantize, max_size)
        return LanguageModel(shrink(model, quantize, max_size))

    @cached_property
    def frequencies(self) -> Array:
        """How often each word occurred, by id. A model from ARPA has only relative values."""
        archive = self.internals.archive
        counts = archive.checked("words.frequencies", np.float32, len(self.vocabulary))
        archive.require(counts.min() >= 0 and counts.max() < 1e30, "words.frequencies")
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
        """Facts about the model: its order, smoother, sizes, and what it was trained with."""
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
        """log10 P(word | context).

        Args:
            word: One token. An unknown one is scored as <unk>.
            context: The tokens before it. Start with "<s>" to mark the start of a sentence.

        >>> model = LanguageModel.load("english")
        >>> model.logprob("you", ["thank"]) > model.logprob("you", ["the"])
        True
        """
        history, (last,) = self._ids(context), self._ids([word])
        logprob = self.internals.trie.context(history[-self.order :]).logprob(last)
        if self.internals.mixture:
            return self.internals.mixture.logprob(np.array(history, np.uint32), last, logprob)
        return logprob

    def distribution(self, context: Sequence[str] = ()) -> NDArray[np.float64]:
        """P(word | context) for every word, in the order of `vocabulary`.

        Args:
            context: The tokens so far. Start with "<s>" to mark the start of a sentence.

        >>> model = LanguageModel.load("english")
        >>> model.vocabulary[int(model.distribution(["<s>", "thank"]).argmax())]
        'you'
        """
        return 10 ** self.internals.logprobs_after(np.array(self._ids(context), np.uint32))

    def score(self, text: str) -> float:
        """The log10 probability of a text, with the start and end of each sentence.

        Args:
            text: Plain text, which is tokenised as the model's corpus was.
        """
        if self.internals.mixture:
            return float(self._score_lines([text])[0][0])
        return self.internals.scorer.score(text if self.internals.verbatim else compose(text))

    def score_many(self, lines: Iterable[str]) -> NDArray[np.float64]:
        """The `score` of each line, as an array. Large batches are scored in parallel.

        Args:
            lines: The texts. Each is scored on its own.
        """
        scored = _in_batches(self._score_lines, lines)
        return np.concatenate([np.zeros(0), *(scores for scores, _ in scored)])

    def token_scores(self, text: str) -> list[TokenScore]:
        """The score of each token of a text. Their sum is the text's `score`.

        Args:
            text: Plain text, which is tokenised as the model's corpus was.

        >>> [each.token for each in LanguageModel.load().token_scores("Thank you")]
        ['thank', 'you', '</s>']
        """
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
        """The perplexity of some text: 10 ** -(mean log10 probability of a token).

        Lower is better. The end of each sentence counts as a token.

        Args:
            lines: The texts. Each is scored on its own.
            unknown: Whether to count the tokens that are not in the vocabulary.

        >>> model = LanguageModel.load("english")
        >>> model.perplexity(["How are you?"]) < model.perplexity(["You how are?"])
        True
        """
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
        """The cross-entropy of some text in bits per token, which is log2 of its `perplexity`.

        Args:
            lines: The texts. Each is scored on its own.
            unknown: Whether to count the tokens that are not in the vocabulary.
        """
        return float(np.log2(self.perplexity(lines, unknown=unknown)))

    def measure(self, lines: Iterable[str]) -> Fit:
        """The cross-entropy, both perplexities and the number of unknown tokens, in one pass.

        Args:
            lines: The texts. Each is scored on its own.
        """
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
        """Continue a prompt with random words, up to the end of a sentence.

        Args:
            prompt: The text to continue. Each result starts with it.
            count: How many continuations to return.
            seed: The same seed gives the same results. By default they differ each time.
            temperature: Below 1 favours likely words, and 0 always takes the likeliest.
            max_tokens: The most tokens to add.

        >>> LanguageModel.load().generate("Thank you very", temperature=0, max_tokens=1)
        ['Thank you very much']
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
        keys = tokens if self.internals.verbatim else map(fold, tokens)
        return list(map(self.vocabulary.id, keys))

    def _score_lines(self, lines: list[str]) -> tuple[Array, int]:
        """The score of each line, and the number of tokens."""
        if self.internals.mixture:
            return self.internals.mixture.score_lines(lines)
        lines = lines if self.internals.verbatim else list(map(compose, lines))
        return self.internals.scorer.score_lines(lines)

    def _terms(self, lines: list[str]) -> tuple[Array, Array]:
        """The ids of the lines, end to end, and the log10 probability of each."""
        from predictor.lm.encoded_texts import Texts

        texts = Texts.encode(self.internals.scorer, lines)
        if self.internals.mixture:
            return texts.ids, self.internals.mixture.logprobs_along(texts)
        return texts.ids, logprobs_along(self.internals.trie, texts.ids)


@cache
def bundled_archive(name: str, shared: bool, /) -> Archive:
    """A file of the bundled model, which a process reads only once."""
    return Archive.open(bundled_file(name), shared=shared)


def bundled_file(name: str) -> Path:
    """A file of the bundled model: inside an installed package, and beside it in a clone."""
    package = Path(__file__).parents[1]
    installed = package / "models" / name
    return installed if installed.exists() else package.parent / "models" / name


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
