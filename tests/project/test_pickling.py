"""Predictors, models and results in other processes. test_cluster.py sends them to Dask."""

import copy
import gc
import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
from functools import partial

import pytest

from predictor import LanguageModel, ModelFileError, Predictor, PredictorError, Profile, enrich
from predictor.lm.model import bundled_file
from support.corpora import prose
from support.needs import ROOT
from support.workers import model_identity

TEXTS = ["I dont beleive it", "She is taller then her brothr.", "", "All is well."] * 3
METHODS = [each for each in ("fork", "spawn") if each in multiprocessing.get_all_start_methods()]


@pytest.fixture(params=METHODS)
def pool(request):
    """pool() starts two workers. A forked one inherits whatever exists by then."""
    return partial(multiprocessing.get_context(request.param).Pool, 2)


@pytest.fixture
def path(trained, tmp_path):
    trained(prose(200, 0)).save(tmp_path / "a.model")
    return tmp_path / "a.model"


def mapped(workers, function, items):
    """`Pool.map`, which must not hang, with a task for each item."""
    return workers.map_async(function, items, 1).get(120)


def test_a_pool_gives_the_same_answers(pool, english):
    p = Predictor(english, rescore=False).with_vouched({"frobnicator": 12})
    texts = [*TEXTS, "We recieve it from the frobnicatr."]
    with pool() as workers:
        for method in (p.correct, p.check, p.complete, p.correct_query, english.token_scores):
            assert mapped(workers, method, texts) == list(map(method, texts))
        [theirs] = mapped(workers, p.correct, texts[-1:])
    assert theirs.text == "We receive it from the frobnicator."
    ours = p.correct(texts[-1])
    assert [edit.explain() for edit in theirs.edits] == [edit.explain() for edit in ours.edits]
    assert dict(theirs.edits[0].features) == dict(ours.edits[0].features) != {}


@pytest.mark.parametrize("kind", ["file", "mapped", "arpa", "trained", "enriched"])
def test_a_worker_loads_each_kind_of_model_once(pool, kind, path, trained, monkeypatch):
    with pool() as workers:
        monkeypatch.chdir(path.parent)  # the workers are elsewhere, and have not seen the model
        LanguageModel.load(path).save("a.arpa")
        (path.parent / "text").write_text(prose(200, 2))
        model = {
            "file": lambda: LanguageModel.load("a.model"),
            "mapped": lambda: LanguageModel.load("a.model", shared=True),
            "arpa": lambda: LanguageModel.load("a.arpa"),
            "trained": lambda: trained(prose(200, 1)),
            "enriched": lambda: enrich(LanguageModel.load(path), "text", cache=50),
        }[kind]()
        assert (len(pickle.dumps(model)) < 500) == (kind in ("file", "mapped", "arpa"))
        assert mapped(workers, model.score, TEXTS) == list(map(model.score, TEXTS))
        loads = set(mapped(workers, model_identity, [model] * 12))
    assert len(loads) == len({process for process, _ in loads})


@pytest.mark.parametrize("fate", ["replaced", "deleted", "damaged"])
def test_a_file_that_is_not_the_same_gives_an_error_and_no_hang(pool, fate, path, trained):
    with pool() as workers:
        p, whole = Predictor.load(path), path.read_bytes()
        if fate == "replaced":
            trained("Another text altogether.").save(path)
        else:
            path.unlink() if fate == "deleted" else path.write_bytes(whole[:-9])
        cause = "has changed" if fate == "replaced" else "cannot be read"
        for method in (p.correct, p.complete, p.model.score):
            with pytest.raises(ModelFileError, match=f"a.model, which {cause}"):
                mapped(workers, method, TEXTS)
        path.write_bytes(whole)
        assert mapped(workers, p.model.score, TEXTS) == list(map(p.model.score, TEXTS))


def test_a_process_that_has_the_model_does_not_need_its_file(path):
    model = LanguageModel.load(path)
    path.unlink()
    assert pickle.loads(pickle.dumps(model)) is copy.deepcopy(model) is model


def test_a_model_is_passed_on_unopened(path):
    data = pickle.dumps(LanguageModel.load(path))
    gc.collect()
    moved = shutil.move(path, path.with_suffix(".away"))
    relayed = pickle.loads(data)
    assert repr(relayed) == f"<LanguageModel {str(path)!r}>"
    data = pickle.dumps(relayed)
    shutil.move(moved, path)
    assert pickle.loads(data).info() == LanguageModel.load(path).info()


def test_the_bundled_model_is_found_wherever_it_is_installed(english):
    assert os.fsencode(bundled_file("english.model").parent) not in pickle.dumps(english)


def test_a_profile_travels_as_its_path(pool, english, tmp_path):
    with Predictor(english, tmp_path / "me") as p, pool() as workers:
        p.add_word("Zorblat")
        p.learn("Please feed the walrus before noon.")
        assert not any(word in pickle.dumps(p).lower() for word in (b"zorblat", b"walrus"))
        assert mapped(workers, p.complete, ["Ask Zorb"])[0][0].text == "Zorblat"
        mapped(workers, p.add_word, ["Okafor", "kubectl"])
        assert p.profile.words() == ["kubectl", "Okafor", "Zorblat"]


def test_a_profile_in_memory_stays_behind_with_a_warning(predictor):
    predictor.add_word("Zorblat")
    with pytest.warns(UserWarning, match="never pickled"):
        data = pickle.dumps(predictor)
    assert b"orblat" not in data
    first, second = pickle.loads(data), pickle.loads(data)
    first.add_word("Okafor")
    assert (first.profile.words(), second.profile.words()) == (["Okafor"], [])


def test_a_missing_profile_is_an_error_and_is_not_made(tmp_path):
    with Profile(tmp_path / "me") as profile:
        profile.add_words(["Okafor"])
        data = pickle.dumps(profile)
    pickle.loads(data).close()
    assert pickle.loads(data).words() == ["Okafor"]
    pickle.loads(data).close()
    (tmp_path / "me").unlink()
    with pytest.raises(PredictorError, match="does not exist here"):
        pickle.loads(data).add_words(["kubectl"])
    assert not (tmp_path / "me").exists()


def test_reprs(trained, path, tmp_path):
    model = trained("a b c d", order=2, tokenizer="whitespace")
    assert repr(model) == "<LanguageModel: order 2, kneser-ney, 7 words, 12 n-grams>"
    assert repr(model.vocabulary) == (
        "<Vocabulary of 7 words: '<unk>', '<s>', '</s>', 'a', 'b', 'c', ...>"
    )
    assert repr(LanguageModel.load(path)).startswith(f"<LanguageModel {str(path)!r}: order 4, ")
    assert repr(Predictor(model)) == f"Predictor({model!r})"
    p = Predictor(model, tmp_path / "me", rescore=False)
    assert repr(p) == f"Predictor({model!r}, profile={str(tmp_path / 'me')!r}, rescore=False)"
    assert (repr(p.profile), repr(Profile())) == (f"Profile({str(tmp_path / 'me')!r})", "Profile()")


def test_reprs_of_richer_models(path):
    (text := path.with_name("text")).write_text(prose(200, 0))
    model = enrich(LanguageModel.load(path), text, classes=4, topics=2, triggers=5)
    assert ", kneser-ney, classes, topics, triggers, " in repr(model)
    assert repr(model.classes) == f"<Classes: 4 classes of {len(model.vocabulary)} words>"
    assert repr(model.topics).startswith("<Topics: 2 topics over ")
    assert repr(model.triggers) == f"<Triggers: {len(model.triggers.pairs())} pairs>"


def test_type_checkers_know_which_edits_have_a_replacement(tmp_path):
    (tmp_path / "user.py").write_text(
        "from predictor import Edit, Predictor, apply_edits\n"
        "p = Predictor.load()\n"
        "edits = p.correct('teh').edits\n"
        "reveal_type(edits[0].moved(1).replacement)\n"
        "reveal_type(p.correct_many(['teh'])[0].edits[0].replacement)\n"
        "reveal_type(p.check('teh')[0].replacement)\n"
        "any_edit: Edit = edits[0]\n"
        "p.reject(edits[0])\n"
        "apply_edits('teh', edits)\n"
    )
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "user.py"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    revealed = [line.split('"')[1] for line in done.stdout.splitlines() if "Revealed" in line]
    assert [each.replace("builtins.", "") for each in revealed] == ["str", "str", "str | None"]
