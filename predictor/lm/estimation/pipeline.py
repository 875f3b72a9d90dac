"""Runs the steps from files to an unpacked model: count, smooth, and learn capitals."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf, log10
from typing import TYPE_CHECKING, Any

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.files.archive import Archive, is_archive
from predictor.files.sizes import machine_memory, parse_size
from predictor.files.text_io import STANDARD_INPUT, FilePath, Paths, list_files, read_blocks
from predictor.lm.arrays.disk_arrays import Budget, Values, spans
from predictor.lm.arrays.levels import Level
from predictor.lm.arrays.unpacked_model import UnpackedModel
from predictor.lm.estimation.count_tables import CountTable
from predictor.lm.estimation.counting import Counts, NgramCounter, split_orders
from predictor.lm.estimation.cutoffs import above_cutoffs, only_kept
from predictor.lm.estimation.estimator import estimate
from predictor.lm.estimation.parameters import check_choice
from predictor.lm.estimation.smoothing import ALPHA, SMOOTHERS
from predictor.lm.estimation.truecasing import learn_casing
from predictor.lm.estimation.tuning import TUNED, Sample
from predictor.lm.model import LanguageModel
from predictor.lm.trie_layout import MAX_ORDER, Fallback
from predictor.lm.vocabulary import BOS, EOS, SPECIALS
from predictor.text.arguments import each_text
from predictor.text.languages import ENGLISH, Language
from predictor.text.token_fields import CUTS, SPACE_TOKEN
from predictor.threads import batches

if TYPE_CHECKING:
    from predictor.lm.estimation.dask_counting import Corpus

TOKENIZERS = tuple(CUTS)
DEFAULT_ORDER = 4
MIN_MEMORY = 200_000_000
_BATCH_CHARACTERS = 1 << 19

Lines = Mapping[str, int] | Iterable[str]  # with how often each occurs, or as a stream


def budget_for(memory: int | str | None) -> Budget:
    """The budget for a bound on memory: by default a quarter of the machine's, up to 4 GB."""
    if memory is None:
        return Budget.of(max(min(machine_memory() // 4, 4 * 10**9), MIN_MEMORY))
    if parse_size(memory) < MIN_MEMORY:
        raise InputError(f"training needs more memory than {memory}; allow at least 200MB")
    return Budget.of(parse_size(memory))


def check_order(order: int) -> None:
    if not isinstance(order, int) or not 1 <= order <= MAX_ORDER:
        raise InputError(f"the order must be from 1 to {MAX_ORDER}, not {order!r}")


@dataclass(frozen=True)
class Trainer:
    """Counts text and estimates n-grams from it. The fields are the options of `predictor.train`.

    Adaptation trains several models with one set of options, so they are kept together.
    """

    order: int = DEFAULT_ORDER
    tokenizer: str = "default"
    budget: Budget = field(default_factory=Budget)
    encoding: str | None = None
    scheduler: str | None = None
    progress: bool = False
    table: CountTable | None = None
    min_count: int = 1
    vocabulary: Collection[str] | None = None
    smoothing: str = "kneser-ney"
    parameters: Mapping[str, Any] | None = None
    cutoffs: Sequence[int] = (0,) * MAX_ORDER
    language: Language = ENGLISH  # that of the model which is being adapted

    def __post_init__(self) -> None:
        check_order(self.order)
        check_choice("tokenizer", self.tokenizer, TOKENIZERS)
        if self.min_count < 1:
            raise InputError(f"the minimum count must be 1 or more, not {self.min_count}")
        if self.table and self.scheduler:
            raise InputError(
                "a cluster counts only text; save its counts, and add the tables to those"
            )

    def train(
        self, paths: Paths, lines: Lines | None = None, held_out: Paths | None = None
    ) -> UnpackedModel:
        """Count `paths` and `lines`, and smooth the counts. Parameters are fitted to `held_out`."""
        is_fitted = self.smoothing in TUNED and not self.parameters
        if self.scheduler and self.order > 1 and not is_fitted:
            with self._on_cluster(self.scheduler, paths) as corpus:
                return _smooth_on_cluster(corpus, self.smoothing, self.parameters, self.cutoffs)
        with self.counted(paths, lines) as seen:
            unseen = None
            if held_out is not None:
                plain = Trainer(
                    seen.order, self.tokenizer, self.budget, self.encoding, language=self.language
                )
                unseen = replace(plain, vocabulary=seen.words.words())._count(held_out)
            return smooth(seen, self.smoothing, self.budget, self.parameters, self.cutoffs, unseen)

    @contextmanager
    def counted(self, paths: Paths, lines: Lines | None = None) -> Iterator[Counts]:
        """The counts of text files, folders and saved counts, with the table and `lines`.

        A cluster hands its rows over as they are read, so use the counts inside the `with` block.
        """
        if self.scheduler:
            with self._on_cluster(self.scheduler, paths) as corpus:
                yield corpus.counts()
        else:
            yield self._count(paths, lines)

    def _on_cluster(self, address: str, paths: Paths) -> AbstractContextManager[Corpus]:
        from predictor.lm.estimation.dask_counting import on_cluster

        options = self.order, self.tokenizer, self.min_count, self.vocabulary, self.encoding
        return on_cluster(address, list_files(paths), *options)

    def _count(self, paths: Paths, lines: Lines | None = None) -> Counts:
        files, order = list_files(paths), self.order
        if self.table and not files and not lines:
            order = min(order, self.table.order)
        counter = NgramCounter(order, self.tokenizer, self.budget, self.language)
        texts = [file for file in files if not is_archive(file)]
        with _progress_bar(texts, self.progress) as advance:
            counter.add_text(b for file in texts for b in read_blocks(file, self.encoding, advance))
        for file in filter(is_archive, files):
            counter.add_counts(Archive.open_large(file))
        if isinstance(lines, Mapping):
            counter.add_lines(lines)
        elif lines is not None:
            counter.add_text("\n".join(batch) + "\n" for batch in batches(lines, _BATCH_CHARACTERS))
        if self.table:
            self.table.add_to(counter)
        return counter.finish(self.min_count, self.vocabulary)


def fixed_vocabulary(words: Iterable[str], tokenizer: str, language: Language) -> set[str]:
    """A user's list of words, spelled as the tokenizer would spell them."""
    words = each_text(words, "vocabulary")
    if tokenizer == "characters":
        return {SPACE_TOKEN, *"".join("".join(words).split())}
    split = (part for word in words for part in word.split())
    return set(map(language.fold, split) if tokenizer == "default" else split)


def smooth(
    counts: Counts,
    smoothing: str,
    budget: Budget,
    parameters: Mapping[str, Any] | None = None,
    cutoffs: Sequence[int] = (0,) * MAX_ORDER,
    held_out: Counts | None = None,
    text_size: int = 0,
) -> UnpackedModel:
    """Estimate a model from counts, with its capitals.

    A parameter that is needed and not given is fitted to `held_out`, which must have the same
    vocabulary. Without it, tokens are left out of the counts one at a time. `text_size` is
    the number of tokens of running text, if the counts of a word list dwarf it.
    """
    smoother, parameters, sample = SMOOTHERS[smoothing], dict(parameters or {}), None
    if smoothing in TUNED and not parameters:
        sample = Sample.of(held_out) if held_out else Sample(counts)
        counts = counts if held_out else replace(counts, rows=sample.passing(counts.rows))
    levels, ngram_counts = split_orders(counts, budget)
    if sample:
        name, best = TUNED[smoothing]
        trials = sample.trials(levels, ngram_counts, budget, is_counted=not held_out)
        parameters[name] = best(trials, len(counts.words) - 1)
    kept = None
    if any(cutoffs) or (counts.has_gaps and not smoother.is_flat):
        kept = above_cutoffs(levels, ngram_counts, cutoffs, not counts.has_gaps, budget)
    smoother = smoother._replace(formula=partial(smoother.formula, **parameters))
    weights = estimate(levels, ngram_counts, smoother, budget, kept, counts.has_gaps)
    header = _header(counts, smoothing, parameters, cutoffs)
    stored = only_kept(levels, weights, kept, budget) if kept else (levels, weights)
    model = UnpackedModel(counts.words, counts.frequencies, *stored, header)
    model.sections.update(_casing(counts, levels, ngram_counts, text_size))
    return model


def _smooth_on_cluster(
    corpus: Corpus, smoothing: str, parameters: Mapping[str, Any] | None, cutoffs: Sequence[int]
) -> UnpackedModel:
    """What `smooth` gives, with the work done by a cluster. No parameter is fitted."""
    from predictor.lm.estimation.dask_training import smoothed_on_cluster

    counts, smoother, parameters = corpus.outline, SMOOTHERS[smoothing], parameters or {}
    smoother = smoother._replace(formula=partial(smoother.formula, **parameters))
    levels, weights, casing = smoothed_on_cluster(
        corpus, smoother, cutoffs, _casing, _min_pair_count(counts)
    )
    header = _header(counts, smoothing, parameters, cutoffs)
    return UnpackedModel(counts.words, counts.frequencies, levels, weights, header, {**casing})


def _casing(
    counts: Counts, levels: Sequence[Level], ngram_counts: Sequence[Values], text_size: int = 0
) -> dict[str, Array]:
    """The sections that say how words are capitalised, if the tokenizer folds case."""
    if counts.tokenizer != "default":
        return {}
    return learn_casing(counts, levels, ngram_counts, _min_pair_count(counts, text_size))


def _min_pair_count(counts: Counts, text_size: int = 0) -> int:
    """In a large corpus, a pair with odd capitals that is seen once is mostly a heading."""
    tokens = text_size or counts.frequencies.sum() - counts.frequencies[[BOS, EOS]].sum()
    return 1 if tokens < 10**5 else 2 if tokens < 10**7 else 5


def _header(
    counts: Counts, smoothing: str, parameters: Mapping[str, Any], cutoffs: Sequence[int]
) -> dict[str, Any]:
    sentences, ends = map(int, counts.frequencies[[BOS, EOS]])
    tokens = int(counts.frequencies.sum()) - sentences - ends
    provenance = {"tokens": tokens, "sentences": sentences, **parameters}
    if counts.language != ENGLISH:
        provenance["language"] = counts.language.code
    if any(cutoffs):
        provenance["cutoffs"] = list(cutoffs[1 : counts.order])
    header = {"tokenizer": counts.tokenizer, "smoothing": smoothing, "provenance": provenance}
    unseen = log10(0.5 / (tokens + 1))  # half a use
    if smoothing == "stupid":
        fallback = Fallback(absent=log10(parameters.get("alpha", ALPHA)), unseen=unseen)
        return {**header, "ngrams.fallback": fallback._asdict(), "normalised": False}
    if SMOOTHERS[smoothing].is_flat:
        flat = -inf if smoothing == "mle" else -log10(len(counts.words) - 1)
        return {**header, "ngrams.fallback": Fallback(flat=flat, unseen=unseen)._asdict()}
    return header


@contextmanager
def _progress_bar(files: list[FilePath], shown: bool) -> Iterator[Callable[[int], object] | None]:
    if not shown:
        yield None
        return
    from tqdm import tqdm

    total = sum(os.path.getsize(file) for file in files if file != STANDARD_INPUT)
    with tqdm(desc="reading", total=total or None, unit="B", unit_scale=True, leave=False) as bar:
        yield bar.update


def word_counter(lines: list[str], tokenizer: str) -> LanguageModel:
    """A unigram model of some lines, for callers that need their words numbered."""
    check_choice("tokenizer", tokenizer, TOKENIZERS)
    counter = NgramCounter(1, tokenizer, Budget())
    counter.add_text("\n".join(lines[span]) for span in spans(len(lines), 10_000))
    return LanguageModel(smooth(counter.finish(), "kneser-ney", Budget()).pack())


def train_on_ids(ids: Array, size: int, order: int, smoothing: str = "kneser-ney") -> UnpackedModel:
    """A model of text that is already numbered, such as word ids, word classes or letter codes.

    `ids` holds sentences end to end, each from <s> to </s>, and every id is below `size`. The
    model keeps those ids. It needs a name for each, so it uses numerals, which sort as ids do.
    """
    names = [*SPECIALS, *(f"{each:0{len(str(size))}}" for each in range(len(SPECIALS), size))]
    counter = NgramCounter(order, "whitespace", Budget())
    counter.add_ids(names, ids)
    return smooth(counter.finish(vocabulary=names), smoothing, Budget())
