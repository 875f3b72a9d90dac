"""What it costs to read two languages at once, against each language's model alone.

    python -m benchmarks.two_languages de lang-de-test.txt chat-dev.jsonl [--changes]

The first file has one right sentence a line, and each gets a blind slip as in `languages.py`. The
second is English, with the fields "noisy" and "clean". The sentences of the two take turns, six to
a paragraph. Alone, each model reads the same paragraphs without the other language's sentences.

Errors left are the words of the noisy text that are still wrong after `correct`. Damage is the
words of the right text that it changes. Letters typed are those that a menu of five leaves.
"""

from __future__ import annotations

import argparse
import json
import random
from collections import Counter

from rapidfuzz.distance import Levenshtein

from benchmarks.languages import MIN_LENGTH, WORD, blind_slip, one_error_a_sentence
from predictor import Predictor, apply_edits, read_lines


def with_slips(lines, rng):
    """Pairs of a sentence with a slip, and the sentence."""
    letters = [letter for letter in "".join(lines) if letter.islower()]
    slips = one_error_a_sentence(
        lines,
        lambda word: blind_slip(word, letters, rng),
        lambda word: len(word) >= MIN_LENGTH and word[1:].islower(),
        rng,
    )
    return [(text, text[:at] + meant + text[at + len(typed) :]) for text, at, typed, meant in slips]


def corrected(predictor, sentences, gap):
    """Each sentence, as it comes out when they are all corrected as one paragraph."""
    edits, start = predictor.correct(gap.join(sentences)).edits, 0
    for sentence in sentences:
        end = start + len(sentence)
        yield apply_edits(sentence, [e.moved(-start) for e in edits if start <= e.start < end])
        start = end + len(gap)


def faults(predictor, paragraphs, gap):
    """For each language, the errors left and the damage; and the sentences that were damaged."""
    counts, damaged = Counter(), set()
    for paragraph in paragraphs:
        languages, noisy, clean = zip(*paragraph, strict=True)
        for measure, typed in [("errors left", noisy), ("damage", clean)]:
            results = corrected(predictor, typed, gap)
            for language, result, meant in zip(languages, results, clean, strict=True):
                counts[language, measure] += Levenshtein.distance(result.split(), meant.split())
                if measure == "damage" and result != meant:
                    damaged.add((meant, result))
    return counts, damaged


def keystrokes(predictor, paragraphs, gap):
    """For each language, the letters that are typed if each word is taken from a menu of five."""
    counts = Counter()
    for paragraph in paragraphs:
        before = ""
        for language, _, sentence in paragraph:
            for word in WORD.finditer(sentence):
                for at in range(word.start(), word.end()):
                    if word[0] in [
                        each.text for each in predictor.complete(before + sentence[:at])
                    ]:
                        break
                    counts[language, "letters typed"] += 1
            before += sentence + gap
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("language", help="a code such as de")
    parser.add_argument("text", help="a file with one right sentence a line")
    parser.add_argument("english", help="a JSON Lines file of noisy and clean English")
    parser.add_argument(
        "--paragraph", type=int, default=3, help="sentences of each language in one"
    )
    parser.add_argument("--gap", default=" ", help="what stands between two sentences")
    parser.add_argument("--typed", type=int, default=40, help="paragraphs to measure completion on")
    parser.add_argument("--changes", action="store_true", help="list the damage that mixing adds")
    given = parser.parse_args()
    other = with_slips(list(filter(str.strip, read_lines(given.text))), random.Random(0))
    english = [(row["noisy"], row["clean"]) for row in map(json.loads, read_lines(given.english))]
    turns = [
        row
        for first, second in zip(other, english, strict=False)
        for row in [(given.language, *first), ("en", *second)]
    ]
    size = 2 * given.paragraph
    paragraphs = [turns[at : at + size] for at in range(0, len(turns), size)]

    def measured(name, paragraphs):
        predictor = Predictor.load(name)
        counts, damaged = faults(predictor, paragraphs, given.gap)
        counts.update(keystrokes(predictor, paragraphs[: given.typed], given.gap))
        return counts, damaged

    mixed, damaged = measured(f"{given.language},en", paragraphs)
    print(f"{len(turns) // 2} sentences of each\n{'':20}  alone  mixed  ratio")
    for language in (given.language, "en"):
        own = [[row for row in paragraph if row[0] == language] for paragraph in paragraphs]
        alone, damaged_alone = measured(language, own)
        damaged -= damaged_alone
        for key, count in alone.items():
            print(f"{' '.join(key):20}{count:7}{mixed[key]:7}{mixed[key] / max(count, 1):7.2f}")
    for meant, result in sorted(damaged) if given.changes else ():
        print(f"\n{meant}\n{result}")


if __name__ == "__main__":
    main()
