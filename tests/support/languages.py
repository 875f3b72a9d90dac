"""Small models of other languages, built once for all tests from the system's dictionaries."""

from functools import cache
from importlib.util import find_spec

from predictor import InputError, LanguageModel, train_language
from predictor.files.hunspell_files import find_dictionary
from predictor.files.installed_languages import place_for
from support.needs import require

WORDS = 20_000
folder = None  # where the workers of one run keep these models; conftest.py sets it


def dictionary_of(code):
    require(find_spec("hunspell") and find_spec("wordfreq"), "the languages extra")
    try:
        return find_dictionary(code)
    except InputError:
        return require(None, f"a Hunspell dictionary for {code}")


@cache
def small_model(code):
    """A file is saved whole or not at all, so at worst two workers both build it."""
    file = folder / f"{code}.model"
    if not file.exists():
        train_language(code, dictionary=dictionary_of(code), max_words=WORDS).save(file)
    return LanguageModel.load(file)


def install(code, name=None):
    """Put a small model where the test's own commands look for installed languages."""
    small_model(code).save(place_for(name or code))
    return place_for(name or code)
