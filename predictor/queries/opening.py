"""Opens what a model has for search: its catalogue, and the model that stands for general text."""

from __future__ import annotations

import threading
from weakref import WeakValueDictionary

import numpy as np

from predictor.errors import InputError
from predictor.files.archive import Archive
from predictor.files.installed_languages import (
    BUNDLED,
    installed_languages,
    installed_name,
    language_named,
)
from predictor.files.stamps import file_stamp
from predictor.lm.model import LanguageModel
from predictor.lm.wordtable import read_table
from predictor.queries.catalogue import Catalogue
from predictor.queries.catalogue_counts import CatalogueCounts
from predictor.queries.index import LOG, QueryIndex
from predictor.queries.phrases import function_words
from predictor.queries.records import SECTION, Record, Records, record_sections
from predictor.spelling.lexicon.section_names import TRUSTED
from predictor.text.languages import ENGLISH

_languages: WeakValueDictionary[object, LanguageModel] = WeakValueDictionary()
_lock = threading.Lock()


def is_for_search(model: LanguageModel) -> bool:
    """Whether a model was given a catalogue or a log. If not, its words are never listed."""
    archive = model.internals.archive
    return "catalogue" in archive.header or f"{LOG}.ranks" in archive


def language_of(model: LanguageModel) -> str | None:
    """The name of the model that a catalogue leans on. None if it has general text of its own."""
    archive = model.internals.archive
    with archive.reading():
        name = archive.header.get("catalogue", {}).get("language")
        return name and str(name)


def general_model(model: LanguageModel) -> LanguageModel:
    """The model that judges the words which a catalogue lacks."""
    name = language_of(model)
    return language_model(name, model.internals.archive.shared) if name else model


def language_model(name: str, shared: bool = False) -> LanguageModel:
    """Bundled English or an installed language. All the catalogues of a process share one copy."""
    path = installed_languages()[found] if (found := installed_name(name)) else None
    if not path and name != BUNDLED and language_named(name) is not ENGLISH:
        raise InputError(
            f"the catalogue needs the language {name}, which is not installed; "
            f"run: predictor train --language {name}"
        )
    with _lock:
        key = path, file_stamp(path)
        return _languages.get(key) or _languages.setdefault(
            key, LanguageModel.load(path, shared=shared)
        )


def catalogue_of(model: LanguageModel) -> Catalogue | None:
    """A model's catalogue. An adapted model that stores none gets one of its words and queries."""
    archive = model.internals.archive
    if "catalogue" in archive.header:
        has_records = f"{SECTION}.rows" in archive
        return Catalogue(archive, Records(archive if has_records else _phrases_as_records(archive)))
    if TRUSTED not in archive:
        return None
    counts = CatalogueCounts(function_words(model))
    words = archive.checked(TRUSTED, np.uint32, below=len(model.vocabulary))
    # These words owe most of their frequency to the domain, so that gives back their uses in it.
    facts, frequencies = model.internals.provenance, model.frequencies
    scale = facts.get("domain_tokens", 0) / facts.get("domain_weight", 1) / float(frequencies.sum())
    uses = np.maximum(np.rint(frequencies[words] * scale), 1).astype(int).tolist()
    counts.add_terms({model.vocabulary[w]: n for w, n in zip(words.tolist(), uses, strict=True)})
    return counts.catalogue(dict(QueryIndex(archive).items()))


def _phrases_as_records(archive: Archive) -> Archive:
    """The records of a file of release 0.3.0, which has a table of phrases and no entries."""
    with archive.reading():
        header = archive.header["catalogue"]
        total, weak_words = float(header["phrase_weight"]), set(header["weak_words"])
    phrases = QueryIndex(archive, "catalogue.phrases").items()
    records = (Record(phrase, share * total) for phrase, share in phrases)
    log, terms = dict(QueryIndex(archive).items()), read_table(archive, "catalogue.terms").words()
    return Archive.build({}, record_sections(records, log, terms, weak_words))
