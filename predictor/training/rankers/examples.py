"""What a ranker is fitted on: the readings that the decoder itself proposes for marked texts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from predictor.array_types import Array
from predictor.spelling.decoder.lattice_fields import CHANGE, SECOND_LOOK, SPAN, UNLISTED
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


def examples_of(
    speller: Speller, rankers: Sequence[Fitted], samples: Iterable[Sample], mode: int
) -> Examples:
    """The sites that the ranker of a mode is given, once the `rankers` before it have run."""
    decoder = speller.new_decoder(rankers)
    width = len(decoder.names) if mode == SECOND_LOOK else decoder.extractor.first_pass_size
    marker = _Marker(speller, decoder)
    rows = [np.zeros((0, width), np.float16)]
    right: list[bool] = []
    sizes, sources = [], []
    vouched, own = None, speller.no_own_words
    for sample in samples:
        if sample.vouched is not None and sample.vouched is not vouched:
            vouched, own = sample.vouched, speller.own_words(sample.own, sample.vouched)
        tokens, found = speller.scan(sample.text), []
        if tokens.count:
            words = speller.no_own_words if sample.vouched is None else own
            decoder.decode(tokens, words, mode=mode, min_doubt=2.0)  # so it builds no `Site`
            for readings, are_meant in marker.sites(sample, tokens, words.written, mode):
                found += readings
                right += are_meant
                sizes.append(len(readings))
                sources.append(sample.source)
        if found:
            rows.append(decoder.features[found, :width].astype(np.float16))
    columns = np.array(right, bool), np.array(sizes, int), np.array(sources, object)
    return Examples(decoder.names[:width], np.concatenate(rows), *columns)


class _Marker:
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
        word = speller.words.word
        self.american = {word(uk): word(us) for uk, us in speller.variants[0].items()}

    def sites(
        self, sample: Sample, tokens: Tokens, own: Sequence[str], mode: int
    ) -> Iterator[tuple[range, list[bool]]]:
        """The rows of each site that was last ranked in a mode, and which of them were meant."""
        size = self.lattice.size
        is_site = (self.last[:size] > self.first[:size]) & (self.ranked_in[:size] == mode)
        for at in np.flatnonzero(is_site).tolist():
            start, rows = tokens.row(self.token[at])[0], range(self.first[at], self.last[at])
            if not sample.is_labelled(start):
                continue
            is_near = start in sample.meant or tokens.row(self.token[at] + 1)[0] in sample.meant
            are_meant = [is_near and self._is_meant(sample, tokens, own, row, at) for row in rows]
            if start in sample.meant and not any(are_meant):
                are_meant[-1] = self.readings[rows[-1], CHANGE] == UNLISTED
            yield rows, are_meant

    def _is_meant(
        self, sample: Sample, tokens: Tokens, own: Sequence[str], row: int, at: int
    ) -> bool:
        """Whether a reading mends the errors in the tokens that it stands for, and no more."""
        found = self.decoder.candidate(row, at)
        meant, reached, has_error = [], 0, False
        for index in self.token[at : at + self.readings[row, SPAN]].tolist():
            start, end, *_ = tokens.row(index)
            if start in sample.meant:
                reached, words = sample.meant[start]
                meant, has_error = [*meant, *words.split()], True
            elif start >= reached:
                meant, reached = [*meant, tokens.key(index)], end
        words = " ".join(map(self.speller.words.word, found.words))
        words = self.speller.language.fold(own[found.own]) if found.own >= 0 else words
        read = (words + "'s" * found.is_possessive).split()
        return has_error and reached == found.end and self._plain(read) == self._plain(meant)

    def _plain(self, words: list[str]) -> list[str]:
        """Words without the marks between them, and in one spelling of each."""
        plain = self.speller.language.plain
        return [plain(self.american.get(word, word)) for word in words if word[0].isalnum()]
