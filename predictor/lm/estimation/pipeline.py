"""From files to a model: count, smooth, learn capitals."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import inf, log10
from typing import Any

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError
from predictor.files.archive import Archive, is_archive
from predictor.files.sizes import parse_size
from predictor.files.text_io import STANDARD_INPUT, FilePath, Paths, list_files, read_blocks
from predictor.lm.arrays.disk_arrays import Budget, spans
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
from predictor.text.characters import fold

TOKENIZERS = ("default", "whitespace")
MIN_MEMORY = 200_000_000


def budget_for(memory: int | str | None) -> Budget:
    """By default training takes up to a quarter of the machine's memory, and at most 4 GB."""
    if memory is None:
        import psutil

        return Budget.of(max(min(psutil.virtual_memory().total // 4, 4 * 10**9), MIN_MEMORY))
    if parse_size(memory) < MIN_MEMORY:
        raise InputError(f"training needs more memory than {memory}; allow at least 200MB")
    return Budget.of(parse_size(memory))


def check_order(order: int) -> None:
    if not isinstance(order, int) or not 1 <= order <= MAX_ORDER:
        raise InputError(f"the order must be from 1 to {MAX_ORDER}, not {order!r}")


@contextmanager
def counted(
    paths: Paths,
    order: int,
    tokenizer: str,
    budget: Budget,
    *,
    table: CountTable | None = None,
    lines: Mapping[str, int] | None = None,
    min_count: int = 1,
    vocabulary: Iterable[str] | None = None,
    encoding: str | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Iterator[Counts]:
    """The counts of text files, folders, saved counts, a table and lines with their counts."""
    check_order(order)
    check_choice("tokenizer", tokenizer, TOKENIZERS)
    words = None if vocabulary is None else fixed_vocabulary(vocabulary, tokenizer)
    files = list_files(paths)
    if table and scheduler:
        raise InputError("a cluster counts only text; save its counts, and add the tables to those")
    if table and not files and not lines:
        order = min(order, table.order)
    counter = NgramCounter(order, tokenizer, budget)
    if scheduler:
        from predictor.lm.estimation.dask_counting import counted_on_cluster

        with counted_on_cluster(scheduler, files, counter, min_count, words, encoding) as counts:
            yield counts
        return
    texts = [file for file in files if not is_archive(file)]
    with _progress_bar(texts, progress) as advance:
        counter.add_text(block for file in texts for block in read_blocks(file, encoding, advance))
    for file in filter(is_archive, files):
        counter.add_counts(Archive.open(file))
    if lines:
        counter.add_lines(lines)
    if table:
        table.add_to(counter)
    counts = counter.finish(min_count, words)
    del counter  # its temporary files are no longer needed
    yield counts


def fixed_vocabulary(words: Iterable[str], tokenizer: str) -> set[str]:
    if isinstance(words, str):
        raise TypeError("the vocabulary is a collection of words, not one string")
    split = (part for word in words for part in word.split())
    return set(split if tokenizer == "whitespace" else map(fold, split))


def smooth(
    counts: Counts,
    smoothing: str,
    budget: Budget,
    parameters: Mapping[str, Any] | None = None,
    cutoffs: Sequence[int] = (0,) * MAX_ORDER,
    held_out: Counts | None = None,
) -> UnpackedModel:
    """Estimate a model. A parameter that is needed and not given is fitted to `held_out`, which
    has the same words, or else to tokens that are held out of the counts one at a time.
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
    tables = UnpackedModel(counts.words, counts.frequencies, *stored, header)
    if counts.tokenizer != "whitespace":
        # In a large corpus, a pair with odd capitals that is seen once is mostly a heading.
        tokens = header["provenance"]["tokens"]
        least = 1 if tokens < 10**5 else 2 if tokens < 10**7 else 5
        tables.sections.update(learn_casing(counts, levels, ngram_counts, least))
    return tables


def _header(
    counts: Counts, smoothing: str, parameters: Mapping[str, Any], cutoffs: Sequence[int]
) -> dict[str, Any]:
    sentences, ends = map(int, counts.frequencies[[BOS, EOS]])
    tokens = int(counts.frequencies.sum()) - sentences - ends
    provenance = {"tokens": tokens, "sentences": sentences, **parameters}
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
    """A unigram model of some lines. It gives their words ids."""
    check_choice("tokenizer", tokenizer, TOKENIZERS)
    blocks = ("\n".join(lines[span]) for span in spans(len(lines), 10_000))
    return _trained(blocks, 1, "kneser-ney", tokenizer, None)


def train_on_ids(ids: Array, size: int, order: int, smoothing: str = "kneser-ney") -> LanguageModel:
    """A model of sentences of ids below `size`. Its words are numerals that have those ids."""
    numerals = [f"{word:0{len(str(size))}}" for word in range(len(SPECIALS), size)]
    written = np.array([*SPECIALS, *numerals], "S").astype(f"S{max(len(str(size)), 5) + 1}")
    written[BOS], written[EOS] = b"", b"\n"  # the padding is of NUL, which separates tokens
    sentences = np.append(np.flatnonzero(ids == BOS)[::10_000], len(ids))
    blocks = (written[ids[a:b]].tobytes().rstrip(b"\0").decode() for a, b in pairwise(sentences))
    return _trained(blocks, order, smoothing, "whitespace", numerals)


def _trained(
    blocks: Iterable[str], order: int, smoothing: str, tokenizer: str, words: list[str] | None
) -> LanguageModel:
    budget = budget_for(None)
    counter = NgramCounter(order, tokenizer, budget)
    counter.add_text(blocks)
    tables = smooth(counter.finish(vocabulary=words), smoothing, budget)
    return LanguageModel(tables.pack(budget=budget))
