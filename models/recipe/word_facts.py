"""What the bundled lexicon knows of each word."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import permutations

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from models.recipe.jargon import Jargon
from models.recipe.labelled import Pair
from models.recipe.respelling import Sounds
from models.recipe.wordlists import (
    NOT_LISTED,
    WORD,
    WordLists,
    listed_in,
    neighbour_languages,
    zipf_frequencies,
)
from predictor import LanguageModel
from predictor.array_types import Array
from predictor.spelling.lexicon.builder import WordFacts, plain_facts
from predictor.spelling.lexicon.word_fields import (
    ACCEPTED,
    CAPITALISED,
    EMBARRASSING,
    FOREIGN,
    LISTED,
    OFFERED,
    ZIPF,
)
from predictor.spelling.model_kind import ModelKind

_LATIN = re.compile(r"[a-z'à-öø-ÿ]+")
_SHARED, _WIDESPREAD = 6, 20  # the projects that make a word right; that outvote a list of typos
_RAREST = 1.4  # the Zipf frequency below which a list's word says too little to be stored
_IZE = re.compile(r"(?<=....)iz(?=(?:e[drs]?|ers|ing|ations?|able)$)")  # "is" is as right there
_DOTTED = re.compile(r"[a-z]{1,3}(?:\.[a-z])+|[a-z]+\d+[a-z]?")


def english_facts(
    model: LanguageModel,
    lists: WordLists,
    jargon: Jargon,
    familiar: Mapping[Pair, int],
    misspellings: Sequence[Pair],
    used_in_chat: set[str],
) -> WordFacts:
    """Which words are accepted, offered and proposed, and the evidence on each.

    A word that is `used_in_chat` is accepted, but that alone does not make it offered.
    """
    words, counts = list(model.vocabulary), model.frequencies
    assert model.internals.casing
    zipf = {word: level for word, level in zipf_frequencies("en").items() if level >= _RAREST}
    foreign: dict[str, float] = {}
    for language in neighbour_languages():
        foreign.update({w: z for w, z in language.items() if z > foreign.get(w, 0)})
    used_in_chat = {word for word in used_in_chat if word in zipf or jargon.spread(word)}
    british = {_IZE.sub("is", word): at for at, word in enumerate(words) if _IZE.search(word)}
    everything = {
        *zipf,
        *foreign,
        *used_in_chat,
        *british,
        *(word for word in lists.size if not word.endswith("'s")),
    }
    listed = sorted(
        word
        for word in everything.difference(words)
        if _LATIN.fullmatch(word) and not word.endswith("'s")
    )
    evidence = plain_facts(words, counts, model.internals.casing.capitalised).evidence
    evidence = np.vstack([evidence, np.zeros((len(listed), evidence.shape[1]), np.uint8)])
    entries = words + listed
    evidence[:, LISTED] = [NOT_LISTED - _size(word, lists) for word in entries]
    evidence[:, ZIPF] = [25 * zipf.get(word, 0) for word in entries]
    evidence[:, FOREIGN] = [25 * foreign.get(word, 0) for word in entries]
    evidence[len(words) :, CAPITALISED] = [255 * (lists.written.get(w, w) != w) for w in listed]

    accepted = evidence[:, LISTED] >= NOT_LISTED - 70
    accepted[: len(words)] |= _is_established(words, counts, evidence)
    ids = {word: index for index, word in enumerate(words)}
    typos = {typed: meant for typed, meant in misspellings if not lists.is_listed(typed, 70)}
    for index, word in enumerate(words):
        is_vetted = jargon.in_dictionaries[word] and jargon.spread(word) > 3
        is_name = evidence[index, CAPITALISED] >= 220 and " " not in typos.get(word, "")
        if word in typos and len(word) > 3 and not is_vetted and not is_name:
            accepted[index] &= jargon.in_prose[word] >= _WIDESPREAD
        elif is_vetted or jargon.in_prose[word] >= _SHARED:
            accepted[index] = True
    for index, word in enumerate(words):
        if word.endswith("'s") and word[:-2] in ids and not lists.is_listed(word, 70):
            accepted[index] = accepted[ids[word[:-2]]]
    is_latin = np.array([bool(_LATIN.fullmatch(word) and WORD.fullmatch(word)) for word in words])
    is_dotted = np.array([bool(_DOTTED.fullmatch(word)) for word in words])
    is_taboo = np.array([bool(lists.taboo.fullmatch(word)) for word in words])
    accepted[: len(words)] |= is_taboo & (counts >= 10)
    offered = (accepted[: len(words)] & is_latin | is_dotted) & ~is_taboo
    also = used_in_chat | {word for word, american in british.items() if accepted[american]}
    accepted |= np.array([word in also for word in entries])
    flags = (ACCEPTED * accepted).astype(np.uint8)
    patterns = "|".join(listed_in("embarrassing.txt"))
    embarrassing = re.compile(f"(?:{patterns})(?:e?s|'s)?")
    is_embarrassing = np.array([bool(embarrassing.fullmatch(word)) for word in words])
    flags[: len(words)] |= (OFFERED * offered | EMBARRASSING * is_embarrassing).astype(np.uint8)

    is_basic = evidence[: len(words), LISTED] >= NOT_LISTED - 55
    is_used = (counts >= 6) | ((counts > 0) & (evidence[: len(words), LISTED] > 0))
    is_used |= np.array([jargon.spread(word) > 3 for word in words])
    by_typed: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for (typed, meant), level in (dict.fromkeys(misspellings, 1) | dict(familiar)).items():
        if typed in ids and meant in ids:
            by_typed[ids[typed]][ids[meant]] = level
    return WordFacts(
        flags,
        evidence,
        np.flatnonzero(offered & is_latin & (is_basic | is_used)),
        listed,
        [(ids[american], ids[british]) for american, british in lists.variants(ids)],
        by_typed,
        misspellings,
        kind=ModelKind.ENGLISH,
        confusable=30_000,
    )


def _size(word: str, lists: WordLists) -> int:
    return lists.size.get(word) or lists.size.get(word.removesuffix("'s"), NOT_LISTED)


def _is_established(words: list[str], counts: Array, evidence: Array) -> Array:
    """Words that no dictionary lists are accepted by use. One that is a single edit from a far
    commoner word may be a typo, so it must be much used, or be a name.
    """
    listed = evidence[: len(words), LISTED] >= NOT_LISTED - 70
    doubted = np.flatnonzero(~listed & (counts >= 2))
    common = np.flatnonzero(listed & (counts >= 40))
    neighbour = np.zeros(len(words))
    choices = [words[index] for index in common]
    for part in np.array_split(doubted, len(doubted) // 2000 + 1):
        distances = process.cdist(
            [words[index] for index in part],
            choices,
            scorer=OSA.distance,
            score_cutoff=1,
            dtype=np.uint8,
            workers=-1,
        )
        rows, columns = np.nonzero(distances <= 1)
        np.maximum.at(neighbour, part[rows], counts[common[columns]])
    is_name = evidence[: len(words), CAPITALISED] > 220
    is_alone = neighbour < 10 * counts
    in_wide_use = evidence[: len(words), ZIPF] >= 25 * 3.3
    is_known_elsewhere = evidence[: len(words), ZIPF] > 0
    return (
        (is_alone & (counts >= np.where(is_known_elsewhere, 3, 12)))
        | (is_name & (counts >= 8))
        | (in_wide_use & (counts >= 20))
    )


def familiar_confusions(
    real: Sequence[Pair], sounds: Mapping[str, Sounds], lists: WordLists
) -> dict[Pair, int]:
    """How well known the confusion of two words is.

    It is 1 if they sound or look alike, and 2 if they are alike when said quickly. Each doubling of
    the times that it was seen adds 2. To be seen the other way round counts a third as much.
    """
    words = [w for w, size in lists.common_size.items() if size <= 40 and (len(w) > 1 or w == "a")]
    basic = [word for word in words if lists.common_size[word] <= 20 and len(word) > 3]
    zipf = zipf_frequencies("en", 200)
    levels = _alike({word: _as_heard(sounds[word]) for word in words if word in sounds}, 1)
    levels |= _alike({word: re.sub(r"(.)\1|(?<=...)e$", r"\1", word) for word in basic}, 1)
    levels |= _alike({w: _weak_form(sounds[w]) for w in words if zipf.get(w, 0) > 6.5}, 2)
    for word in basic:
        for at in range(1, len(word) - 1):
            swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
            if lists.common_size.get(swapped, NOT_LISTED) <= 20 and swapped != word:
                levels[word, swapped] = 1
    seen = Counter(real)
    reversible = ((meant, typed) for typed, meant in seen if lists.common_size.get(typed, 99) <= 20)
    for typed, meant in {*seen, *reversible}:
        times = seen[typed, meant] + seen[meant, typed] / 3
        levels[typed, meant] = levels.get((typed, meant), 0) + 2 * round(math.log2(1 + times) + 0.1)
    return {pair: min(level, 10) for pair, level in sorted(levels.items()) if level}


def _alike(forms: Mapping[str, Hashable], level: int) -> dict[Pair, int]:
    """The pairs of words that have the same form."""
    groups: defaultdict[Hashable, list[str]] = defaultdict(list)
    for word, form in forms.items():
        groups[form].append(word)
    return {pair: level for group in groups.values() for pair in permutations(group, 2)}


def _as_heard(spoken: Sounds) -> Sounds:
    """Short vowels with no stress all sound the same: "affect" and "effect"."""
    return tuple("AH" if each in ("AH0", "IH0", "EH0") else each.rstrip("01") for each in spoken)


def _weak_form(spoken: Sounds) -> Sounds:
    """A small word in quick speech loses its "h" and its short vowel: "have" becomes "of"."""
    return tuple(re.sub(r"^(AH|AE|IH|AA)\d", "AH", each) for each in spoken if each != "HH")
