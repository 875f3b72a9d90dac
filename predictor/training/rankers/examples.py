"""What a ranker is fitted on: the readings that the decoder itself proposes for marked texts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from predictor.array_types import Array
from predictor.spelling.decoder.lattice_fields import (
    CHANGE,
    FIRST_SWEEP,
    JOINTS,
    SECOND_LOOK,
    SPAN,
    UNLISTED,
)
from predictor.spelling.decoder.sweeps import Decoder
from predictor.spelling.speller import Fitted, Speller
from predictor.text.scanner import Tokens
from predictor.training.rankers.samples import Sample


@dataclass
class Examples:
    """A row of features for each reading, and the readings of each site one after another.

    `right` marks the rows that were meant. A site with none was right as typed.
    """

    names: Sequence[str]  # of the features
    rows: Array
    right: Array
    sizes: Array  # the number of rows of each site
    sources: Array  # the `source` of each site's sample

    @classmethod
    def joined(cls, parts: Sequence[Examples]) -> Examples:
        columns = zip(*((p.rows, p.right, p.sizes, p.sources) for p in parts), strict=True)
        return cls(parts[0].names, *map(np.concatenate, columns))

    def only(self, features: re.Pattern[str]) -> Examples:
        """The same sites, with only the features whose whole names match a pattern."""
        columns = [column for column, name in enumerate(self.names) if features.fullmatch(name)]
        names = [self.names[column] for column in columns]
        return replace(self, names=names, rows=self.rows.take(columns, axis=1))


class MarkedSite(NamedTuple):
    """A position that a decoder holds, with the rows of its readings and which were meant."""

    at: int
    start: int  # in the text
    rows: range
    are_meant: list[bool]


def examples_of(
    speller: Speller, rankers: Sequence[Fitted], samples: Iterable[Sample], mode: int
) -> Examples:
    """The sites that the ranker of a mode is given, once the `rankers` before it have run."""
    decoder = speller.new_decoder(rankers)
    width = len(decoder.names) if mode == SECOND_LOOK else decoder.extractor.first_pass_size
    rows = [np.zeros((0, width), np.float16)]
    right: list[bool] = []
    sizes, sources = [], []
    for sample, sites in Marker(speller, decoder).decode(samples, mode, only_of_mode=True):
        if sites:
            found = [row for site in sites for row in site.rows]
            rows.append(decoder.features[found, :width].astype(np.float16))
            right += [is_meant for site in sites for is_meant in site.are_meant]
            sizes += [len(site.rows) for site in sites]
            sources += [sample.source] * len(sites)
    columns = np.array(right, bool), np.array(sizes, int), np.array(sources, object)
    return Examples(decoder.names[:width], np.concatenate(rows), *columns)


class Marker:
    """Compares the readings that a decoder holds with what a sample says was meant."""

    def __init__(self, speller: Speller, decoder: Decoder) -> None:
        self.speller, self.decoder, self.lattice = speller, decoder, decoder.lattice
        self.first, self.last, self.token, self.readings, self.ranked_in = (
            np.asarray(column)
            for column in (
                *(self.lattice.first, self.lattice.last, self.lattice.token),
                *(self.lattice.readings, decoder.ranked_in),
            )
        )
        self.scores = np.asarray(self.lattice.scores)
        word = speller.words.word
        self.american = {word(uk): word(us) for uk, us in speller.variants[0].items()}

    def decode(
        self, samples: Iterable[Sample], mode: int, only_of_mode: bool = False
    ) -> Iterator[tuple[Sample, list[MarkedSite]]]:
        """Each sample with its labelled sites, while the decoder still holds them.

        With `only_of_mode`, a site that an earlier ranker settled is left out.
        """
        vouched, own = None, self.speller.no_own_words
        for sample in samples:
            if sample.vouched is not None and sample.vouched is not vouched:
                vouched, own = sample.vouched, self.speller.own_words(sample.own, sample.vouched)
            if (tokens := self.speller.scan(sample.text)).count:
                words = self.speller.no_own_words if sample.vouched is None else own
                self.decoder.decode(tokens, words, mode=mode, min_doubt=2.0)  # so it builds no Site
                size = self.lattice.size
                is_site = self.last[:size] > self.first[:size]
                is_site &= self.ranked_in[:size] >= (
                    mode if only_of_mode else min(mode, FIRST_SWEEP)
                )
                yield sample, list(self._sites(sample, tokens, words.written, is_site))

    def _sites(
        self, sample: Sample, tokens: Tokens, own: Sequence[str], is_site: Array
    ) -> Iterator[MarkedSite]:
        for at in np.flatnonzero(is_site).tolist():
            start, rows = tokens.row(self.token[at])[0], range(self.first[at], self.last[at])
            if not sample.is_labelled(start):
                continue
            is_near = start in sample.meant or tokens.row(self.token[at] + 1)[0] in sample.meant
            are_meant = [is_near and self._is_meant(sample, tokens, own, row, at) for row in rows]
            if start in sample.meant and not any(are_meant):
                are_meant[-1] = self.readings[rows[-1], CHANGE] == UNLISTED
            yield MarkedSite(at, start, rows, are_meant)

    def _is_meant(
        self, sample: Sample, tokens: Tokens, own: Sequence[str], row: int, at: int
    ) -> bool:
        """Whether a reading mends the errors in the tokens that it stands for, and no more."""
        found = self.decoder.candidate(row, at)
        meant: list[str] = []
        reached, has_error = 0, False
        for index in self.token[at : at + self.readings[row, SPAN]].tolist():
            start, end, *_ = tokens.row(index)
            if start in sample.meant:
                reached, words = sample.meant[start]
                meant, has_error = [*meant, *words.split()], True
            elif start >= reached:
                meant, reached = [*meant, tokens.key(index)], end
        words = JOINTS.get(found.change, " ").join(map(self.speller.words.word, found.words))
        words = self.speller.language.fold(own[found.own]) if found.own >= 0 else words
        read = (words + "'s" * found.is_possessive).split()
        return has_error and reached == found.end and self._plain(read) == self._plain(meant)

    def _plain(self, words: list[str]) -> list[str]:
        """Words without the marks between them, and in one spelling of each."""
        plain = self.speller.language.plain
        return [plain(self.american.get(word, word)) for word in words if word[0].isalnum()]
