"""The examples in docstrings and in the README give what they show, and every public name has
a docstring that names each of its arguments.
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


def test_examples_in_the_readme():
    page = (ROOT / "README.md").read_text("utf-8").replace("```", "")
    test = doctest.DocTestParser().get_doctest(page, {}, "README.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 0) == (0, True)


def public_functions():
    for name in predictor.__all__:
        value = getattr(predictor, name)
        if inspect.isclass(value):
            members = ((each, getattr(value, each)) for each in vars(value) if each[0] != "_")
            yield from ((f"{name}.{n}", m) for n, m in members if callable(m))
        elif inspect.isroutine(value):
            yield name, value


@pytest.mark.parametrize(
    ("name", "function"),
    dict(public_functions()).items(),
    ids=lambda v: v if isinstance(v, str) else "",
)
def test_each_argument_is_described(name, function):
    text = inspect.getdoc(function)
    assert text
    arguments = set(inspect.signature(function).parameters) - {"self"}
    assert "arguments are those of" in text or arguments <= set(re.findall(r"\w+", text))
