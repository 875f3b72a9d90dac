"""The examples of what a language model is good for."""

import random
import re
import runpy
import subprocess
import sys
from importlib.util import find_spec
from itertools import pairwise, product
from math import comb, log, prod
from types import SimpleNamespace

import pytest

from predictor import LanguageModel
from support.needs import ROOT, require
from support.peers import kenlm_module

EXAMPLES = ROOT / "examples"
DATA = EXAMPLES / "data"


def run(name, *arguments):
    command = [sys.executable, EXAMPLES / f"{name}.py", *arguments]
    return subprocess.check_output(command, text=True).splitlines()


def load(name):
    return SimpleNamespace(**runpy.run_path(str(EXAMPLES / f"{name}.py")))


def test_authorship(tmp_path):
    assert [line.split()[0] for line in run("authorship")] == ["captain", "cook", "lawyer"]
    (tmp_path / "text.txt").write_text("The tenant shall give notice.")
    (line,) = run("authorship", tmp_path / "text.txt", DATA / "cook.txt", DATA / "lawyer.txt")
    assert "lawyer.txt" in line


def test_ocr(tmp_path):
    clean = "The storm has damaged the main mast, and we could see the island from the deck."
    assert run("ocr")[1] == clean
    (tmp_path / "scan.txt").write_text(f"{clean}\nWe saw the islancl at noon.\n")
    found = run("ocr", tmp_path / "scan.txt", DATA / "scanned.tsv", DATA / "captain.txt")
    assert found == [clean, "We saw the island at noon."]


def test_rescoring(tmp_path):
    assert [line.split("\t")[1] for line in run("rescoring")] == [
        "it is hard to recognize speech",
        "I would like to buy a ticket",
        "I have lived here for three years",
    ]
    (tmp_path / "lists.tsv").write_text("a\t-1\tsea you soon\na\t-2\tsee you soon\nb\t-1\thello\n")
    assert run("rescoring", tmp_path / "lists.tsv") == ["a\tsee you soon", "b\thello"]


def test_the_tagger_tells_the_verb_from_the_noun():
    taught, untaught = run("tagger")
    assert taught.endswith("they/PRON saw/VERB the/DET saw/NOUN in/PREP a/DET shed/NOUN")
    _, verb, the, noun, _, a, shed = (token.split("/")[1] for token in untaught.split()[3:])
    assert verb != noun == shed != the == a


def test_viterbi_and_the_forward_pass_match_enumeration():
    example, words = load("tagger"), ["the", "saw", "saw", "zzz"]
    tagger = example.from_tagged(example.read_tagged(example.TAGGED))
    paths = {
        tags: prod(tagger.transitions[move] for move in pairwise([-1, *tags, -1]))
        * prod(tagger.emissions[tagger.ids(words), tags])
        for tags in product(range(len(tagger.tags)), repeat=len(words))
    }
    assert tagger.tag(words) == [tagger.tags[tag] for tag in max(paths, key=paths.get)]
    assert tagger.reestimate([words]) == pytest.approx(log(sum(paths.values())))


def test_em_raises_the_likelihood_of_plain_text():
    example = load("tagger")
    sentences = [[word for word, _ in pairs] for pairs in example.read_tagged(example.TAGGED)]
    tagger = example.from_plain(sentences, 6, rounds=0)
    likelihoods = [tagger.reestimate(sentences) for _ in range(5)]
    assert likelihoods == sorted(likelihoods)
    assert likelihoods[-1] > likelihoods[0] + 10


def test_the_telescope_has_two_parses():
    used, held = run("grammar")
    assert used.startswith("60% (S (NP I) (VP (VP (V saw) (NP (Det a) (N man))) (PP")
    assert held.startswith("40% (S (NP I) (VP (V saw) (NP (NP (Det a) (N man)) (PP")


def test_each_further_phrase_gives_the_next_catalan_number():
    grammar = load("grammar")
    phrases = ["I saw a man", "with a telescope", "on the hill", "in the park", "with a dog"]
    for n in range(1, 6):
        assert len(grammar.parses(" ".join(phrases[:n]))) == comb(2 * n, n) // (n + 1)
    assert grammar.parses("I saw a man")[0][0] == pytest.approx(0.2 * 0.7 * 0.7 * 0.6 * 0.5 * 0.3)
    assert grammar.parses("man a saw") == grammar.parses("") == []
    assert all(sum(rules.values()) == pytest.approx(1) for rules in grammar.GRAMMAR.values())


def test_ctc_decoding():
    require(find_spec("pyctcdecode"), "pyctcdecode")
    assert run("ctc_decoding") == [
        "i would like to by a tiket -> i would like to buy a ticket",
        "thank you fery mutch -> thank you very much",
        "the whether is nice to day -> the weather is nice today",
    ]


def test_ctc_decoding_gives_the_transcripts_that_kenlm_gives(trained, tmp_path):
    require(find_spec("pyctcdecode"), "pyctcdecode")
    kenlm_module()  # before pyctcdecode looks for it
    from pyctcdecode import build_ctcdecoder

    texts = " ".join((DATA / f"{name}.txt").read_text() for name in ("captain", "cook", "lawyer"))
    lines = [" ".join(re.findall("[a-z']+", each)) for each in texts.lower().split(".")[:-1]]
    trained("\n".join(lines[::2]), tokenizer="whitespace", order=3).save(tmp_path / "a.arpa")
    example, model = load("ctc_decoding"), LanguageModel.load(tmp_path / "a.arpa")
    ours, alone = example.decoder_with(example.Scorer(model)), example.decoder_with(None)
    theirs = build_ctcdecoder(example.LABELS, str(tmp_path / "a.arpa"))
    rng, changed = random.Random(0), 0
    for line in lines[:30]:
        heard = [rng.choice("aeiost_ ") if rng.random() < 0.15 else each for each in line]
        frames = example.frames(heard, line)
        mine, expected = (each.decode_beams(frames) for each in (ours, theirs))
        assert mine[0][0] == expected[0][0]
        assert mine[0][-1] == pytest.approx(expected[0][-1], 1e-5)
        changed += mine[0][0] != alone.decode(frames)
    assert changed > 20
