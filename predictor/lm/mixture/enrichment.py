"""Add richer models to a model: learn each from text, and fit their weights by EM."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np

from predictor.errors import InputError
from predictor.files.documents import read_documents, split
from predictor.files.permissions import barriers_of
from predictor.files.text_io import Paths, list_files
from predictor.lm.encoded_texts import Texts
from predictor.lm.estimation.pipeline import check_order, train_on_ids
from predictor.lm.estimation.smoothing import SMOOTHERS
from predictor.lm.measures.pair_counts import count_pairs
from predictor.lm.mixture.classes import class_members
from predictor.lm.mixture.clustering import exchange_clustering
from predictor.lm.mixture.component import Stored
from predictor.lm.mixture.mixture import Mixture
from predictor.lm.mixture.storage import PREFIXES, nested, replaced
from predictor.lm.mixture.topics import learn_topics
from predictor.lm.mixture.triggers import learn_triggers
from predictor.lm.model import LanguageModel
from predictor.lm.transforms.interpolation import fit_mixture_weights
from predictor.lm.trie import Trie
from predictor.lm.vocabulary import BOS, EOS, SPECIALS
from predictor.text.characters import compose

HELD_OUT_SHARE, HELD_OUT_TOKENS = 0.1, 200_000
MAX_FITTED_TOKENS, EM_ROUNDS = 1_000_000, 200
NEGLIGIBLE_SHARE = 0.02  # with less held out than this, the models are not learned again from all
SAMPLE_TOKENS, FEW_MISSED = 10_000, 0.01  # to tell whether the n-grams have seen a text
MAX_DOCUMENT_LENGTH = 2000  # tokens; a longer one drifts from its subject, and is learned in pieces
LIMITS = {"classes": 2000, "topics": 1000, "triggers": 10**8, "cache": 10**6}
UNLISTED = "<other>"


def enrich(
    model: LanguageModel,
    paths: Paths,
    *,
    classes: int | Mapping[str, str] = 0,
    topics: int = 0,
    triggers: int = 0,
    cache: int = 0,
    class_order: int = 3,
    documents: str = "line",
    held_out: Paths | None = None,
    seed: int = 0,
    encoding: str | None = None,
) -> LanguageModel:
    """Mix a model with class, topic, trigger and cache models that are learned from text.

    They replace any that the model has. docs/models.md explains each.

    Args:
        model: The n-gram model. It is left unchanged.
        paths: The text files or folders to learn from.
        classes: How many word classes to find, or a mapping from each word to its class.
        topics: How many topics to find.
        triggers: How many trigger pairs to keep.
        cache: How many tokens the cache remembers.
        class_order: The order of the class n-grams.
        documents: What counts as one text: a "line", a "paragraph" or a "file".
        held_out: Files to fit the weights to, which the model was not trained on. By default, part
            of the text is used.
        seed: Decides the topics' random start, and which part is held out.
        encoding: The files' encoding. By default it is detected.

    >>> from predictor import train
    >>> from pathlib import Path
    >>> _ = Path("tea.txt").write_text("I like green tea. We like green tea. I like cake.")
    >>> list(enrich(train("tea.txt"), "tea.txt", cache=100).info()["mixture"])
    ['ngrams', 'cache', 'bigram-cache']
    """
    sizes = {"classes": classes, "topics": topics, "triggers": triggers, "cache": cache}
    _check(model, seed, sizes)
    check_order(class_order)
    paths, held_out = list_files(paths), None if held_out is None else list_files(held_out)
    given = [classes] if isinstance(classes, Mapping) else []
    barriers = model.internals.archive.barriers | barriers_of([*paths, *(held_out or ())], given)
    texts = _read(model, paths, documents, encoding)

    def learn(part: Texts) -> LanguageModel:
        """The model with the richer ones, which have no weight yet."""
        header, sections = _class_model(model, part, classes, class_order) if classes else ({}, {})
        if topics:
            sections |= learn_topics(part, model.vocabulary, topics, seed)
        if triggers:
            sections |= learn_triggers(part, model.vocabulary, triggers)
        asked = {**sizes, "bigram-cache": cache}
        weights = {"ngrams": 1.0} | {name: 0.0 for name, size in asked.items() if size}
        header["richer"] = {"cache": int(cache), "weights": weights}
        return replaced(model, PREFIXES, (header, sections))

    if held_out is not None:
        rich, unseen = learn(texts), _read(model, held_out, documents, encoding)
        weights = fit_weights(rich, unseen, model.internals.trie)
    else:
        rich, weights = _fitted_to_a_part(model, texts, learn, seed)
    described = {**rich.internals.archive.header["richer"], "weights": weights}
    rich = replaced(rich, ("richer",), ({"richer": described}, {}))
    rich.internals.archive.behind(barriers)
    return rich


def fit_weights(rich: LanguageModel, held_out: Texts, ngrams: Trie) -> dict[str, float]:
    """The mixture's weights, by EM. A made-up token for each model keeps them all above zero."""
    mixture, held_out = Mixture(rich), held_out.sample(MAX_FITTED_TOKENS)
    columns = mixture.columns(held_out, ngrams)[held_out.ids != BOS]
    weights = fit_mixture_weights(np.vstack([columns, np.eye(columns.shape[1])]), rounds=EM_ROUNDS)
    return dict(zip(["ngrams", *mixture.components], weights.tolist(), strict=True))


def _fitted_to_a_part(
    model: LanguageModel, texts: Texts, learn: Callable[[Texts], LanguageModel], seed: int
) -> tuple[LanguageModel, dict[str, float]]:
    """Learn the richer models, and fit their weights to a part of the text that is held out."""
    held, share = np.zeros(len(texts.sizes), bool), HELD_OUT_TOKENS / len(texts.ids)
    if len(held) > 1:
        _, chosen = split(range(len(held)), min(HELD_OUT_SHARE, share), seed)
        held[chosen] = True
    if not _has_words(texts.only(~held)):
        held[:] = False
    training, testing, ngrams = texts.only(~held), texts.only(held), model.internals.trie
    if _was_trained_on(model, texts):
        # N-grams that have seen the held-out text would take all the weight.
        smoothing = model.smoothing if model.smoothing in SMOOTHERS else "kneser-ney"
        stand_in = train_on_ids(training.ids, len(model.vocabulary), model.order, smoothing)
        ngrams = LanguageModel(stand_in.pack()).internals.trie
    rich = learn(training)
    return rich if share < NEGLIGIBLE_SHARE else learn(texts), fit_weights(rich, testing, ngrams)


def _was_trained_on(model: LanguageModel, texts: Texts) -> bool:
    """Whether the model counted just as many tokens, or holds nearly every n-gram of a sample."""
    tokens = np.count_nonzero((texts.ids != BOS) & (texts.ids != EOS))
    if model.info().get("tokens") == tokens:
        return True
    sample, context = texts.sample(SAMPLE_TOKENS).ids.tolist(), model.internals.trie.context([])
    length = missed = 0
    for word in sample:
        length = 1 if word == BOS else min(length + 1, model.order)
        context.push(word)
        missed += context.matched() < length
    return missed < FEW_MISSED * len(sample)


def _class_model(
    model: LanguageModel, texts: Texts, classes: int | Mapping[str, str], order: int
) -> Stored:
    """The header entries and sections of a class model, with given or clustered classes."""
    size, reserved = len(model.vocabulary), len(SPECIALS)
    if isinstance(classes, Mapping):
        names, found = np.unique(_given_classes(model, classes), return_inverse=True)
    else:
        clusters = exchange_clustering(*count_pairs(texts.ids), size, min(classes, size))
        used, found = np.unique(clusters[reserved:], return_inverse=True)
        names = np.arange(len(used))
    found = np.r_[:reserved, reserved + found]
    header, sections = nested(train_on_ids(found[texts.ids], reserved + len(names), order).pack())
    # One more use is shared among all words, so that those that the text lacks stay possible.
    prior = model.frequencies.astype(float) + 1
    sections |= class_members(found, np.bincount(texts.ids, minlength=size) + prior / prior.sum())
    return {**header, "members.names": list(map(str, names))}, sections


def _given_classes(model: LanguageModel, classes: Mapping[str, str]) -> list[str]:
    given = {model.internals.key(word): compose(str(name)) for word, name in classes.items()}
    words = model.vocabulary[len(SPECIALS) :]
    if given.keys().isdisjoint(words):
        raise InputError(
            "the model has none of the words with a class; give each word, then its class"
        )
    return [given.get(word, UNLISTED) for word in words]


def _check(model: LanguageModel, seed: int, sizes: Mapping[str, object]) -> None:
    if not isinstance(model, LanguageModel):
        raise TypeError("enrich takes a LanguageModel; for a file, use LanguageModel.load(path)")
    model.internals.require_normalised("cannot be mixed with other models")
    if seed < 0:
        raise InputError(f"the seed is a whole number from 0 up, not {seed}")
    if not any(sizes.values()):
        raise InputError("there is nothing to add; ask for classes, topics, triggers or a cache")
    for name, size in sizes.items():
        if name == "classes" and isinstance(size, Mapping):
            continue
        if size is True or not isinstance(size, int | np.integer) or not 0 <= size <= LIMITS[name]:
            raise InputError(f"{name} takes a number from 0 to {LIMITS[name]:,}, not {size!r}")


def _read(model: LanguageModel, paths: Paths, unit: str, encoding: str | None) -> Texts:
    texts = Texts.encode(model.internals.scorer, read_documents(paths, unit, encoding))
    if not _has_words(texts):
        raise InputError("the text has no word that the model knows; give text in its language")
    return texts.cut(MAX_DOCUMENT_LENGTH)


def _has_words(texts: Texts) -> bool:
    return bool((texts.ids > EOS).any())
