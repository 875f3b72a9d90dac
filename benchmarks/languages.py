"""Accuracy in another language, beside Hunspell with the same dictionary.

    python -m benchmarks.languages de TEXT [--model FILE] [--autocorrect acor_de.dat]

TEXT has one sentence a line, and is taken to be right. The model is the installed one, unless one
is named; `--build` builds one first, and reports how long that took.

The model is trained on slips of the national keyboard and on rules for sounds. So the errors here
are made in other ways. A slip is blind: one letter is dropped, swapped, added or replaced, at any
place, and the new letter is drawn from the text, wherever its key may be. LibreOffice's AutoCorrect
list gives misspellings that its translators collected.
"""

from __future__ import annotations

import argparse
import html
import random
import re
import time
import unicodedata
import zipfile
from pathlib import Path

from hunspell import Hunspell
from rapidfuzz.distance import OSA

from predictor import Predictor, read_lines, train_language
from predictor.files.hunspell_files import find_dictionary

WORD = re.compile(r"[^\W\d_]+")
MIN_LENGTH = 4  # letters of a word that gets a slip
UNDOTTED = str.maketrans("ı", "i")


def blind_slip(word, letters, rng):
    while True:
        at, letter = rng.randrange(len(word)), rng.choice(letters)
        before, after = word[:at], word[at + 1 :]
        typed = rng.choice(
            [
                before + after,
                before + after[:1] + word[at] + after[1:],
                before + word[at] + letter + after,
                before + letter + after,
            ]
        )
        # A slip that moves or loses a capital could not be undone from the letters alone.
        if typed != word and (at or word.islower()):
            return typed


def without_accents(word):
    letters = unicodedata.normalize("NFD", word.translate(UNDOTTED))
    return "".join(each for each in letters if not unicodedata.combining(each))


def one_error_a_sentence(lines, change, is_fit, rng):
    """Each line with one fit word changed; and where that starts, the typo and the word."""
    for line in lines:
        if words := [found for found in WORD.finditer(line) if is_fit(found[0])]:
            word = rng.choice(words)
            typed = change(word[0])
            yield line[: word.start()] + typed + line[word.end() :], word.start(), typed, word[0]


def is_fixed(predictor, text, start, typed, meant):
    """Whether the edits at the typo restore the word. An optional letter may be either way."""
    edits = [
        e for e in predictor.correct(text).edits if e.start < start + len(typed) and start < e.end
    ]
    if len(edits) != 1:
        return False
    fixed = text[: edits[0].start] + edits[0].replacement + text[edits[0].end :]
    return plain(fixed) == plain(text[:start] + meant + text[start + len(typed) :])


def plain(text):
    return text.replace("ё", "е").replace("œ", "oe").replace("æ", "ae")


def first_suggestions(predictor, hunspell, pairs):
    """The share of typos, in percent, for which each program's first suggestion is the word."""
    ours = theirs = 0
    for typed, meant in pairs:
        others = [each.text for each in predictor.suggest(typed) if each.text != typed]
        ours += [plain(each).lower() for each in others[:1]] == [plain(meant).lower()]
        theirs += [plain(each).lower() for each in hunspell.suggest(typed)[:1]] == [
            plain(meant).lower()
        ]
    return (
        f"{100 * ours / len(pairs):.0f} (Hunspell {100 * theirs / len(pairs):.0f}) of {len(pairs)}"
    )


def collected_misspellings(path, is_right):
    """The entries of an AutoCorrect file that put one right word for a wrong one much like it."""
    entries = zipfile.ZipFile(path).read("DocumentList.xml").decode()
    for typed, meant in re.findall(r'abbreviated-name="(.*?)" block-list:name="(.*?)"', entries):
        typed, meant = html.unescape(typed), html.unescape(meant)
        is_like = plain(typed.lower()) != plain(meant.lower()) and OSA.distance(typed, meant) <= 2
        if typed.isalpha() and meant.isalpha() and len(typed) >= MIN_LENGTH and is_like:
            yield from [(typed, meant)] if is_right(meant) and not is_right(typed) else []


def share(results):
    results = list(results)
    return f"{100 * sum(results) / len(results):.0f} of {len(results)}" if results else "none"


def measure(predictor, hunspell, lines, sample, autocorrect, shows_changes):
    def is_right(word):
        try:
            return hunspell.spell(word)
        except UnicodeEncodeError:
            return False

    rng = random.Random(0)
    words = [word for line in lines for word in WORD.findall(line)]
    letters = [letter for letter in "".join(words) if letter.islower()]
    slips = list(
        one_error_a_sentence(
            lines,
            lambda word: blind_slip(word, letters, rng),
            lambda word: len(word) >= MIN_LENGTH and word[1:].islower(),
            rng,
        )
    )
    yield "fixed in a sentence, %", share(is_fixed(predictor, *each) for each in slips)

    changes = [(line, edit) for line in lines for edit in predictor.correct(line).edits]
    yield (
        "words changed in 10,000",
        f"{1e4 * len(changes) / len(words):.1f} ({len(changes)} of {len(words)})",
    )
    for line, edit in changes if shows_changes else ():
        around = line[max(edit.start - 25, 0) : edit.end + 25]
        yield f"  {edit.original} > {edit.replacement}", f"{edit.confidence:.2f} {around}"
    flagged = sum(len(predictor.check(line)) for line in lines)
    whole = [word for line in lines for word in re.findall(r"[^\W\d_]+(?:['’][^\W\d_]+)*", line)]
    rejected = sum(not is_right(word.replace("’", "'")) for word in whole)
    yield (
        "words doubted by `check` in 10,000",
        f"{1e4 * flagged / len(words):.0f} (Hunspell {1e4 * rejected / len(words):.0f})",
    )

    pairs = [(typed, meant) for _, _, typed, meant in slips if not is_right(typed)]
    pairs = rng.sample(pairs, min(sample, len(pairs)))
    yield "first suggestion, %", first_suggestions(predictor, hunspell, pairs)

    def loses_accents(word):
        bare = without_accents(word)
        return bare != word and is_right(word) and not is_right(bare)

    bare = one_error_a_sentence(lines, without_accents, loses_accents, rng)
    yield "dropped accents fixed, %", share(is_fixed(predictor, *each) for each in bare)

    if autocorrect and (pairs := list(collected_misspellings(autocorrect, is_right))):
        pairs = rng.sample(pairs, min(sample, len(pairs)))
        yield "first suggestion for AutoCorrect's, %", first_suggestions(predictor, hunspell, pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("language", help="a code such as de")
    parser.add_argument("text", help="a file with one right sentence a line")
    parser.add_argument("--model", help="a model file, in place of the installed language")
    parser.add_argument("--build", action="store_true", help="build the model, and time that")
    parser.add_argument("--autocorrect", help="LibreOffice's acor_*.dat file for the language")
    parser.add_argument("--sample", type=int, default=500, help="typos to ask Hunspell about")
    parser.add_argument("--changes", action="store_true", help="list the changes to the text")
    given = parser.parse_args()
    if given.build:
        start = time.perf_counter()
        predictor = Predictor(train_language(given.language))
        print(f"{'seconds to build':40}{time.perf_counter() - start:.0f}")
    else:
        predictor = Predictor.load(given.model or given.language)
    dic = Path(find_dictionary(given.language))
    hunspell = Hunspell(dic.stem, hunspell_data_dir=str(dic.parent))
    lines = [line for line in read_lines(given.text) if line.strip()]
    for name, figure in measure(
        predictor, hunspell, lines, given.sample, given.autocorrect, given.changes
    ):
        print(f"{name:40}{figure}", flush=True)


if __name__ == "__main__":
    main()
