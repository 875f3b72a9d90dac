"""The language codes that the service answers to, and the model for each."""

from __future__ import annotations

import re
import threading
from typing import NamedTuple

from starlette.exceptions import HTTPException

from predictor import (
    Dialect,
    InputError,
    LanguageModel,
    Predictor,
    PredictorError,
    installed_languages,
)
from predictor.apps.exit_status import describe
from predictor.apps.service.reloading import LiveModels, log
from predictor.apps.service.settings import Settings
from predictor.files.installed_languages import language_named
from predictor.files.stamps import file_stamp

# LanguageTool's own codes. The last four mix the two spellings, so they are held to neither.
_ENGLISH = {
    "en": "English",
    "en-US": "English (US)",
    "en-GB": "English (GB)",
    "en-AU": "English (Australian)",
    "en-CA": "English (Canadian)",
    "en-NZ": "English (New Zealand)",
    "en-ZA": "English (South African)",
}
_DIALECTS: dict[str, Dialect] = {"en-US": "american", "en-GB": "british"}
_SAMPLE = 60  # words that tell the language of a text
_UNKNOWN = -8.0  # log10 of the probability of one that a model lacks


class Language(NamedTuple):
    code: str
    name: str
    dialect: Dialect | None = None
    file: str | None = None  # of an installed language; None for the model in service

    @property
    def short_code(self) -> str:
        return _short(self.code)


class Languages:
    """The model in service, and the installed languages, each loaded when it is asked for."""

    def __init__(self, live: LiveModels) -> None:
        self._live, self._lock = live, threading.Lock()
        self._loaded: dict[str, tuple[object, Predictor | None]] = {}

    def offered(self) -> list[Language]:
        """The languages to list, with those of the models in service first."""
        models = self._live.for_documents.models
        own = list(dict.fromkeys(language for model in models for language in self._own(model)))
        return own + [
            Language(name, language_named(name).name, None, str(file))
            for name, file in installed_languages().items()
            if all(_short(name) != each.short_code for each in own)
        ]

    def chosen(self, code: str, preferred: list[str], text: str) -> Language:
        """The language that a request names. With "auto", the text keeps its own dialect."""
        offered = self.offered()
        wanted = self._detected(offered, text).code if code == "auto" else code
        variants = [each for each in offered if each.short_code == _short(wanted)]
        if not variants:
            raise InputError(
                f"language must be auto or one of {', '.join(x.code for x in offered)}"
            )
        by_code = {each.code.lower(): each for each in variants}
        names = (
            each.lower().replace("_", "-") for each in (preferred if code == "auto" else [code])
        )
        found = next((by_code[name] for name in names if name in by_code), variants[0])
        return found._replace(dialect=None) if code == "auto" else found

    def predictor_for(self, language: Language) -> Predictor:
        """The predictor for a language. It is an error if its file is damaged."""
        if predictor := self._usable(language):
            return predictor
        raise HTTPException(
            500, f"the model of {language.name} cannot be loaded; the server's log says why"
        )

    def _usable(self, language: Language) -> Predictor | None:
        """An installed language is loaded, or fails to, once for each version of its file."""
        if not language.file:
            return self._live.for_documents
        with self._lock:
            version, settings = file_stamp(language.file), self._live.settings
            if language.file not in self._loaded or self._loaded[language.file][0] != version:
                try:
                    loaded = Predictor.load(language.file, settings.profile, shared=settings.shared)
                except (PredictorError, OSError) as error:
                    log.warning("cannot serve %s: %s", language.name, describe(error))
                    loaded = None
                self._loaded[language.file] = version, loaded
            return self._loaded[language.file][1]

    def _detected(self, offered: list[Language], text: str) -> Language:
        """The language in which the first words of a text are likeliest, each taken alone."""
        rivals = {self._own(model)[0]: model for model in self._live.for_documents.models}
        for each in offered:
            if each.file and (installed := self._usable(each)):
                rivals[each] = installed.model
        words = re.findall(r"[^\W\d_]+", text[: 20 * _SAMPLE])[:_SAMPLE]

        def logprob(language: Language) -> float:
            model = rivals[language]
            known = (word for word in words if word.lower() in model.vocabulary)
            return sum(max(model.logprob(word) - _UNKNOWN, 0.0) for word in known)

        return max(rivals, key=logprob) if len(rivals) > 1 else offered[0]

    def _own(self, model: LanguageModel) -> list[Language]:
        return _of_model(self._live.settings, model.info().get("language"))


def _of_model(settings: Settings, built_for: str | None) -> list[Language]:
    """The languages of the model in service. Only the bundled one can hold a text to a dialect."""
    if built_for and built_for != _short(settings.language):
        return [Language(built_for, language_named(built_for).name)]
    if _short(settings.language) != "en":
        return [Language(settings.language, settings.language)]
    dialects = {} if settings.model else _DIALECTS
    return [Language(code, name, dialects.get(code)) for code, name in _ENGLISH.items()]


def _short(code: str) -> str:
    return code.replace("_", "-").partition("-")[0].lower()
