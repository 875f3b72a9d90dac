"""The accuracy figures of a corrector or a completer, defined once for us and for our peers."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

from rapidfuzz.distance import Levenshtein

from predictor.errors import InputError
from predictor.facade import Predictor
from predictor.files.records import is_table, read_pairs
from predictor.files.text_io import FilePath, read_lines
from predictor.lm.model import LanguageModel
from predictor.results import Suggestion
from predictor.text.characters import MARK, compose, role

Figures = dict[str, Any]
Pairs = Sequence[tuple[str, str]]
T = TypeVar("T")
_WORD = re.compile(r"\w+(?:['’]\w+)*")


def evaluate(
    model: LanguageModel | Predictor,
    path: FilePath,
    *,
    task: str | None = None,
    limit: int | None = None,
    encoding: str | None = None,
    rescore: bool | None = None,
) -> Figures:
    """Measure how well a model corrects, suggests or completes, and return the figures by name.

    Args:
        model: The model to measure, or a predictor with its profile and vouched words. The task
            "learn" starts from an empty profile, and leaves the predictor's as it is.
        path: A table of (typed, meant) pairs for "correct" and "suggest", or else plain text.
        task: "correct" for sentences, "suggest" for lone words, "complete", or "learn", which is
            "complete" with each line learned once it is typed. By default the file decides.
        limit: Use only this many lines or pairs, evenly spaced.
        encoding: The files' encoding. By default it is detected.
        rescore: False measures the n-grams alone, without the transformer's second look. By
            default a model has that look, and a predictor is measured as it was made.

    >>> from pathlib import Path
    >>> _ = Path("typos.tsv").write_text("beleive\\tbelieve\\nrecieve\\treceive\\n")
    >>> evaluate(LanguageModel.load(), "typos.tsv")["top1"]
    100.0
    """
    if not isinstance(model, LanguageModel | Predictor):
        raise TypeError("evaluate takes a model or a Predictor; open a file with Predictor.load")
    predictor = model if isinstance(model, Predictor) else Predictor(model)
    if task == "learn":
        predictor = Predictor(predictor.models, rescore=predictor.rescore)
    if task in ("complete", "learn") or not (task or is_table(path)):
        # Keystrokes are counted, so the way in which accents and spaces are stored must not matter.
        typed = (" ".join(compose(line).split()) for line in read_lines(path, encoding))
        lines = spread(list(filter(None, typed)), limit)
        learn = predictor.learn if task == "learn" else None
        complete = partial(predictor.complete, rescore=rescore)
        figures = score_completion(partial(_texts, complete), lines, learn)
        if len(predictor.models) == 1 and predictor.model.internals.normalised:
            figures["perplexity"] = predictor.model.perplexity(lines)
        return figures
    pairs = spread(read_pairs(path, encoding), limit)
    if task == "suggest" or (not task and all(len(typed.split()) == 1 for typed, _ in pairs)):
        return score_suggestions(partial(_texts, predictor.suggest), pairs)
    if task not in (None, "correct"):
        raise InputError(
            f"there is no task called {task!r}; choose correct, suggest, complete or learn"
        )
    return score_correction(lambda text: predictor.correct(text, rescore=rescore).text, pairs)


def _texts(ask: Callable[[str, int], list[Suggestion]], text: str, k: int) -> list[str]:
    return [suggestion.text for suggestion in ask(text, k)]


def spread(items: list[T], limit: int | None) -> list[T]:
    """At most `limit` of the items, evenly spaced."""
    count = min(limit or len(items), len(items))
    return [items[i * len(items) // count] for i in range(count)]


def word_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each word starts and ends. No system's tokenizer is used, so all are judged alike."""
    if not text.isascii():  # the \w of `re` leaves out combining marks
        text = "".join("a" if role(c) == MARK else c for c in text)
    return (match.span() for match in _WORD.finditer(text))


def words(text: str) -> list[str]:
    text = compose(text).lower().replace("’", "'")
    return [text[start:end] for start, end in word_spans(text)]


def word_errors(text: str, truth: str, grammar: bool = True) -> int:
    """The edit distance in words between two texts, with case and punctuation ignored.

    Without `grammar`, "a" is the same as "an", and a doubled word counts once. That is for data
    whose labels pass over those errors.
    """
    both = [words(text), words(truth)]
    if not grammar:
        both = [[w for w, _ in groupby("a" if w == "an" else w for w in each)] for each in both]
    return Levenshtein.distance(*both)


def score_correction(correct: Callable[[str], str], pairs: Pairs, grammar: bool = True) -> Figures:
    """Measure a corrector on (noisy, clean) pairs. A split or a join is two word errors.

    - `left`: the word errors after correction, for each 100 before it. Doing nothing scores 100.
    - `damage`: the words changed in 10,000 when the input is the clean side.
    - `restyled`: the clean items that keep their words but not their case, spacing or punctuation.
    - `exact`: the percentage of items that come out right.
    """
    started = time.perf_counter()
    outputs = [correct(noisy) for noisy, _ in pairs]
    seconds = time.perf_counter() - started
    before = after = exact = damaged = restyled = 0
    for (noisy, clean), output in zip(pairs, outputs, strict=True):
        remaining = word_errors(output, clean, grammar)
        before += word_errors(noisy, clean, grammar)
        after += remaining
        exact += not remaining
        from_clean = output if noisy == clean else correct(clean)
        damaged += word_errors(from_clean, clean, grammar)
        restyled += from_clean != clean and not word_errors(from_clean, clean)
    total = _some(sum(len(words(clean)) for _, clean in pairs))
    return {
        "errors": before,
        "left": 100 * after / max(before, 1),
        "damage": 10_000 * damaged / total,
        "restyled": restyled,
        "exact": 100 * exact / len(pairs),
        "words_per_s": total / seconds,
    }


def score_suggestions(suggest: Callable[[str, int], list[str]], pairs: Pairs) -> Figures:
    """The share of lone misspellings whose right word is first, and is among the first five."""
    started = time.perf_counter()
    lists = [[word.lower() for word in suggest(typed, 5)[:5]] for typed, _ in pairs]
    seconds = time.perf_counter() - started
    results = list(zip(lists, (meant.lower() for _, meant in pairs), strict=True))
    return {
        "pairs": _some(len(pairs)),
        "top1": 100 * sum(found[:1] == [right] for found, right in results) / len(pairs),
        "top5": 100 * sum(right in found for found, right in results) / len(pairs),
        "words_per_s": len(pairs) / seconds,
    }


def score_completion(
    complete: Callable[[str, int], list[str]],
    lines: Sequence[str],
    learn: Callable[[str], object] | None = None,
    k: int = 5,
) -> Figures:
    """Measure a completer by typing each line. One key picks a suggestion and adds a space.

    `saved` is the percentage of keystrokes saved. `next` is the percentage of words that are among
    the `k` suggestions before their first letter. Each line starts afresh, case is ignored, and
    `learn` is given each line once it has been typed.
    """
    saved = offered = total = 0
    timings: list[float] = []
    for line in lines:
        for start, end in word_spans(line):
            total += 1
            target = words(line[start:end])
            for cursor in range(start, min(end, start + 100)):
                started = time.perf_counter()
                found = complete(line[max(cursor - 5000, 0) : cursor], k)
                timings.append(time.perf_counter() - started)
                if any(words(suggestion) == target for suggestion in found[:k]):
                    saved += end - cursor - 1 + line.startswith(" ", end)
                    offered += cursor == start
                    break
        if learn:
            learn(line)
    timings.sort()
    return {
        "words": _some(total),
        "saved": 100 * saved / sum(map(len, lines)),
        "next": 100 * offered / total,
        "median_us": 1e6 * timings[len(timings) // 2],
        "p99_us": 1e6 * timings[len(timings) * 99 // 100],
    }


def _some(count: int) -> int:
    if not count:
        raise InputError("there are no words to measure; give a file with text in it")
    return count
