"""A hidden Markov part-of-speech tagger: a class model in which a word may have several classes.

P(words, tags) = product of P(tag | previous tag) P(word | tag)

python examples/tagger.py [SENTENCE [TAGGED]]   TAGGED has a sentence of word/TAG on each line
"""

import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from predictor import enrich, read_documents, train

TAGGED = Path(__file__).parent / "data" / "tagged.txt"
RARE = 0.01  # added to counts, so that any word can take any tag


@dataclass
class Tagger:
    tags: list[str]
    words: dict[str, int]
    transitions: np.ndarray  # [previous, next]; the last row is <s> and the last column is </s>
    emissions: np.ndarray  # [word, tag]; the last row is for unknown words

    def tag(self, sentence):
        """The likeliest tags, by Viterbi's algorithm."""
        moves, (first, *rest) = np.log(self.transitions), np.log(self.emissions[self.ids(sentence)])
        best, came_from = moves[-1, :-1] + first, []
        for emission in rest:
            paths = best[:, None] + moves[:-1, :-1]
            came_from.append(paths.argmax(axis=0))
            best = paths.max(axis=0) + emission
        path = [(best + moves[:-1, -1]).argmax()]
        for previous in reversed(came_from):
            path.append(previous[path[-1]])
        return [self.tags[tag] for tag in reversed(path)]

    def reestimate(self, sentences):
        """One round of EM (Baum and Welch). Returns the log likelihood before it."""
        moves, uses = np.zeros_like(self.transitions), np.zeros_like(self.emissions)
        inner, likelihood = self.transitions[:-1, :-1], 0.0
        for ids in map(self.ids, sentences):
            emitted = self.emissions[ids]
            forward, backward = np.empty_like(emitted), np.empty_like(emitted)
            for at in range(len(ids)):  # each step is scaled, or long sentences would underflow
                arriving = forward[at - 1] @ inner if at else self.transitions[-1, :-1]
                likelihood += np.log(arriving @ emitted[at])
                forward[at] = shares(arriving * emitted[at])
            backward[-1] = self.transitions[:-1, -1]
            likelihood += np.log(forward[-1] @ backward[-1])
            for at in range(len(ids) - 1, 0, -1):
                ahead = emitted[at] * backward[at]
                backward[at - 1] = shares(inner @ ahead)
                moves[:-1, :-1] += shares(np.outer(forward[at - 1], ahead) * inner)
            posterior = shares(forward * backward, axis=1)
            moves[-1, :-1] += posterior[0]
            moves[:-1, -1] += posterior[-1]
            np.add.at(uses, ids, posterior)
        self.transitions, self.emissions = shares(moves + RARE, 1), shares(uses + RARE, 0)
        return likelihood

    def ids(self, sentence):
        return [self.words.get(word, -1) for word in sentence]


def from_tagged(sentences):
    """Train on lists of (word, tag). The transitions are a smoothed bigram model of the tags."""
    model = bigrams([[tag for _, tag in sentence] for sentence in sentences])
    tags, pairs = model.vocabulary[3:], [pair for sentence in sentences for pair in sentence]
    transitions = [
        [10 ** model.logprob(tag, [previous]) for tag in [*tags, "</s>"]]
        for previous in [*tags, "<s>"]
    ]
    words = {word: index for index, word in enumerate(dict(pairs))}
    uses = np.zeros((len(words) + 1, len(tags)))
    for word, tag in pairs:
        uses[words[word], tags.index(tag)] += 1
    uses[-1] = uses[uses.sum(axis=1) == 1].sum(axis=0)  # new words are like those seen once
    return Tagger(tags, words, shares(np.array(transitions), 1), shares(uses + RARE, 0))


def from_plain(sentences, tags, rounds=20):
    """Train on lists of words: start from the class model, and let EM loosen its classes."""
    members = bigrams(sentences, classes=tags).classes.members()
    class_of = {word: name for name, words in members.items() for word in words}
    tagger = from_tagged([[(word, class_of[word]) for word in words] for words in sentences])
    for _ in range(rounds):
        tagger.reestimate(sentences)
    return tagger


def bigrams(sentences, classes=0):
    with TemporaryDirectory() as folder:
        path = Path(folder, "sentences.txt")
        path.write_text("\n".join(map(" ".join, sentences)), "utf-8")
        model = train(path, order=2, tokenizer="whitespace")
        return enrich(model, path, classes=classes) if classes else model


def shares(counts, axis=None):
    return counts / counts.sum(axis, keepdims=True)


def read_tagged(path):
    return [[token.rsplit("/", 1) for token in line.split()] for line in read_documents(path)]


if __name__ == "__main__":
    words = "".join(sys.argv[1:2]).split() or ["they", "saw", "the", "saw", "in", "a", "shed"]
    tagged = read_tagged(sys.argv[2:] or TAGGED)
    taught = from_tagged(tagged)
    untaught = from_plain([[word for word, _ in pairs] for pairs in tagged], len(taught.tags))
    for name, tagger in (("tagged text", taught), ("plain text", untaught)):
        print(f"from {name}:", *map("{}/{}".format, words, tagger.tag(words)))
