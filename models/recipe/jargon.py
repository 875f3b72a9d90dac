"""What software projects and cspell's dictionaries say about technical words."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from models.recipe.wordlists import WORD
from predictor import read_lines, read_text

# The packages @cspell/dict-NAME. Those of natural languages, fonts and coins are left out.
DICTIONARIES = (
    "aws bash companies cpp csharp css dart data-science docker dotnet elixir filetypes fullstack "
    "git golang haskell html julia k8s kotlin latex lua makefile node npm php powershell python r "
    "ruby rust scala shell software-terms sql swift terraform typescript"
)
_UNVETTED = ("cpp.txt.gz", "cpp-legacy.txt.gz", "cpp-compound-words.txt.gz")  # they hold typos


@dataclass(frozen=True)
class Jargon:
    """For each word: how many projects have it in prose, how many have it in an identifier, and
    how many software dictionaries list it.
    """

    in_prose: Counter[str]
    in_names: Counter[str]
    in_dictionaries: Counter[str]

    def words(self) -> set[str]:
        return {*self.in_prose, *self.in_names, *self.in_dictionaries}

    def spread(self, word: str) -> int:
        """About how many independent sources have a word."""
        return max(self.in_prose[word], self.in_names[word]) + 2 * self.in_dictionaries[word]

    def without(self, hidden: set[str]) -> Jargon:
        """The same facts as if no project and no dictionary had the hidden words."""
        tables = (self.in_prose, self.in_names, self.in_dictionaries)
        return Jargon(*(Counter({w: n for w, n in t.items() if w not in hidden}) for t in tables))


def read_jargon(code_words: Path, cspell: Path) -> Jargon:
    rows = [line.split("\t") for line in read_lines(code_words)]
    listed: Counter[str] = Counter()
    for name in DICTIONARIES.split():
        paths = [p for p in cspell.glob(f"dict-{name}/**/*.txt*") if p.name not in _UNVETTED]
        lines = (line for path in paths for line in read_text(path, "utf-8").lower().split("\n"))
        listed.update(set(filter(WORD.fullmatch, (x.partition("#")[0].strip() for x in lines))))
    if not listed:
        raise FileNotFoundError(f"{cspell} holds none of cspell's dictionaries")
    in_prose, in_names = (Counter({row[0]: int(row[at]) for row in rows}) for at in (1, 2))
    return Jargon(in_prose, in_names, listed)
