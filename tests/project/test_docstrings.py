"""The examples in docstrings give what they show, and every public name has a docstring that
describes each of its arguments.
"""

import doctest
import inspect
import re
from importlib import import_module

import pytest

import predictor
from support.needs import ROOT

MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("predictor/**/*.py"))
    if re.search(r"(?m)^ *>>> \w", path.read_text("utf-8"))
]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", MODULES)
def test_examples_in_docstrings(name):
    failed, attempted = doctest.testmod(import_module(name), optionflags=doctest.ELLIPSIS)
    assert (failed, attempted > 0) == (0, True)


def public_functions():
    for name in predictor.__all__:
        value = getattr(predictor, name)
        if inspect.isclass(value):
            members = ((each, getattr(value, each)) for each in vars(value) if each[0] != "_")
            yield from ((f"{name}.{n}", m) for n, m in members if callable(m))
        elif inspect.isroutine(value):
            yield name, value


FUNCTIONS = dict(public_functions())


def arguments_of(function):
    return set(inspect.signature(function).parameters) - {"self"}


def listed(text):
    """The names that have an entry under "Args:". Several may share one."""
    section = "".join(re.findall(r"(?m)^Args:\n((?: .*\n?)+)", text))
    entries = re.findall(r"(?m)^    ([\w*, ]+): +\S", section)
    return set(re.findall(r"\w+", " ".join(entries)))


def undescribed(name, function):
    """An argument needs an entry, or its name in backticks, or a pointer to a function with it."""
    text = inspect.getdoc(function)
    missing = arguments_of(function) - listed(text) - set(re.findall(r"`(\w+)`", text))
    if pointer := re.search(r"arguments are those of `(\w+)`", text):
        missing -= arguments_of(FUNCTIONS[re.sub(r"\w+$", pointer[1], name)])
        parameters = inspect.signature(function).parameters.values()
        missing -= {each.name for each in parameters if each.kind is each.VAR_KEYWORD}
    return missing


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_argument_is_described(name):
    function = FUNCTIONS[name]
    assert inspect.getdoc(function)
    assert undescribed(name, function) == set()
    assert listed(inspect.getdoc(function)) <= arguments_of(function)


def test_a_name_in_passing_is_no_description():
    def function(text, k, seed, colour):
        """Take `k` words of the text, in any colour. The arguments are those of `tokenize`.

        Args:
            seed: What decides the colour.
        """

    assert undescribed("function", function) == {"colour"}
