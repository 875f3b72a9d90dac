"""Learning works on arrays. Its slow twin here takes one token at a time."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import Predictor, Profile
from predictor.personal import forgetting, passages
from predictor.personal.gibberish import gibberish
from predictor.personal.loaded_profile import NOTHING
from predictor.personal.mixture_weights import PRIORS
from predictor.personal.word_record import WordRecord
from predictor.policy import LEARNING
from predictor.text.scanner import scan
from predictor.text.token_fields import ALL_CAPS, NUMBER, PUNCTUATION, STOP, TITLE_CASE, WORD
from support.corpora import prose

PIECES = [
    *("the", "The", "THE", "cat", "Cat", "CAT", "Zorblat", "zorblat", "café", "12", "x" * 61),
    *(".", "\n", '"', ",", "a.b/c", "<s>", "hunter2", "my password is", "pin"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join)


def slow_uses(text, secrets, may_be_a_name):
    """(key or None, whether it is a word, capitals, whether those are informative)"""

    def is_left_out(start, end):
        return any(low < end and start < high for low, high in secrets)

    tokens = scan(text)
    rows = [(0, 0, STOP, 0, 0)] * 2 + [tokens.row(at) for at in range(tokens.count)]
    yield "<s>", False, 0, False
    for at, (start, end, kind, capitals, _) in enumerate(rows[2:], 2):
        is_secret = is_left_out(start, end)
        before = rows[at - 2][2], rows[at - 1][2]
        if kind == STOP or (kind == NUMBER and not is_secret):
            yield "<s>" if kind == STOP else "<number>", False, 0, False
        elif is_secret or kind not in (WORD, PUNCTUATION) or end - start > 60:
            yield None, False, 0, False
        else:
            opens = capitals == TITLE_CASE and (before[1] == STOP or before == (STOP, PUNCTUATION))
            shouts = capitals == ALL_CAPS and ALL_CAPS in (rows[at - 1][3], rows[at + 1][3])
            low, high, *following, _ = rows[at + 1]
            is_before_name = following == [WORD, TITLE_CASE] and not is_left_out(low, high)
            key = tokens.key(at - 2)
            opens = opens and not (kind == WORD and is_before_name and may_be_a_name(key))
            yield key, kind == WORD, capitals, not (opens or shouts)


def slow_tables(uses, id_of):
    """The rows of the tables `words` (without text and standing), `ngrams` and `tail`."""
    words, counts, used, history, tail, clock = {}, Counter(), {}, [], [], 0
    for key, is_word, capitals, informative in uses:
        if is_word:
            clock += 1
            word = words.setdefault(key, WordRecord(id_of(key)))
            word.count, word.used = word.count + 1, clock
            if not word.lead and (informative or word.count == 1 or word.capitals == ALL_CAPS):
                word.capitals = capitals
            word.lead += informative * (1 if capitals == word.capitals else -1)
        for context in [(NOTHING, *history[-1:]), tuple(history)][: len(history)]:
            ngram = (*context, id_of(key) if is_word else NOTHING)
            counts[ngram], used[ngram] = counts[ngram] + 1, clock
        history = [] if key is None else [*history[-1:][: key != "<s>"], id_of(key)]
        tail.append((history[-1] if history else NOTHING,))
    return [
        sorted((w.id, w.count, w.capitals, w.lead, w.used) for w in words.values()),
        sorted((*ngram, count, used[ngram]) for ngram, count in counts.items()),
        tail[1:][-1500:],
    ]


def assert_learned_as_the_twin_does(english, text):
    p = Predictor(english)
    errors = [(e.start, e.end) for e in p.correct(text, threshold=LEARNING.report).edits]
    left_out = [*Profile.secrets(text), *gibberish(text, p._lexicon.knows), *errors]
    p.learn(text)
    uses = list(slow_uses(text, left_out, p._lexicon.may_be_a_name))
    if not any(is_word for _, is_word, _, _ in uses):
        assert p.profile.memory() is None
        return
    loaded = p.profile.memory()
    queries = "id, count, capitals, lead, used FROM words", "* FROM ngrams", "token FROM tail"
    assert [loaded.store.run(f"SELECT {each}") for each in queries] == slow_tables(uses, loaded.id)


@given(TEXTS)
def test_short_texts(english, text):
    assert_learned_as_the_twin_does(english, text)


def test_cutting_a_long_text_into_passages_changes_no_count(english, monkeypatch):
    text = "".join(f"The cat saw {line}\n" for line in prose(900, 0).splitlines())
    monkeypatch.setattr(passages, "MAX_BATCH", len(text) * 2 // 5)
    assert len(text) > passages.SHORT_TEXT
    assert_learned_as_the_twin_does(english, text)


def test_the_weights_are_tuned_on_the_end_of_a_long_text(predictor):
    (found,) = list(passages.batches("Please feed the walrus.\n" * 2000, [], predictor._lexicon))
    assert [bool(each.shared) for each in found] == [False] + [True] * passages.ADAPTING_PASSAGES
    predictor.learn("Please feed the walrus.\n" * 2000)
    explained, seen = predictor.profile.memory().weights.expected["triples"][8]
    assert explained / seen > 1.5 * PRIORS["triples"][8]


@pytest.mark.parametrize("parts", [1, 9])
def test_pruning_keeps_the_ngrams_of_most_worth(predictor, monkeypatch, parts):
    """In one part the text overfills the table by itself; in nine, only the last part does."""
    lines = [f"The cat saw {line}\n" for line in prose(180, 0).splitlines()]
    texts = ["".join(lines[at::parts]) for at in range(parts)]
    whole = Predictor(predictor.model)
    for text in texts:
        whole.learn(text)
    query = "SELECT used + 50000 * min(count, 20) FROM ngrams ORDER BY 1"
    worths = whole.profile.memory().store.run(query)
    monkeypatch.setitem(forgetting.MAX_ROWS, "ngrams", len(worths) - 1)
    monkeypatch.setattr(forgetting, "PRUNE_EVERY", 1)
    for text in texts:
        predictor.learn(text)
    kept = predictor.profile.memory().store.run(query)
    assert kept == worths[-len(kept) :]
    assert len(kept) == pytest.approx(0.9 * len(worths), abs=3)
