import errno
import gzip
import os
import signal
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import predictor
from predictor import InputError, Predictor, train
from predictor.lm.arrays import external_sort
from predictor.lm.arrays.disk_arrays import Budget, Column
from predictor.lm.arrays.external_sort import Rows, joined, merged, summed
from predictor.lm.estimation.pipeline import Trainer, smooth, train_on_ids
from predictor.lm.vocabulary import BOS, EOS
from support.corpora import image, prose

pytestmark = pytest.mark.kernels


@pytest.fixture
def parts(tmp_path):
    paths = [tmp_path / f"part{n}.txt" for n in range(3)]
    for seed, path in enumerate(paths):
        path.write_text(prose(500, seed))
    return paths


@given(st.lists(st.lists(st.sampled_from([0, 7, 2**32 - 1, 2**32, -1]), max_size=3), max_size=4))
def test_a_column_gives_back_integers_of_any_size(pieces):
    values = Column(np.int64, [np.array(piece, np.int64) for piece in pieces])[:]
    assert values.dtype == np.int64
    assert values.tolist() == [value for piece in pieces for value in piece]


def test_three_sentences_complete_and_correct(trained):
    small = Predictor(
        trained("I like green apples. Alice lives in New York. The weather is lovely.")
    )
    assert small.complete("I like gr", 1)[0].text == "green"
    assert small.complete("She lives in New ", 1)[0].text == "York"
    assert small.correct("The weathr is lovely.").text == "The weather is lovely."
    assert small.correct("The leather is lonely, Zorblat.").edits == []


@given(
    st.lists(
        st.lists(st.tuples(*[st.integers(0, 3)] * 2, st.sampled_from([0, 2**32 - 1]))), min_size=1
    )
)
def test_merged_runs_equal_a_counter(runs):
    sorting_runs = [
        summed(Rows(np.array(run, np.uint32).reshape(-1, 3), np.ones(len(run), np.int64)))
        for run in runs
    ]
    ids, counts = joined(
        [
            Rows(np.zeros((0, 3), np.uint32), np.zeros(0, np.int64)),
            *merged(sorting_runs, 3, Budget(run=8)),
        ]
    )
    expected = Counter(row for run in runs for row in run)
    assert list(zip(map(tuple, ids.tolist()), counts.tolist(), strict=True)) == sorted(
        expected.items()
    )


@pytest.mark.parametrize("smoothing", ["kneser-ney", "katz"])
@pytest.mark.parametrize("order", [1, 2, 5])
def test_the_memory_bound_does_not_change_the_model(parts, monkeypatch, order, smoothing):
    monkeypatch.setattr(external_sort, "_FAN_IN", 4)
    images = []
    for budget in (Budget(), Budget(batch=200, run=700, window=1500, threads=2)):
        with Trainer(order, "default", budget, min_count=2).counted(parts) as counts:
            images.append(bytes(smooth(counts, smoothing, budget).pack(budget=budget).image))
    assert images[0] == images[1]


def test_saved_counts_merge_and_serve_any_smoother_and_lower_order(parts, tmp_path):
    predictor.count(parts[0], tmp_path / "a.counts")
    predictor.count([tmp_path / "a.counts", parts[1]], tmp_path / "ab.counts")
    for options in ({}, {"order": 2, "smoothing": "katz", "min_count": 3}):
        assert image(train([tmp_path / "ab.counts", parts[2]], **options)) == image(
            train(parts, **options)
        )
    with pytest.raises(InputError, match="--order 4"):
        train(tmp_path / "ab.counts", order=5)


def test_folders_and_compressed_files(parts, tmp_path):
    expected = image(train(parts))
    parts[1].with_suffix(".gz").write_bytes(gzip.compress(parts[1].read_bytes()))
    parts[1].unlink()
    (tmp_path / ".hidden").write_text("not this")
    assert image(train(tmp_path)) == expected


def test_rare_and_unlisted_words_are_unknown(trained):
    text = "a a a b b c"
    assert list(trained(text, min_count=2).vocabulary) == ["<unk>", "<s>", "</s>", "a", "b"]
    fixed = trained(text, vocabulary=["A", "c", "never"])
    assert list(fixed.vocabulary)[3:] == ["a", "c", "never"]
    assert fixed.logprob("b", ["a"]) < fixed.logprob("<unk>", ["a"]) > fixed.logprob("never", ["a"])


def test_text_that_marks_its_own_sentences(trained):
    plain = trained("I am Sam\nSam I am\n", tokenizer="whitespace")
    assert image(
        trained("<s> I am Sam </s>\n<s> Sam I am </s>\n", tokenizer="whitespace")
    ) == image(plain)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "no words"),
        (" \n\n", {"tokenizer": "whitespace"}, "no words"),
        ("a", {"min_count": 0}, "1 or more"),
        ("a", {"min_count": 9}, "no word is left"),
        ("a", {"encoding": "hex"}, "no encoding"),
        ("a", {"order": 7}, "from 1 to 6"),
        ("a", {"smoothing": "magic"}, "kneser-ney"),
        ("a", {"tokenizer": "bpe"}, "whitespace"),
        ("a", {"memory": "lots"}, "not a size"),
        ("a", {"memory": "1MB"}, "at least"),
    ],
)
def test_bad_requests(trained, text, options, message):
    with pytest.raises(InputError, match=message):
        trained(text, **options)


def start_training(folder, *arguments, **options):
    (folder / "scratch").mkdir()
    (folder / "my.model").write_text("the older model")
    command = [sys.executable, "-m", "predictor", "train", *arguments, "--force"]
    command += ["-o", folder / "my.model"]
    environment = {**os.environ, "TMPDIR": str(folder / "scratch")}
    return subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, **options)


def assert_nothing_changed(folder):
    assert sorted(os.listdir(folder)) == ["my.model", "scratch"]
    assert os.listdir(folder / "scratch") == []
    assert (folder / "my.model").read_text() == "the older model"


def test_a_full_disk_leaves_nothing_behind(parts, tmp_path_factory):
    resource = pytest.importorskip("resource")
    folder = tmp_path_factory.mktemp("full")
    limit = (50_000, 50_000)
    with start_training(
        folder, *parts, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    ) as process:
        message = process.communicate()[1].decode()
    assert (process.returncode, message.count("\n")) == (2, 1)
    assert f"scratch: {os.strerror(errno.EFBIG)}; point TMPDIR" in message
    assert_nothing_changed(folder)


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot send SIGINT to one process")
def test_ctrl_c_leaves_nothing_behind(tmp_path):
    with start_training(
        tmp_path,
        stdin=subprocess.PIPE,
    ) as process:
        process.stdin.write(prose(500, 0).encode() * 900)  # returns once most of it has been read
        process.send_signal(signal.SIGINT)
        message = process.communicate()[1]
    assert (process.returncode, message) == (130, b"")
    assert_nothing_changed(tmp_path)


@given(st.lists(st.lists(st.integers(3, 11), min_size=1, max_size=6), min_size=1, max_size=8))
def test_training_on_ids_is_training_on_their_numerals(trained, sentences):
    ids = np.array([each for sentence in sentences for each in (BOS, *sentence, EOS)])
    text = "".join(" ".join(f"{each:02}" for each in sentence) + "\n" for sentence in sentences)
    numerals = [f"{each:02}" for each in range(3, 12)]
    expected = trained(text, order=3, tokenizer="whitespace", vocabulary=numerals)
    assert bytes(train_on_ids(ids, 12, 3).pack().image) == image(expected)
