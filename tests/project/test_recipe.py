"""The model's recipe, from a tiny corpus to a spelling file that corrects."""

import json
import random
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from predictor import LanguageModel
from predictor.files.archive import Archive
from predictor.spelling.corrector import Corrector
from predictor.spelling.speller import Speller
from support.needs import ROOT, require

SCOWL, HUNSPELL = Path("/usr/share/dict/scowl"), Path("/usr/share/hunspell/en_US.dic")
SUBJECTS = ["The team", "My friend", "An old server", "The parser", "Every student", "A goroutine"]
VERBS = ["receives", "believes", "checks", "separates", "returns", "ignores"]
THINGS = ["the message", "an error", "a letter", "their answer", "the privkey", "each request"]
TYPOS = {"receives": "recieves", "believes": "beleives", "message": "mesage", "their": "there"}


def sentences(count, rng):
    return [" ".join(map(rng.choice, (SUBJECTS, VERBS, THINGS))) + "." for _ in range(count)]


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines))


def write_data(folder):
    rng = random.Random(0)
    for genre in ("everyday", "prose", "technical"):
        write(folder / "corpus" / genre / f"{genre}.txt", sentences(4000, rng))
    for name in ("web", "chat", "code", "commits"):
        rows = []
        for number, clean in enumerate(sentences(800, rng)):
            words = (TYPOS.get(word, word) if number % 3 == 0 else word for word in clean.split())
            origin = {"web": {}, "chat": {"source": "ubuntu-irc"}}.get(
                name, {"repo": f"p{number % 8}"}
            )
            rows.append(json.dumps({"noisy": " ".join(words), "clean": clean, **origin}))
        write(folder / "sets" / f"{name}-train.jsonl", rows)
    finding = {"repo": "p1", "before": "A ", "word": "mesage", "after": ".", "meant": "message"}
    write(folder / "sets/findings-train.jsonl", [json.dumps(finding)])
    write(folder / "sets/pairs-train-wikipedia.tsv", ["recieves\treceives", "beleives\tbelieves"])
    write(folder / "sets/pairs-train-typos.tsv", ["mesage\tmessage"])
    write(folder / "sets/pairs-train-codespell.tsv", ["teh\tthe"])
    write(folder / "sets/code-words.tsv", ["privkey\t3\t7\t0", "goroutine\t9\t4\t0"])
    write(folder / "cspell/dict-golang/go.txt", ["goroutine"])


def run_recipe(folder, *options):
    """What the recipe prints, and the stages that it ran."""
    command = [sys.executable, "-m", "models.recipe", folder / "corpus", folder / "sets"]
    command += ["--work", folder, "--cspell", folder / "cspell", *options]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout, re.findall(r"(\S+) took", done.stderr)


@pytest.mark.slow
def test_the_recipe_builds_a_model_that_corrects_and_then_fits_one_ranker_alone(tmp_path):
    require(SCOWL.exists() and HUNSPELL.exists(), "Debian's scowl and hunspell-en-us")
    write_data(tmp_path)
    bundled = (ROOT / "models/english.spelling").stat().st_mtime_ns
    report, stages = run_recipe(tmp_path, "--scale", "0.02")
    assert {"ngrams", "lexicons", "english.second.rows", "general.lone"} <= set(stages)
    assert re.search(r"loss +left +damage.*\n(.*\n)* +irc +[1-9]", report)
    assert (ROOT / "models/english.spelling").stat().st_mtime_ns == bundled

    spelling = Archive.open(tmp_path / "english.spelling")
    speller = Speller(LanguageModel.load(tmp_path / "english.model"), spelling, spelling)
    edits = Corrector(speller).edits("The team recieves the privkey.")
    assert [(edit.original, edit.replacement) for edit in edits] == [("recieves", "receives")]

    (tmp_path / "english.second.pickle").unlink()
    assert run_recipe(tmp_path, "--scale", "0.02", "--only", "english.second")[1] == [
        "english.second"
    ]


@pytest.fixture
def recipe(monkeypatch):
    """Imports a module of the recipe, which is in the clone and is never installed."""
    monkeypatch.syspath_prepend(ROOT)
    return lambda name: import_module(f"models.recipe.{name}")


def test_a_stage_runs_again_only_when_an_input_changes(recipe, tmp_path, caplog):
    cache, labelled, wordlists = map(recipe, ("cache", "labelled", "wordlists"))

    def stages_run(*kept):
        table = {
            "rows": cache.Stage(labelled.read_labelled, options={"path": tmp_path / "rows.jsonl"}),
            "unrelated": cache.Stage(wordlists.listed_in, options={"name": "taboo.txt"}),
        }
        caplog.clear()
        with caplog.at_level("INFO"):
            results = cache.Cache(table, tmp_path, kept)
            assert results["unrelated"]
            return results["rows"][0].noisy, [line.split()[0] for line in caplog.messages]

    write(tmp_path / "rows.jsonl", ['{"noisy": "teh", "clean": "the"}'])
    assert stages_run() == ("teh", ["unrelated", "rows"])
    assert stages_run() == ("teh", [])
    write(tmp_path / "rows.jsonl", ['{"noisy": "hte", "clean": "the"}'])
    assert stages_run("rows") == ("teh", [])
    assert stages_run() == ("hte", ["rows"])


def test_a_stage_depends_on_modules_that_are_imported_whole(recipe):
    names = {file.name for file in recipe("cache")._imported_by("models.recipe.english_sets")}
    assert {"surroundings.py", "training_texts.py", "training_set.py"} <= names
