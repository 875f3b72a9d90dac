"""The models that `predictor train --language` keeps in the user's data folder, by their names.

A name is a language's code, with a region if the user gave one: "de", or "de-CH". Several models
are named with commas between them: "de,en".
"""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from predictor.errors import InputError
from predictor.text.languages import ENGLISH, LANGUAGES, Language

if TYPE_CHECKING:
    from predictor.files.text_io import FilePath

BUNDLED = "english"
_NAME = re.compile(r"([a-zA-Z]{2,3})(?:[_-]([a-zA-Z]{2}))?")


def languages_folder() -> Path:
    """$PREDICTOR_LANGUAGES if that is set, or else a folder in the platform's user-data folder."""
    if folder := os.environ.get("PREDICTOR_LANGUAGES"):
        return Path(folder).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("predictor", appauthor=False) / "languages"


def installed_languages() -> dict[str, Path]:
    """The name and the file of each language that `install_language` has built for this user."""
    files = sorted(languages_folder().glob("*.model"), key=lambda file: file.stem)
    return {file.stem: file for file in files if standard_name(file.stem) == file.stem}


def standard_name(name: str) -> str | None:
    """A name such as "de_ch" in the form "de-CH"; None if it is not that of a language."""
    found = _NAME.fullmatch(name)
    if not found or found[1].lower() not in LANGUAGES:
        return None
    return found[1].lower() + (f"-{found[2].upper()}" if found[2] else "")


def language_called(dictionary: str) -> str | None:
    """The standard name for what a spelling checker's client calls a dictionary.

    That may be a code with more after it, as "de_DE_frami" is, or a name in English: "german".
    """
    by_name = (code for code, each in LANGUAGES.items() if each.name.lower() == dictionary.lower())
    code = re.match(rf"{_NAME.pattern}(?![a-zA-Z])", dictionary)
    return next(by_name, None) or (standard_name(code[0]) if code else None)


def language_named(name: str) -> Language:
    """The language of a name such as "de" or "de-CH"."""
    if not (standard := standard_name(name)):
        raise InputError(
            f"there is no word list for {name!r}; choose one of {', '.join(sorted(LANGUAGES))}, "
            "or train on text of your own"
        )
    return LANGUAGES[standard.partition("-")[0]]


def place_for(name: str) -> Path:
    """Where the model of this name is kept. Its folder is made if need be."""
    language_named(name)
    languages_folder().mkdir(parents=True, exist_ok=True)
    return languages_folder() / f"{standard_name(name)}.model"


def installed_name(name: str) -> str | None:
    """The installed model that best serves a name: "de-AT" itself, or "de", or any other German."""
    if not (standard := standard_name(name)):
        return None
    code = standard.partition("-")[0]
    names = [each for each in installed_languages() if each.partition("-")[0] == code]
    return standard if standard in names else next(iter(names), None)


def absolute_model(model: str | None, folder: FilePath = "") -> str | None:
    """`--model`, as it is meant in `folder`, in a form that means the same in any folder."""
    files = model_files(model, folder)
    return model and ",".join(os.path.abspath(file) if file else BUNDLED for file in files)


def model_files(model: FilePath | None, folder: FilePath = "") -> list[str | None]:
    """The `model_file` of each model that a user means by `--model`."""
    names = _listed_models(model, folder) if isinstance(model, str) else [model]
    return list(dict.fromkeys(model_file(name, folder) for name in names))


def _listed_models(model: str, folder: FilePath) -> list[str]:
    """The items of a list such as "de,en". A comma that is part of a file's path parts nothing."""
    items, names = model.split(","), []
    while items:
        paths = (",".join(items[:count]) for count in range(len(items), 0, -1))
        file = next((path for path in paths if os.path.isfile(os.path.join(folder, path))), None)
        names.append(file or items[0].strip())
        del items[: names[-1].count(",") + 1]
    is_list = len(names) > 1 and any(_is_model(name, folder) for name in names)
    if is_list and not all(names):
        raise InputError(f"a name is missing in {model!r}; name two models as in de,en")
    return names if is_list else [model]


def _is_model(name: str, folder: FilePath) -> bool:
    return bool(name == BUNDLED or standard_name(name) or os.path.isfile(Path(folder, name)))


def model_file(model: FilePath | None, folder: FilePath = "") -> str | None:
    """The path of the file that a user means by `--model`, or None for the bundled model.

    That is a file in `folder`, if there is one of that name. If not, a language's name stands for
    its installed model. Only a str can be a name.
    """
    if model is None:
        return None
    if isinstance(model, str) and "," in model and len(_listed_models(model, folder)) > 1:
        raise InputError(
            f"{model} names several models, which can only correct and complete together; name one"
        )
    path = os.path.join(folder, model)
    is_name = isinstance(model, str) and (model == BUNDLED or standard_name(model))
    if not is_name or os.path.isfile(path):
        return path
    if name := installed_name(str(model)):
        return str(installed_languages()[name])
    if model == BUNDLED or (language := language_named(str(model))) is ENGLISH:
        return None
    raise InputError(
        f"there is no file {model}, and {language.name} is not installed; "
        f"run: predictor train --language {standard_name(str(model))}"
    )
