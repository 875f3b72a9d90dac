"""From files to a model: count, smooth, learn capitals."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager

from predictor.errors import InputError
from predictor.lm.archive import Archive, is_archive
from predictor.lm.case_learning import learn_casing
from predictor.lm.columns import Budget
from predictor.lm.counting import Counter, Counts
from predictor.lm.estimation import estimate
from predictor.lm.layout import MAX_ORDER
from predictor.lm.levels import split_orders
from predictor.lm.sizes import parse_size
from predictor.lm.smoothing import SMOOTHERS
from predictor.lm.tables import Tables
from predictor.lm.vocabulary import BOS
from predictor.text.characters import fold
from predictor.text.files import STANDARD_INPUT, FilePath, list_files, read_blocks

TOKENIZERS = ("default", "whitespace")
LEAST_MEMORY = 200_000_000


def budget_for(memory: int | str | None) -> Budget:
    """By default training takes up to a quarter of the machine's memory, and at most 4 GB."""
    if memory is None:
        import psutil

        return Budget.of(max(min(psutil.virtual_memory().total // 4, 4 * 10**9), LEAST_MEMORY))
    if parse_size(memory) < LEAST_MEMORY:
        raise InputError(f"training needs more memory than {memory}; allow at least 200MB")
    return Budget.of(parse_size(memory))


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"there is no {name} called {value!r}; choose from {', '.join(choices)}")


@contextmanager
def counted(
    paths: FilePath | Iterable[FilePath],
    order: int,
    tokenizer: str,
    budget: Budget,
    *,
    min_count: int = 1,
    vocabulary: Iterable[str] | None = None,
    encoding: str | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Iterator[Counts]:
    """The counts of text files, folders of them and saved counts, here or on a Dask cluster."""
    if not isinstance(order, int) or not 1 <= order <= MAX_ORDER:
        raise InputError(f"the order must be from 1 to {MAX_ORDER}, not {order!r}")
    check_choice("tokenizer", tokenizer, TOKENIZERS)
    words = None if vocabulary is None else _fixed_vocabulary(vocabulary, tokenizer)
    files = list_files(paths)
    counter = Counter(order, tokenizer, budget)
    if scheduler:
        from predictor.lm.cluster import counted_on_cluster

        with counted_on_cluster(scheduler, files, counter, min_count, words, encoding) as counts:
            yield counts
        return
    texts = [file for file in files if not is_archive(file)]
    with _progress_bar(texts, progress) as advance:
        counter.add_text(block for file in texts for block in read_blocks(file, encoding, advance))
    for file in filter(is_archive, files):
        counter.add_counts(Archive.open(file))
    counts = counter.finish(min_count, words)
    del counter  # its temporary files are no longer needed
    yield counts


def _fixed_vocabulary(words: Iterable[str], tokenizer: str) -> set[str]:
    if isinstance(words, str):
        raise TypeError("the vocabulary is a collection of words, not one string")
    split = (part for word in words for part in word.split())
    return set(split if tokenizer == "whitespace" else map(fold, split))


def smooth(counts: Counts, smoothing: str, budget: Budget) -> Tables:
    levels, ngram_counts = split_orders(counts, budget)
    weights = estimate(levels, ngram_counts, SMOOTHERS[smoothing], budget)
    sentences = int(counts.frequencies[BOS])
    tokens = int(counts.frequencies.sum()) - 2 * sentences
    header = {
        "tokenizer": counts.tokenizer,
        "smoothing": smoothing,
        "provenance": {"tokens": tokens, "sentences": sentences},
    }
    tables = Tables(counts.words, counts.frequencies, levels, weights, header)
    if counts.tokenizer != "whitespace":
        # In a large corpus, a pair with odd capitals that is seen once is mostly a heading.
        least = 1 if tokens < 10**5 else 2 if tokens < 10**7 else 5
        tables.sections.update(learn_casing(counts, levels, ngram_counts, least))
    return tables


@contextmanager
def _progress_bar(files: list[FilePath], shown: bool) -> Iterator[Callable[[int], object] | None]:
    if not shown:
        yield None
        return
    from tqdm import tqdm

    total = sum(os.path.getsize(file) for file in files if file != STANDARD_INPUT)
    with tqdm(desc="reading", total=total or None, unit="B", unit_scale=True, leave=False) as bar:
        yield bar.update
