"""The stages of the recipe: what each is made by, and what it is made from."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from models.recipe.cache import Stage
from models.recipe.class_model import class_model
from models.recipe.corpus import read_sources
from models.recipe.english_sets import english_sets
from models.recipe.error_model import learn_channel, learn_respeller, learn_typist
from models.recipe.fitting import PLANS, fit_ranker
from models.recipe.folds import build_lexicons
from models.recipe.general_sets import general_sets
from models.recipe.jargon import read_jargon
from models.recipe.known_misspellings import known_misspellings
from models.recipe.labelled import read_findings, read_labelled, read_misspellings
from models.recipe.ngram_file import build_ngrams, general_model
from models.recipe.real_text import real_texts
from models.recipe.respelling import pronunciations
from models.recipe.rows import rows_of
from models.recipe.shared_tables import article_sections
from models.recipe.spelling_file import Ingredients
from models.recipe.training_set import Simulator
from models.recipe.word_counts import count_words
from models.recipe.wordlists import WordLists
from predictor.spelling.decoder.lattice_fields import FIRST_SWEEP
from predictor.spelling.speller import RANKERS

# The parts of the package whose code a stage's result depends on.
NGRAMS = ["lm", "text"]
LEXICON = ["spelling/channel", "spelling/lexicon", "text"]
SAMPLES = ["training/rankers/keyboard.py", "training/rankers/samples.py", "text"]
DECODER = ["spelling/decoder", "rescoring", "training/rankers/examples.py"]
NETWORK = ["spelling/decoder/ranker.py", "training/rankers/network.py"]


class Data(NamedTuple):
    """Where the recipe's data is. models/README.md describes it."""

    corpus: Path
    sets: Path
    scowl: Path
    hunspell: Path
    cspell: Path


def stages(data: Data, scale: float) -> dict[str, Stage]:
    """`scale` is the share of the simulated text and of the steps of each fit."""
    return {
        **_reading(data),
        "ngrams": Stage(build_ngrams, "corpus web code pairs lists jargon", NGRAMS),
        "model": Stage(general_model, "ngrams", is_saved=False),
        "classes": Stage(class_model, "model corpus", NGRAMS),
        "counts": Stage(count_words, "model corpus lists"),
        "articles": Stage(article_sections, "corpus sounds", LEXICON),
        "real": Stage(real_texts, "web chat code commits findings misspellings lists", ["text"]),
        "respeller": Stage(learn_respeller, "sounds counts"),
        "channel": Stage(learn_channel, "real misspellings respeller counts", LEXICON),
        "typist": Stage(learn_typist, "model real misspellings respeller counts lists", SAMPLES),
        "ingredients": Stage(
            Ingredients, "classes channel counts articles sounds lists", is_saved=False
        ),
        "lexicons": Stage(build_lexicons, "model ingredients jargon real misspellings", LEXICON),
        "simulator": Stage(
            Simulator, "typist jargon misspellings", options={"scale": scale}, is_saved=False
        ),
        "english.sets": Stage(english_sets, "lexicons real corpus simulator counts lists", SAMPLES),
        "general.sets": Stage(general_sets, "corpus simulator channel lexicons", SAMPLES),
        **{name: stage for each in PLANS for name, stage in _fitting(each, scale).items()},
    }


def earlier_rankers(ranker: str) -> list[str]:
    """The rankers that a site passes through before it reaches this one."""
    return [f"{kind_of(ranker)}.{name}" for name in RANKERS[FIRST_SWEEP : mode_of(ranker)]]


def kind_of(ranker: str) -> str:
    return ranker.partition(".")[0]


def mode_of(ranker: str) -> int:
    return RANKERS.index(ranker.partition(".")[2])


def _fitting(ranker: str, scale: float) -> dict[str, Stage]:
    needs = " ".join([f"{kind_of(ranker)}.sets", *earlier_rankers(ranker)])
    return {
        f"{ranker}.rows": Stage(rows_of, needs, DECODER, {"mode": mode_of(ranker)}),
        ranker: Stage(fit_ranker, f"{ranker}.rows", NETWORK, {"ranker": ranker, "scale": scale}),
    }


def _reading(data: Data) -> dict[str, Stage]:
    def read(reader: Callable[..., object], **files: Path) -> Stage:
        return Stage(reader, options=files, is_saved=False)

    pairs = {n: data.sets / f"pairs-train-{n}.tsv" for n in ("codespell", "typos", "wikipedia")}
    return {
        "corpus": read(read_sources, corpus=data.corpus),
        **{
            name: read(read_labelled, path=data.sets / f"{name}-train.jsonl")
            for name in ("web", "chat", "code", "commits")
        },
        "findings": read(read_findings, path=data.sets / "findings-train.jsonl"),
        "pairs": read(read_misspellings, **pairs),
        "lists": read(WordLists, scowl=data.scowl, hunspell=data.hunspell),
        "jargon": read(read_jargon, code_words=data.sets / "code-words.tsv", cspell=data.cspell),
        "sounds": read(pronunciations),
        "misspellings": Stage(known_misspellings, "pairs lists", is_saved=False),
    }
