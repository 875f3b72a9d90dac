"""Choose the network's words, and write each source of CORPUS as 16-bit symbols in OUT.

CHECK is a text on which training only reports its loss.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from models.recipe.corpus import Source, read_sources
from predictor import LanguageModel, read_text, tokenize
from predictor.array_types import Array
from predictor.lm.wordtable import table_of
from predictor.rescoring.fields import CAPITAL, END_OF_LINE, LINE, SPECIAL
from predictor.rescoring.symbols import Symbols
from predictor.text.scanner import scan
from predictor.text.token_fields import KIND, STOP


def choose_words(sources: Sequence[Source]) -> list[str]:
    """The commonest of the n-gram model's words, which hold no typos. Typed text counts thrice."""
    known, counts = set(LanguageModel.load().vocabulary), Counter[str]()
    for source in sources:
        weight = 1 if source.genre == "prose" else 3
        tokens = tokenize("\n".join(source.text.split("\n")[::3]))
        found = Counter(t.key for t in tokens if t.kind in ("word", "punctuation"))
        counts.update({key: weight * count for key, count in found.items() if key in known})
    return SPECIAL + sorted(key for key, _ in counts.most_common(CAPITAL - len(SPECIAL)))


def encode(text: str, symbols: Symbols) -> Array:
    """Each line is <line>, its tokens and </line>. There is no mark between sentences."""
    stream: list[int] = []
    for tokens in map(scan, filter(None, text.split("\n"))):
        indices = (at for at in range(tokens.count) if tokens.rows[at, KIND] != STOP)
        stream += LINE, *(symbols.of_token(tokens, at) for at in indices), END_OF_LINE
    return np.array(stream, np.uint16)


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.argument("out", type=click.Path(path_type=Path))
@click.argument("check", type=click.Path(exists=True, path_type=Path))
def main(corpus: Path, out: Path, check: Path) -> None:
    out.mkdir(exist_ok=True)
    sources = read_sources(corpus)
    words = choose_words(sources)
    (out / "words.txt").write_text("\n".join(words) + "\n", "utf-8")
    symbols = Symbols(table_of(words))
    for source in sources:
        np.save(out / f"{source.genre}-{source.name}", encode(source.text, symbols))
    np.save(out / "check", encode(read_text(check), symbols))


if __name__ == "__main__":
    main()
