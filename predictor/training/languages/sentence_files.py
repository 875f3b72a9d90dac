"""A language's text: plain files, and those of Tatoeba and the Leipzig corpora as downloaded.

Their rows have a number, perhaps a language's code, and the sentence, between tabs. Any further
cells, such as Tatoeba's authors and dates, are left out.
"""

from __future__ import annotations

import os
import re
import shutil
import tarfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from predictor.errors import InputError, needs_extra
from predictor.files.archive import is_archive
from predictor.files.records import has_columns, is_table
from predictor.files.tables import SAMPLE_LINES
from predictor.files.text_io import FilePath, read_lines
from predictor.text.languages import Language

# A spreadsheet may have put the cells in quotes, and formatted the number.
_ROW = re.compile(r'[ "]*\d[\d.,E+\xa0\u202f "]*\t+(?:[ "]*([^\s"]{2,4})[ "]*\t+)?([^\t]*)')
_OTHER_ROW = re.compile(r'"?\d+"?[;,|]\D')
_SENTENCES = re.compile(r"sentences\w*\.(txt|csv|tsv)$")  # the name of such a file in a tar file
_TAR = re.compile(r"(?i)\.(tar(\.(gz|bz2|xz))?|tgz)$")
_ROWS_WANTED = "rows of a number, perhaps a language's code, and a sentence, between tabs"


def read_sentences(
    files: Sequence[FilePath], language: Language, encoding: str | None
) -> Iterator[str]:
    """The lines of text in some files. The tables beside a Leipzig corpus are passed over."""
    names = [os.fspath(file) for file in files]
    corpora = [n.removesuffix("sentences.txt") for n in names if n.endswith("-sentences.txt")]
    for name in names:
        if is_archive(name):
            raise InputError(f"{name} is not text; a language is trained on plain text only")
        if _TAR.search(name):
            yield from _unpacked(name, language, encoding)
        elif _SENTENCES.search(name) or not name.startswith(tuple(corpora)):
            yield from _sentences(name, name, language, encoding)


def _unpacked(name: str, language: Language, encoding: str | None) -> Iterator[str]:
    """The sentences of the first file in a tar file that is named for them."""
    try:
        with tarfile.open(name) as tar, TemporaryDirectory() as folder:
            for member in tar:
                is_wanted = _SENTENCES.search(member.name) and Path(member.name).name[0] != "."
                if is_wanted and member.isfile() and (source := tar.extractfile(member)):
                    with open(copy := Path(folder, "sentences.txt"), "wb") as file:
                        shutil.copyfileobj(source, file)
                    yield from _sentences(copy, name, language, encoding)
                    return
    except (tarfile.TarError, EOFError, zlib.error):
        raise InputError(f"{name} is damaged or cut short; download it again") from None
    raise InputError(f"{name} has no file like *-sentences.txt; unpack it, and name its text files")


def _sentences(
    path: FilePath, name: str, language: Language, encoding: str | None
) -> Iterator[str]:
    lines = (line for line in read_lines(path, encoding) if line.strip())
    sample = list(islice(lines, SAMPLE_LINES))

    def mostly(holds: Callable[[str], object]) -> bool:
        return 2 * sum(map(bool, map(holds, sample))) > len(sample)

    if not mostly(_ROW.match):
        is_named_table = is_table(path) and os.path.isfile(path) and has_columns(path, encoding)
        if is_named_table or mostly(_OTHER_ROW.match):
            raise InputError(f"{name} is a table; a language takes plain text, or {_ROWS_WANTED}")
        yield from chain(sample, lines)
        return
    kept, others = 0, set()
    for row in filter(None, map(_ROW.match, chain(sample, lines))):  # a header is no row
        if row[1] and not _is_code_of(row[1], language):
            others.add(row[1])
        else:
            kept += " " in row[2].strip()
            yield _unquoted(row[2].strip())
    if not kept:
        found = f", only in {', '.join(sorted(others)[:5])}" if others else f"; give {_ROWS_WANTED}"
        raise InputError(f"{name} has no sentences in {language.name}{found}")


def _unquoted(cell: str) -> str:
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*"', cell)
    return cell[1:-1].replace('""', '"') if is_quoted else cell


@cache
def _is_code_of(code: str, language: Language) -> bool:
    """Whether a code such as "deu" stands for a language, or for that of its dictionary."""
    with needs_extra("languages"):
        from langcodes import standardize_tag, tag_is_valid

    own = language.code, language.dictionary.partition("_")[0]
    return tag_is_valid(code) and standardize_tag(code, macro=True) in own
