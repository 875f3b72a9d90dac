"""A trained model: what it can be asked, and how it is opened and saved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from math import log2
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from predictor.array_types import Array
from predictor.errors import InputError, ModelFileError
from predictor.files.archive import Archive, is_archive
from predictor.files.installed_languages import model_file
from predictor.files.permissions import PUBLIC
from predictor.files.text_io import FilePath
from predictor.lm.internals import Internals
from predictor.lm.states import State
from predictor.lm.vocabulary import BOS, EOS, UNK, Vocabulary
from predictor.lm.wordtable import read_table
from predictor.text.arguments import each_text
from predictor.text.characters import compose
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

# This process's models by their `id`. A pickle of one of them needs no loading, as after a fork.
live_models: WeakValueDictionary[int, LanguageModel] = WeakValueDictionary()


class TokenScore(NamedTuple):
    """One token's part in the score of a text.

    Attributes:
        token: The token, as the model spells it. The end of a sentence is "</s>".
        logprob: Its log10 probability after the tokens before it.
        order: The length of the longest stored n-gram that matched.
        known: Whether the token is in the vocabulary. If not, it is scored as an unknown word.
    """

    token: str
    logprob: float
    order: int
    known: bool


class LanguageModel:
    """An n-gram language model, alone or mixed with class, topic, cache and trigger models.

    Get one from `LanguageModel.load` or `predictor.train`. It never changes, so any number of
    threads may share it. Scores are log10 probabilities.

    A pickle of a loaded model holds only the path and the checksum of its file. A pickle of a model
    that has no file holds the whole model.

    Attributes:
        order: The length of the longest n-gram.
        smoothing: The name of the smoother that it was trained with.
        tokenizer: "default", "whitespace" or "characters".
        vocabulary: Its tokens, as a sequence in the order of their ids.

    >>> model = LanguageModel.load("english")
    >>> model.score("Thank you very much.") > model.score("Much very you thank.")
    True
    """

    order: int
    smoothing: str
    tokenizer: str
    vocabulary: Vocabulary
    internals: Internals

    def __init__(self, archive: Archive) -> None:
        if archive.header.get("kind") != "model":
            raise ModelFileError(f"{archive.name} is not a model; make one with `predictor train`")
        if not COMPILED:
            _warn_of_slow_kernels()
        with archive.reading():
            self.tokenizer = archive.header["tokenizer"]
            self.smoothing = archive.header["smoothing"]
            self.vocabulary = Vocabulary(read_table(archive, "words"))
            self.internals = Internals(archive, self.vocabulary.table)
            if "richer" in archive.header:
                from predictor.lm.mixture.mixture import Mixture

                self.internals.mixture = Mixture(self)
        self.order = self.internals.trie.order
        live_models[id(self)] = self

    def __reduce__(self) -> tuple[Callable[..., LanguageModel], tuple[Any, ...]]:
        from predictor.lm.pickling import reduced

        return reduced(self.internals.archive)

    def __contains__(self, token: str) -> bool:
        """Whether the model knows a token, as `score_word` reads it."""
        return self.internals.key(token) in self.vocabulary

    def __repr__(self) -> str:
        facts, path = self.info(), self.internals.archive.path
        parts = [f"order {self.order}", self.smoothing, *list(facts.get("mixture", ()))[1:]]
        parts += f"{facts['vocabulary']:,} words", f"{sum(facts['ngrams']):,} n-grams"
        return f"<LanguageModel{f' {path!r}' if path else ''}: {', '.join(parts)}>"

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

        The file is no more readable than the most private of the model's inputs. A model of text
        that was given in memory is saved for its owner alone.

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
        return LanguageModel(
            shrink(model, quantize, max_size).behind(self.internals.archive.barriers)
        )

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
            word: One token. An unknown one is scored as `score` scores it, by its spelling too.
                For the whole class of unknown words, give "<unk>".
            context: The tokens before it. Start with "<s>" to mark the start of a sentence.

        >>> model = LanguageModel.load("english")
        >>> model.logprob("you", ["thank"]) > model.logprob("you", ["the"])
        True
        """
        if not isinstance(word, str):
            raise TypeError("a word is a str, and its context is a list of them")
        last, share = self.internals.read(word)
        return self.internals.logprob(self._ids(context), last) + share

    def distribution(self, context: Sequence[str] = ()) -> NDArray[np.float64]:
        """P(word | context) for every word, in the order of `vocabulary`.

        The entries of <unk>, <number> and <code> are those of all their unknown words together.

        Args:
            context: The tokens so far. Start with "<s>" to mark the start of a sentence.

        >>> model = LanguageModel.load("english")
        >>> model.vocabulary[int(model.distribution(["<s>", "thank"]).argmax())]
        'you'
        """
        return 10 ** self.internals.logprobs_after(np.array(self._ids(context), np.uint32))

    def score(self, text: str, bos: bool = True, eos: bool = True) -> float:
        """The log10 probability of a text, with the start and end of each sentence.

        Args:
            text: Plain text, which is tokenised as the model's corpus was.
            bos: Whether the text begins a sentence. If not, its first word has no context.
            eos: Whether the text ends a sentence. If not, the last "</s>" is not scored.

        >>> model = LanguageModel.load("english")
        >>> model.score("one of the", bos=False, eos=False) > model.score("one of the")
        True
        """
        internals = self.internals
        if internals.mixture:
            return float(self._score_lines([text], bos, eos)[0][0])
        return internals.scorer.score(text if internals.verbatim else compose(text), bos, eos)

    def score_many(
        self, lines: Iterable[str], bos: bool = True, eos: bool = True
    ) -> NDArray[np.float64]:
        """The `score` of each line, as an array. Large batches are scored in parallel.

        Args:
            lines: The texts. Each is scored on its own.
            bos, eos: Whether each text begins a sentence, and whether it ends one.
        """
        scored = _in_batches(partial(self._score_lines, bos=bos, eos=eos), lines)
        return np.concatenate([np.zeros(0), *(scores for scores, _ in scored)])

    def token_scores(self, text: str, bos: bool = True, eos: bool = True) -> list[TokenScore]:
        """The score of each token of a text. Their sum is the text's `score`.

        Args:
            text: Plain text, which is tokenised as the model's corpus was.
            bos, eos: Whether the text begins a sentence, and whether it ends one.

        >>> [each.token for each in LanguageModel.load().token_scores("Thank you")]
        ['thank', 'you', '</s>']
        """
        tokens = self.internals.scan(text if self.internals.verbatim else compose(text))
        context, scores = self.internals.trie.context([BOS] if bos else []), []
        shares, place = self.internals.scorer.shares(tokens), 1
        for index, word in enumerate(self.internals.scorer.ids(tokens) or [EOS]):
            if word >= 0:
                token = (tokens.count and tokens.key(index)) or "</s>"
                logprob, is_known = context.push(word), word != UNK
                if place in shares:
                    logprob, is_known = logprob + shares[place], False
                scores.append(TokenScore(token, logprob, context.matched(), is_known))
                place += 2 if word == EOS else 1
                if word == EOS:
                    context = self.internals.trie.context([BOS])
        if self.internals.mixture:
            mixed = zip(scores, self.internals.mixture.token_logprobs(text, bos), strict=True)
            scores = [score._replace(logprob=logprob) for score, logprob in mixed]
        return scores if eos else scores[:-1]

    def start_state(self, bos: bool = True) -> State:
        """The state before the first word, from which `score_word` goes on.

        Args:
            bos: Whether that word begins a sentence. If not, it has no context.
        """
        return self.internals.start_state(bool(bos))

    def score_word(self, word: str, state: State) -> tuple[float, State]:
        """log10 P(word | state), and the state after the word. The old state stays usable.

        Args:
            word: One token. "</s>" ends a sentence, and the next word then begins one.
            state: From `start_state`, or from an earlier call.

        >>> model = LanguageModel.load("english")
        >>> total, state = 0.0, model.start_state()
        >>> for word in ["thank", "you", "</s>"]:
        ...     logprob, state = model.score_word(word, state)
        ...     total += logprob
        >>> round(total, 4) == round(model.score("thank you"), 4)
        True
        """
        if not (isinstance(word, str) and isinstance(state, State)):
            raise TypeError("score_word takes a str, and a state such as start_state() gives")
        last, share = self.internals.read(word)
        scored = self.internals.step(state, last)
        return (scored[0] + share, scored[1]) if share else scored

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
        from predictor.lm.perplexity import perplexity_of

        return perplexity_of(self.cross_entropy(lines, unknown=unknown))

    def cross_entropy(self, lines: Iterable[str], *, unknown: bool = True) -> float:
        """The cross-entropy of some text in bits per token, which is log2 of its `perplexity`.

        Args:
            lines: The texts. Each is scored on its own.
            unknown: Whether to count the tokens that are not in the vocabulary.
        """
        if not unknown:
            return log2(self.measure(lines).known_perplexity)
        self.internals.require_normalised("has no perplexity")
        total, tokens = 0.0, 0
        for scores, count in _in_batches(self._score_lines, lines):
            total, tokens = total + float(scores.sum()), tokens + count
        if not tokens:
            raise InputError("there is no text to measure; give at least one line")
        return -log2(10) * total / tokens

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

    def _ids(self, context: Sequence[str]) -> list[int]:
        return [self.internals.read(token)[0] for token in each_text(context, "context")]

    def _score_lines(
        self, lines: list[str], bos: bool = True, eos: bool = True
    ) -> tuple[Array, int]:
        """The score of each line, and the number of tokens."""
        if self.internals.mixture:
            return self.internals.mixture.score_lines(lines, bos, eos)
        lines = lines if self.internals.verbatim else list(map(compose, lines))
        return self.internals.scorer.score_lines(lines, bos, eos)

    def _terms(self, lines: list[str]) -> tuple[Array, Array, Array]:
        """The lines' ids, end to end; the log10 probability of each; and its token's share."""
        from predictor.lm.encoded_texts import Texts

        texts, shares = Texts.with_shares(self.internals.scorer, lines)
        return texts.ids, self.internals.logprobs_along(texts), shares


@cache
def bundled_archive(name: str, shared: bool, /) -> Archive:
    """A file of the bundled model, which a process reads only once."""
    return Archive.open(bundled_file(name), shared=shared).behind(PUBLIC)


def bundled_file(name: str) -> Path:
    """A file of the bundled model: inside an installed package, and beside it in a clone."""
    package = Path(__file__).parents[1]
    installed = package / "models" / name
    return installed if installed.exists() else package.parent / "models" / name


def _in_batches(work: Callable[[list[str]], T], lines: Iterable[str]) -> Iterator[T]:
    return in_threads(work, batches(each_text(lines, "lines"), _BATCH_CHARACTERS))


def _warn_of_slow_kernels() -> None:
    import warnings

    warnings.warn(
        "the kernels are not compiled, so predictor runs about 100 times slower; if Python was "
        "started in a clone, run `pip install -e .` there; otherwise install a C compiler, then "
        "install predictor-lm again",
        RuntimeWarning,
        stacklevel=1,
    )
