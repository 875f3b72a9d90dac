"""The command lines of ispell, Aspell and Hunspell, read into one set of options."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from getopt import GetoptError, gnu_getopt
from typing import Literal

from predictor import InputError
from predictor.files.installed_languages import BUNDLED, absolute_model, language_called

USAGE = """usage: predictor-ispell [OPTION...] -a | -l [FILE...] | -v

  -a                       answer each line of standard input, by ispell's pipe protocol
  -l                       list the misspelt words of the files, or of standard input
  -v                       print the version
  -d, --master NAME        en, en_US, en_GB, an installed language (de, or de,en), or a model's path
  -p, --personal FILE      add words to this list, not to your profile
  -i, --encoding NAME      of the input and the replies
  -t, -H, --mode MODE      read the text as tex, html or markdown
  -C, --run-together       accept two words that are written as one
      --camel-case         check each part of a camelCase word
  -W, --ignore N           accept every word of up to N letters"""

# Each short option, as the name and the value of the long one that it stands for.
_SHORT = {
    "-d": ("master", None),
    "-p": ("personal", None),
    "-i": ("encoding", None),
    "-W": ("ignore", None),
    "-t": ("mode", "tex"),
    "-H": ("mode", "html"),
    "-n": ("mode", "nroff"),
    "-C": ("run-together", "true"),
    "-B": ("run-together", "false"),
}
_SWITCHES = ("run-together", "camel-case")
_NUMBERS = ("ignore", "run-together-limit", "run-together-min")
_TEXTS = ("master", "lang", "personal", "encoding", "mode")
# Other options that clients pass are taken and have no effect.
_ALL_SHORT = "alvhd:p:i:W:tHnCB" + "mPSbxT:w:"
_ALL_LONG = [
    *("help", "version", "sug-mode=", "add-filter=", "rem-filter="),
    *(prefix + name for name in _SWITCHES for prefix in ("", "dont-")),
    *(f"{name}=" for name in _NUMBERS + _TEXTS),
]
_ENGLISH = re.compile(r"en([_.-].*)?|english|default|(american|british|canadian)([_-].*)?")
_DIALECTS: dict[str, Literal["american", "british"]] = {
    "en_us": "american",
    "american": "american",
    "en_gb": "british",
    "british": "british",
}
_FORMATS = {"tex": "latex", "html": "html", "sgml": "html", "markdown": "markdown"}


@dataclass
class Options:
    """The settings, under Aspell's names, by which a client may also read and change them."""

    master: str = "en"  # the dictionary
    personal: str = ""
    encoding: str = "utf-8"
    mode: str = "none"
    camel_case: bool = False
    ignore: int = 0
    run_together: bool = False
    run_together_limit: int = 2  # words in a compound
    run_together_min: int = 3  # letters in each of them

    def get(self, name: str) -> str:
        """A setting as Aspell prints it, or "" if there is none of that name."""
        value = vars(self).get(_field(name), "")
        return str(value).lower() if isinstance(value, bool) else str(value)

    def set(self, name: str, value: str) -> None:
        if name.removeprefix("dont-") in _SWITCHES:
            is_on = value != "false" and not name.startswith("dont-")
            setattr(self, _field(name.removeprefix("dont-")), is_on)
        elif name in _NUMBERS:
            if not re.fullmatch(r"[0-9]{1,9}", value):
                raise InputError(f"--{name} takes a number, not {value!r}")
            setattr(self, _field(name), int(value))
        elif name in _TEXTS:
            if name in ("master", "lang"):
                _model_of(value)
            elif name == "encoding":
                _check_encoding(value)
            elif "\0" in value:
                raise InputError(f"--{name} cannot hold a zero byte")
            setattr(self, _field(name), value)

    @property
    def model(self) -> str | None:
        """The model or the models, as `Predictor.load` takes them; None for bundled English."""
        return _model_of(self.master)

    @property
    def dialect(self) -> Literal["american", "british"] | None:
        """The spelling to hold the text to. "en", "en_CA" and "en_US,en_GB" accept both."""
        dialects = {
            next((dialect for start, dialect in _DIALECTS.items() if name.startswith(start)), None)
            for name in filter(_ENGLISH.fullmatch, _names_in(self.master))
        }
        return dialects.pop() if len(dialects) == 1 and not os.path.isfile(self.master) else None

    @property
    def format(self) -> str:
        return _FORMATS.get(self.mode, "text")


def parse(arguments: list[str]) -> tuple[str, Options, list[str]]:
    """The task, which is "pipe", "list", "version" or "help"; the options; the files to list."""
    try:
        pairs, words = gnu_getopt(arguments, _ALL_SHORT, _ALL_LONG)
    except GetoptError as error:
        raise InputError(f"{error}; see predictor-ispell --help") from None
    options, flags = Options(), {flag for flag, _ in pairs}
    if flags & {"-h", "--help"}:
        return "help", options, []
    if flags & {"-v", "--version"}:
        return "version", options, []
    for flag, given in pairs:
        name, value = _SHORT.get(flag, (flag.removeprefix("--"), None))
        options.set(name, value or given)
    task = "pipe" if "-a" in flags else next((w for w in words if w in ("pipe", "list")), None)
    if not task and "-l" in flags:
        return "list", options, words
    if not task:
        raise InputError("give -a, -l or -v; see predictor-ispell --help")
    others = [word for word in words if word != task]
    if "-l" in flags and others:  # beside a task, this is Aspell's option for the language
        options.set("lang", others.pop(0))
    if others and task == "pipe":
        raise InputError(f"the pipe reads standard input, not {others[0]}")
    return task, options, others


def _field(name: str) -> str:
    return "master" if name == "lang" else name.replace("-", "_")


def _names_in(dictionary: str) -> list[str]:
    """Hunspell takes several dictionaries, each of which may be in a folder."""
    return [os.path.basename(each).lower().replace("en-", "en_") for each in dictionary.split(",")]


def _model_of(dictionary: str) -> str | None:
    """The model for a dictionary's name, such as de, de_DE.UTF-8 or german, or for a list."""
    if os.path.isfile(dictionary):
        return dictionary
    names = list(map(_one_model, dictionary.split(","), _names_in(dictionary)))
    if set(names) == {BUNDLED}:
        return None
    if set(names) <= {BUNDLED, ""}:
        raise InputError(
            f"there is no dictionary {dictionary!r}; give en, an installed language, or the path "
            "of a model"
        )
    return absolute_model(",".join(filter(None, names)))  # a name of no language is passed over


def _one_model(given: str, name: str) -> str:
    if _ENGLISH.fullmatch(name):
        return BUNDLED
    return given if os.path.isfile(given) else language_called(name) or ""


def _check_encoding(name: str) -> None:
    """The protocol's own marks are ASCII, so the encoding must leave those as they are."""
    try:
        if "^a\n".encode(name, "replace") == b"^a\n":
            return
    except (LookupError, ValueError):
        pass
    raise InputError(f"the encoding cannot be {name!r}; try utf-8 or iso-8859-1")
