"""Scoring fragments, and word by word. `logprob` is the slow twin, and KenLM the oracle."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import InputError, LanguageModel, enrich
from support.corpora import prose
from support.peers import kenlm_module

pytestmark = pytest.mark.kernels
TEXT = prose(300, 0).replace(".", " .").lower()
LINES = [
    *TEXT.splitlines()[:8],
    *prose(8, 1).lower().splitlines(),
    "",
    TEXT.replace("\n", " ")[:1500],
]
ENDS = pytest.mark.parametrize(
    ("bos", "eos"), [(b, e) for b in (True, False) for e in (True, False)]
)
KINDS = ["kneser-ney", "katz", "stupid", "add-k", "unigrams", "pruned", "enriched"]


@pytest.fixture(scope="module", params=KINDS)
def model(request, trained, tmp_path_factory):
    kind = request.param
    options = (
        {"smoothing": kind} if kind in KINDS[:4] else {"order": 1 if kind == "unigrams" else 4}
    )
    model = trained(TEXT, tokenizer="whitespace", **options)
    if kind == "enriched":
        (path := tmp_path_factory.mktemp("text") / "text").write_text(TEXT)
        return enrich(model, path, classes=4, topics=2, triggers=20, cache=50)
    return model.shrink(max_size=model.info()["bytes"] * 2 // 3) if kind == "pruned" else model


def word_by_word(model, words, bos=True):
    logprobs, state = [], model.start_state(bos)
    for word in words:
        logprob, state = model.score_word(word, state)
        logprobs.append(logprob)
    return logprobs, state


@ENDS
def test_every_route_scores_a_fragment_alike(model, bos, eos):
    totals = []
    for line in LINES:
        words, start = line.split() + ["</s>"] * eos, ["<s>"] * bos
        terms = [model.logprob(word, start + words[:at]) for at, word in enumerate(words)]
        assert word_by_word(model, words, bos)[0] == pytest.approx(terms)
        assert [t.logprob for t in model.token_scores(line, bos, eos)] == pytest.approx(terms, 1e-5)
        totals.append(sum(terms))
    assert [model.score(line, bos=bos, eos=eos) for line in LINES] == pytest.approx(totals)
    assert model.score_many(LINES * 3, bos=bos, eos=eos) == pytest.approx(totals * 3)


@ENDS
def test_only_the_outer_ends_of_several_sentences_are_left_out(english, bos, eos):
    expected = english.score("it rained.", bos=bos) + english.score("So We paid 98765.25", eos=eos)
    assert english.score("it rained. So We paid 98765.25", bos, eos) == pytest.approx(expected)
    words = ["it", "rained", ".", "</s>", "So", "We", "paid", "98765.25"] + ["</s>"] * eos
    assert sum(word_by_word(english, words, bos)[0]) == pytest.approx(expected)


@ENDS
def test_kenlm_gives_the_same_scores(trained, tmp_path, bos, eos):
    trained(TEXT, tokenizer="whitespace").save(tmp_path / "a.arpa")
    ours, theirs = (
        LanguageModel.load(tmp_path / "a.arpa"),
        kenlm_module().Model(f"{tmp_path}/a.arpa"),
    )
    expected = [theirs.score(line, bos=bos, eos=eos) for line in LINES]
    assert ours.score_many(LINES, bos=bos, eos=eos) == pytest.approx(expected, 1e-5)


WORDS = st.lists(st.sampled_from([*TEXT.split()[:12], "unheard", "</s>"]), max_size=5)


@given(WORDS, WORDS, WORDS, WORDS)
def test_equal_states_have_equal_futures(model, first, second, shared, future):
    (_, one), (_, other) = (word_by_word(model, words + shared) for words in (first, second))
    assert pickle.loads(pickle.dumps(one)) == one != object()
    if len(shared) >= model.order - 1 and not model.internals.mixture:
        assert one == other
    if one == other:
        assert hash(one) == hash(other)
        futures = [word_by_word(model, [*each, *shared, *future])[0] for each in (first, second)]
        assert futures[0][len(first + shared) :] == futures[1][len(second + shared) :]


def test_a_state_forgets_the_words_that_no_longer_matter(trained):
    model = trained(TEXT, tokenizer="whitespace")
    assert word_by_word(model, [*TEXT.split()[:2], "unheard"])[1] == model.start_state(bos=False)
    assert word_by_word(model, TEXT.split()[:2])[1] != model.start_state(bos=False)


def test_a_wrong_state_is_refused(model, english):
    with pytest.raises(InputError, match="not of this model"):
        model.score_word("a", english.start_state())
    with pytest.raises(TypeError, match="start_state"):
        model.score_word(model.start_state(), "a")
    make, (checksum, *_) = english.start_state().__reduce__()
    for length, nodes in [(1, (1 << 40,)), (1, (-1,)), (9, (0,) * 9), (0, (1,))]:
        with pytest.raises(InputError, match="not of this model"):
            english.score_word("a", make(checksum, length, nodes))


def test_a_model_says_which_words_it_knows(english):
    assert ["The" in english, "zorblatq" in english] == [True, False]
