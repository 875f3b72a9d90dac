"""What a Hunspell .aff file says about how to read the .dic file beside it."""

from __future__ import annotations

import codecs
import re
from collections import defaultdict
from pathlib import Path

from predictor.errors import InputError
from predictor.files.text_io import FilePath

# Hunspell reads only the letters and digits of an encoding's name, and adds words to some.
_HUNSPELL_NAMES = re.compile(r"(?:microsoft)?(cp|koi8|iso8859|utf|tis)(\w+?)(?:2533)?")
_SET = re.compile(rb"(?m)^((?:\xef\xbb\xbf)?SET[ \t]+)(\S+)")


class Affixes:
    """The encoding of a dictionary, and the flags which mean that an entry is not a right word.

    Attributes:
        forbidding: The flag of an entry that is a misspelling.
        binding: The flags of a stem that stands only with an affix or in a compound.
        replacements: Its table of common errors: the letters typed, and those that were meant.
            "^" and "$" stand for the ends of the word.
    """

    def __init__(self, data: bytes | None = None) -> None:
        self.is_present = data is not None
        data = (data or b"").removeprefix(codecs.BOM_UTF8)
        names = _values(data, "latin-1")["SET"]
        self.encoding = _common_name(names[0]) if names else None
        try:
            values = _values(data, self.encoding or "latin-1")
        except LookupError:
            advice = "convert the dictionary to UTF-8"
            raise InputError(
                f"the .aff file's encoding, {names[0]}, is not known; {advice}"
            ) from None
        self._style, self._aliases = values["FLAG"][:1], values["AF"][1:]  # the first is a count
        self.forbidding = set(values["FORBIDDENWORD"])
        self.binding = {*values["NEEDAFFIX"], *values["PSEUDOROOT"], *values["ONLYINCOMPOUND"]}
        pairs = re.findall(
            r"(?m)^REP +(\S+) +(\S+)", data.decode(self.encoding or "latin-1", "replace")
        )
        self.replacements = [(typed, meant.replace("_", " ")) for typed, meant in pairs]

    @classmethod
    def beside(cls, dictionary: FilePath) -> Affixes:
        path = Path(dictionary)
        is_paired = path.suffix == ".dic" and path.with_suffix(".aff").is_file()
        return cls(path.with_suffix(".aff").read_bytes() if is_paired else None)

    def flags_in(self, field: str) -> set[str]:
        """The flags after an entry's slash: characters, pairs of them, numbers, or an alias."""
        if field.isdecimal() and len(field) < 10 and 0 < int(field) <= len(self._aliases):
            field = self._aliases[int(field) - 1]
        if self._style == ["num"]:
            return set(field.split(","))
        width = 2 if self._style == ["long"] else 1
        return {field[at : at + width] for at in range(0, len(field), width)}


def with_common_encoding_name(affixes: bytes) -> bytes:
    """An .aff file whose encoding has a name that both Hunspell and Python know."""
    return _SET.sub(
        lambda line: line[1] + _common_name(line[2].decode("latin-1")).encode("latin-1"), affixes
    )


def _common_name(encoding: str) -> str:
    """Such a name: "CP1251" for "microsoft-cp1251", and "ISO8859-2" for "iso88592"."""
    parts = _HUNSPELL_NAMES.fullmatch(re.sub("[^a-z0-9]", "", encoding.lower()))
    return "-".join(parts.groups()).upper().replace("CP-", "CP") if parts else encoding


def _values(data: bytes, encoding: str) -> defaultdict[str, list[str]]:
    """For each keyword, the value that follows it on each of its lines."""
    values = defaultdict(list)
    for fields in map(bytes.split, data.splitlines()):
        if len(fields) > 1:
            values[fields[0].decode("latin-1")].append(fields[1].decode(encoding, "replace"))
    return values
