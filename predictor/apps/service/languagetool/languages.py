"""The language codes that the model answers to."""

from __future__ import annotations

from typing import NamedTuple

from predictor import Dialect, InputError
from predictor.apps.service.settings import Settings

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


class Language(NamedTuple):
    code: str
    name: str
    dialect: Dialect | None = None

    @property
    def short_code(self) -> str:
        return _short(self.code)


def offered(settings: Settings) -> list[Language]:
    """The languages to list. Only the bundled model can hold a text to one dialect."""
    if _short(settings.language) != "en":
        return [Language(settings.language, settings.language)]
    dialects = {} if settings.model else _DIALECTS
    return [Language(code, name, dialects.get(code)) for code, name in _ENGLISH.items()]


def chosen(languages: list[Language], code: str, preferred: list[str]) -> Language:
    """The language that a request names. With "auto", the text keeps the dialect that it has."""
    by_code = {each.code.lower(): each for each in languages}
    if code == "auto":
        variants = (by_code[each.lower()] for each in preferred if each.lower() in by_code)
        return next(variants, languages[0])._replace(dialect=None)
    if _short(code) != languages[0].short_code:
        raise InputError(f"language must be auto or one of {', '.join(x.code for x in languages)}")
    return by_code.get(code.lower().replace("_", "-"), languages[0])


def _short(code: str) -> str:
    return code.replace("_", "-").partition("-")[0].lower()
