"""Finding a Hunspell dictionary on this machine, and opening it with Hunspell itself."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from predictor.errors import InputError, needs_extra
from predictor.files.hunspell_affixes import Affixes, with_common_encoding_name
from predictor.files.installed_languages import language_named, standard_name

if TYPE_CHECKING:
    from predictor.files.text_io import FilePath

_FOLDERS = (
    "~/.local/share/hunspell",
    "~/Library/Spelling",
    f"{sys.prefix}/share/hunspell_dictionaries",  # conda's
    "/usr/local/share/hunspell",
    "/usr/share/hunspell",
    "/usr/share/myspell",
    "/usr/share/myspell/dicts",
    "/Library/Spelling",
)


class HunspellFiles(NamedTuple):
    """The contents of a dictionary's .aff and .dic files."""

    affixes: bytes
    stems: bytes

    @classmethod
    def read(cls, dic: Path) -> HunspellFiles:
        if not dic.with_suffix(".aff").is_file():
            raise InputError(
                f"{dic} needs {dic.stem}.aff beside it; Hunspell reads the two together"
            )
        Affixes.beside(dic)  # refuses an encoding that words cannot be written in
        return cls(dic.with_suffix(".aff").read_bytes(), dic.read_bytes())

    def entries(self) -> list[str]:
        """The words of the .dic file, without their flags. It starts with their number."""
        text = self.stems.decode(Affixes(self.affixes).encoding or "latin-1", "replace")
        return re.findall(r"(?m)^[^\s/]+", text)[1:]

    def opened(self) -> Callable[[str], bool]:
        """Hunspell's test of a word. Hunspell reads only files, and has read them when it opens."""
        from tempfile import TemporaryDirectory

        with needs_extra("languages"):
            from hunspell import Hunspell

        with TemporaryDirectory() as folder:
            # The binding encodes words in ASCII if Python does not know the encoding's name.
            Path(folder, "words.aff").write_bytes(with_common_encoding_name(self.affixes))
            Path(folder, "words.dic").write_bytes(self.stems)
            spell = Hunspell("words", hunspell_data_dir=folder).spell

        def is_right(word: str) -> bool:
            try:
                return bool(spell(word))
            except UnicodeEncodeError:  # the dictionary's encoding lacks one of its letters
                return False

        return is_right


def find_dictionary(name: str, dictionary: FilePath | None = None) -> Path:
    """The .dic file for a language's name such as "de" or "de-CH".

    `dictionary` is the user's choice: the name of one of the system's, or the path of either file.
    """
    language, standard = language_named(name), standard_name(name) or name
    paths = [*filter(None, os.environ.get("DICPATH", "").split(os.pathsep)), *_FOLDERS]
    folders = [Path(path).expanduser() for path in paths]
    if dictionary is not None:
        stem = os.fspath(dictionary).removesuffix(".dic").removesuffix(".aff")
        wanted, folders = [stem], [Path(), *folders]
    elif standard != language.code:
        wanted = [standard.replace("-", "_")]
    else:
        wanted = [language.dictionary, language.code]
    files = (folder / f"{stem}.dic" for stem in wanted for folder in folders)
    if found := next(filter(Path.is_file, files), None):
        return found
    if dictionary is not None:
        raise InputError(f"there is no dictionary {wanted[0]}.dic; give the path of a .dic file")
    if wanted[0] != language.dictionary:
        install = f"install the Hunspell package for {wanted[0]}, or "
    else:
        install = f"install the package {language.package}, or " if language.package else ""
    raise InputError(
        f"{language.name} needs the Hunspell dictionary {wanted[0]}; {install}name a .dic file "
        "with --dictionary"
    )
