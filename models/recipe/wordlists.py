"""What dictionaries and frequency lists say about English words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from predictor.text.characters import fold

NOT_LISTED = 100
OWN_LISTS = Path(__file__).with_name("lists")
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
_NEIGHBOURS = ("de", "fr", "es", "it", "pt", "nl", "sv", "pl", "id", "tr", "ro", "cs", "fi")


class WordLists:
    """SCOWL's lists, whose sizes run from 10 (the commonest words) to 95, and Hunspell's en_US."""

    def __init__(self, scowl: Path, hunspell: Path) -> None:
        self.size: dict[str, int] = {}
        self.common_size: dict[str, int] = {}  # as a word in lower case
        self.written: dict[str, str] = {}
        self._by_spelling: dict[str, set[str]] = {}
        for path in sorted(scowl.glob("*.[0-9][0-9]"), key=lambda path: (path.suffix, path.name)):
            spelling = path.name.partition("-")[0]
            size = max(int(path.suffix[1:]), 0 if spelling in _SPELLINGS else 70)
            if size > 80:
                continue
            for written in path.read_text("utf-8").split():
                word = fold(written)
                self.size[word] = min(size, self.size.get(word, NOT_LISTED))
                if written.islower():
                    self.common_size[word] = min(size, self.common_size.get(word, NOT_LISTED))
                if written.islower() or word not in self.written:
                    self.written[word] = written
                self._by_spelling.setdefault(spelling, set()).add(word)
        if not self.size:
            raise FileNotFoundError(f"{scowl} holds no SCOWL lists; install Debian's scowl")
        marked = re.findall(r"(?m)^(\w+)/\w*!", hunspell.read_text("utf-8"))
        patterns = "|".join([*marked, *listed_in("taboo.txt")])
        self.taboo = re.compile(rf"(?:{patterns})(?:e?s|'s)?(?<!assess)(?<!spices)(?<!japes)")

    def is_listed(self, word: str, size: int) -> bool:
        return self.size.get(word, NOT_LISTED) <= size

    def variants(self, words: Iterable[str]) -> list[tuple[str, str]]:
        """The (American, British) spellings of one word, among `words`."""
        known = set(words)
        american, british = (self._by_spelling[name] & known for name in ("american", "british"))
        only_american = sorted(american - british)
        pairs = []
        for word in sorted(british - american):
            found = process.extract(
                _americanised(word), only_american, scorer=Levenshtein.distance, score_cutoff=1
            )
            exact = [variant for variant, distance, _ in found if not distance]
            near = [variant for variant, _, _ in found if variant[-1] == word[-1]]
            pairs += [(variant, word) for variant in (exact or near)[:1]]
        return pairs


def listed_in(name: str) -> list[str]:
    """The lines of one of the recipe's own lists, less its comments."""
    lines = (OWN_LISTS / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def chat_spellings() -> set[str]:
    return {word for line in listed_in("chat_spellings.txt") for word in line.split()}


def _americanised(word: str) -> str:
    for british, american in (("our", "or"), (r"(?<=..[iy])s(?=[eai])", "z"), ("[ao]e(?=..)", "e")):
        word = re.sub(british, american, word)
    return re.sub(r"(?<=[tbg])re(?=s?$|'s$)", "er", re.sub("ogue", "og", word))


def zipf_frequencies(language: str, most: int | None = None) -> dict[str, float]:
    """log10 of uses in a thousand million words, from the wordfreq package."""
    import wordfreq

    found = {}
    for centibels, words in enumerate(wordfreq.get_frequency_list(language)):
        found.update({fold(word): 9 - centibels / 100 for word in words if WORD.fullmatch(word)})
        if most and len(found) >= most:
            break
    return found


def neighbour_languages() -> list[dict[str, float]]:
    """The commonest words of other languages that are written in Latin letters."""
    return [zipf_frequencies(language, 20_000) for language in _NEIGHBOURS]
