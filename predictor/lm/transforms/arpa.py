"""ARPA files, as KenLM, SRILM, IRSTLM, Sphinx and Kaldi write and read them."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.errors import InputError, ModelFileError
from predictor.files.archive import Archive
from predictor.files.model_files import ARPA_START, first_bytes
from predictor.files.text_io import EncodingError, FilePath, read_blocks, with_plain_line_ends
from predictor.files.writing import replacing
from predictor.lm.arrays.disk_arrays import Column, spans
from predictor.lm.arrays.from_ngram_lists import Listed, arrange
from predictor.lm.arrays.levels import Weights, exp10, rows_of
from predictor.lm.arrays.unpacked_model import UnpackedModel, require_plain_back_off
from predictor.lm.estimation.counting import pieces
from predictor.lm.transforms.arpa_parser import parse_lines
from predictor.lm.trie_layout import MAX_ORDER
from predictor.lm.vocabulary import BOS, EOS, UNK, in_id_order
from predictor.lm.wordtable import WordTable, table_of
from predictor.text.token_fields import CUTS
from predictor.threads import in_threads

if TYPE_CHECKING:
    from predictor.lm.model import LanguageModel

_HEADING = re.compile(r"\\(?:(data)\\|(end)\\|(\d{1,2})-grams:)[ \t]*$", re.MULTILINE)
_PREAMBLE, _DATA, _END = -1, 0, 100
_BINARY_FORMATS = {
    "mmap lm http://kheafield.com": "KenLM",
    "SRILM_BINARY_NGRAM": "SRILM",
    "blmt": "IRSTLM",
    "Trie Language Model": "Sphinx",
    "Darpa Trigram LM": "Sphinx",
}
_UNLISTED = -100.0  # what KenLM gives <unk> when a file lacks it
_ZERO = -99.0
# Other programs skip comments, and we learn from this one how to cut text for the model.
_TOKENIZER_NOTE = "# predictor tokenizer: {}\n"


class _Lines(NamedTuple):
    """The n-grams of one order as they are listed."""

    ids: Column
    weights: Column  # rows of (logprob, backoff)


def read_arpa(path: FilePath) -> Archive:
    """Read an ARPA file, compressed or not, into the image of a model file."""
    name = os.fspath(path)
    try:
        return _read(path, name).made_from(path)
    except EncodingError as error:
        raise _undecodable(path, error) from None
    except InputError as error:
        raise ModelFileError(f"{error}; copy it again") from None


def _undecodable(path: FilePath, error: EncodingError) -> ModelFileError:
    """Say what a file is that is not text in a usual encoding."""
    name, start = os.fspath(path), first_bytes(path)
    for mark, program in _BINARY_FORMATS.items():
        if mark in start[:64]:
            return ModelFileError(f"{name} is a binary of {program}; give the ARPA file instead")
    if ARPA_START.search(start.replace("\0", "")):
        return ModelFileError(f"{error.args[0]}; convert it to UTF-8, as with iconv")
    return _foreign(name)


def _read(path: FilePath, name: str) -> Archive:
    announced: dict[int, int] = {}
    listed: list[_Lines] = []
    tokenizer, words, ended = "whitespace", table_of([]), False
    for section, group in groupby(_sections(path), key=lambda part: part[0]):
        texts: Iterator[str] = (text for _, text in group)
        if section == _PREAMBLE:
            preamble = next(texts)
            if preamble.startswith(("iARPA", "qARPA")):
                raise ModelFileError(f"{name} is in IRSTLM's own format; run compile-lm --text=yes")
            named = (name for name in CUTS if _TOKENIZER_NOTE.format(name).strip() in preamble)
            tokenizer = next(named, tokenizer)
        elif section == _DATA:
            found = re.findall(r"ngram\s+(\d{1,2})\s*=\s*(\d{1,18})", "".join(texts))
            announced = {int(order): int(count) for order, count in found}
            if max(announced, default=0) > MAX_ORDER:
                raise ModelFileError(f"{name} has order {max(announced)}; the limit is {MAX_ORDER}")
        elif not announced:
            break
        elif section == _END:
            ended = True
            break
        elif section == len(listed) + 1 and section in announced:
            if section == 1:
                texts = iter([unigrams := "".join(texts)])
                names = set(re.findall(r"(?m)^[ \t]*\S+[ \t]+([^ \t\n]+)", unigrams))
                words = table_of(in_id_order(names if "<unk>" in names else names - {"<UNK>"}))
            listed.append(_parse(texts, section, words, name))
            if section == 1:
                words = words.favouring(_unigrams(listed[0], len(words))[:, 0])
        else:
            raise ModelFileError(f"{name} has its {section}-grams out of place; write it again")
    if not announced:
        raise _foreign(name)
    if not ended or not listed or any(announced[n] for n in announced if n > len(listed)):
        raise ModelFileError(f"{name} is cut short; copy or write it again")
    if EOS not in listed[0].ids[:]:
        raise ModelFileError(
            f"{name} has no </s>, so it cannot end a sentence; train it with sentence marks"
        )
    for order, (ids, _) in enumerate(listed, 1):
        if len(ids) != announced[order]:
            message = f"{name} announces {announced[order]:,} {order}-grams, and has {len(ids):,}"
            warnings.warn(message, stacklevel=1)
    header: dict[str, object] = {"tokenizer": tokenizer, "smoothing": "arpa", "provenance": {}}
    return _unpacked(words, listed, header).pack()


def _foreign(name: str) -> ModelFileError:
    return ModelFileError(f"{name} is not a model or an ARPA file; make one with `predictor train`")


def _sections(path: FilePath) -> Iterator[tuple[int, str]]:
    """The text between headings, with the order that it lists, or _PREAMBLE, _DATA or _END."""
    section = _PREAMBLE
    for block in map(with_plain_line_ends, read_blocks(path)):
        if section == _PREAMBLE:
            data = ARPA_START.search(block)
            if not data:
                return
            yield section, block[: data.start()]
            section, block = _DATA, block[data.start() :]
        start = 0
        # Looking for one character is far quicker than a search, and few blocks have a backslash.
        for heading in _HEADING.finditer(block) if "\\" in block else ():
            if not block[block.rfind("\n", 0, heading.start()) + 1 : heading.start()].strip():
                yield section, block[start : heading.start()]
                section = _DATA if heading[1] else _END if heading[2] else int(heading[3])
                start = heading.end()
        yield section, block[start:]


def _parse(texts: Iterator[str], order: int, words: WordTable, name: str) -> _Lines:
    def parse(text: str) -> tuple[Array, Array]:
        data = (text if text.endswith("\n") else text + "\n").encode("utf-8", "surrogatepass")
        ids, weights, bad = parse_lines(memoryview(data), order, words)
        if bad >= 0 and words.get("<UNK>") < 0 and "<UNK>" in text:
            return parse(text.replace("<UNK>", "<unk>"))
        if bad >= 0:
            line = data[bad:].partition(b"\n")[0].decode(errors="replace")[:80]
            raise ModelFileError(
                f"{name} has the line {line!r} among its {order}-grams; each needs a log "
                f"probability, {order} of the listed words, and at most a back-off weight"
            )
        return ids, weights

    lines = _Lines(Column(np.uint32, width=order), Column(np.float32, width=2))
    for ids, weights in in_threads(parse, pieces(texts)):
        lines.ids.append(ids)
        lines.weights.append(weights)
    return lines


def _unigrams(lines: _Lines, size: int) -> Array:
    """A row of (logprob, backoff) for each word id."""
    unigrams = np.tile(np.array([_UNLISTED, 0], np.float32), (size, 1))
    unigrams[lines.ids[:][:, 0]] = lines.weights[:]
    return unigrams


def _unpacked(words: WordTable, listed: list[_Lines], header: dict[str, object]) -> UnpackedModel:
    unigrams = _unigrams(listed[0], len(words))
    unigrams[BOS, 0] = -np.inf
    weights = [Weights(unigrams[:, 0], unigrams[:, 1])]
    arranged = arrange(len(words), [ids for ids, _ in listed[1:]])
    for level, lines in zip(arranged[1:], listed[1:], strict=True):
        weights.append(_weights(level, lines.weights, weights[-1]))
    frequencies = exp10(unigrams[:, 0])
    frequencies /= max(frequencies[UNK + 1 :][unigrams[UNK + 1 :, 0] > _ZERO].min(initial=1), 1e-12)
    return UnpackedModel(words, frequencies, [level.level for level in arranged], weights, header)


def _weights(level: Listed, listed: Column, below: Weights) -> Weights:
    """A level's weights as listed. An n-gram that the file lacks gets its backed-off value."""
    gaps = np.flatnonzero(level.source < 0)
    given = listed[:] if len(listed) else np.zeros((1, 2), np.float32)
    backed_off = np.zeros(0, np.float32)
    if len(gaps):
        contexts, suffixes = level.contexts[gaps], level.suffixes[gaps]
        backed_off = below.backoffs[:][contexts] + below.logprobs[:][suffixes]

    def in_order(span: slice) -> Array:
        values = given.take(level.source[span], axis=0)
        own = slice(*gaps.searchsorted([span.start, span.stop]))
        values[gaps[own] - span.start, 0] = backed_off[own]
        values[gaps[own] - span.start, 1] = 0
        return values

    weights = Column(np.float32), Column(np.float32)
    for values in in_threads(in_order, spans(len(level.source), 1 << 18)):
        weights[0].append(values[:, 0])
        weights[1].append(values[:, 1])
    return Weights(*weights)


def write_arpa(model: LanguageModel, path: FilePath) -> None:
    """Write a model's n-grams as ARPA, compressed if the name ends in .gz, .bz2 or .xz."""
    from xopen import xopen

    require_plain_back_off(model, "be written as ARPA")
    if model.internals.mixture:
        warnings.warn("ARPA holds only the n-grams, not the richer models", stacklevel=1)
    unpacked = UnpackedModel.of(model)
    words = np.array(unpacked.words.words(), object)
    with replacing(path, model.internals.archive.barriers) as file, ExitStack() as stack:
        suffix = os.fspath(path).rpartition(".")[2].lower()
        if suffix in ("gz", "bz2", "xz"):
            file = stack.enter_context(xopen(file, "wb", format=suffix, threads=0))
        counts = "".join(f"ngram {n}={len(level)}\n" for n, level in enumerate(unpacked.levels, 1))
        note = "" if model.tokenizer == "whitespace" else _TOKENIZER_NOTE.format(model.tokenizer)
        file.write(f"{note}\\data\\\n{counts}".encode())
        orders = zip(rows_of(unpacked.levels), unpacked.weights, strict=True)
        for order, (rows, weights) in enumerate(orders, 1):
            file.write(f"\n\\{order}-grams:\n".encode())
            is_top = order == model.order
            line = "%.7g\t" + " ".join(["%s"] * order) + ("\n" if is_top else "\t%.7g\n")
            for span in spans(len(rows), 1 << 16):
                logprobs, backoffs = (np.maximum(values[span], _ZERO) for values in weights)
                fields = np.column_stack([logprobs, words[rows[span]], *[backoffs][is_top:]])
                text = line * len(fields) % tuple(fields.ravel().tolist())
                file.write(text.encode("utf-8", "surrogatepass"))
        file.write(b"\n\\end\\\n")
