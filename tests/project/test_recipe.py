"""The model's recipe, from a tiny corpus to a spelling file that corrects."""

import json
import random
import subprocess
import sys
from pathlib import Path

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


def test_the_recipe_builds_a_model_that_corrects(tmp_path):
    require(SCOWL.exists() and HUNSPELL.exists(), "Debian's scowl and hunspell-en-us")
    rng = random.Random(0)
    for genre in ("everyday", "prose", "technical"):
        write(tmp_path / "corpus" / genre / f"{genre}.txt", sentences(4000, rng))
    for name in ("web", "code"):
        rows = []
        for number, clean in enumerate(sentences(600, rng)):
            noisy = " ".join(
                TYPOS.get(word, word) if number % 3 == 0 else word for word in clean.split()
            )
            rows.append(
                json.dumps({"noisy": noisy, "clean": clean, "repo": f"project{number % 4}"})
            )
        write(tmp_path / "sets" / f"{name}-train.jsonl", rows)
    write(tmp_path / "sets/pairs-train-wikipedia.tsv", ["recieves\treceives", "beleives\tbelieves"])
    write(tmp_path / "sets/pairs-train-typos.tsv", ["mesage\tmessage", "teh\tthe"])
    write(tmp_path / "sets/code-words.tsv", ["privkey\t3\t7\t0", "goroutine\t9\t4\t0"])
    write(tmp_path / "cspell/dict-golang/go.txt", ["goroutine"])
    command = [sys.executable, "-m", "models.recipe", tmp_path / "corpus", tmp_path / "sets"]
    command += ["-o", tmp_path, "--work", tmp_path, "--cspell", tmp_path / "cspell"]
    done = subprocess.run([*command, "--scale", "0.02"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    spelling = Archive.open(tmp_path / "english.spelling")
    corrector = Corrector(
        Speller(LanguageModel.load(tmp_path / "english.model"), spelling, spelling)
    )
    edits = corrector.edits("The team recieves the privkey.", None, False)
    assert [(edit.original, edit.replacement) for edit in edits] == [("recieves", "receives")]
