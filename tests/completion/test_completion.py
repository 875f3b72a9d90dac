import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import InputError, Predictor
from predictor.completion.recent_words import RecentWords
from predictor.completion.top_k import best_words
from predictor.text.scanner import scan

pytestmark = pytest.mark.kernels


def offered(predictor, text, k=5, **options):
    return [suggestion.text for suggestion in predictor.complete(text, k, **options)]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("thank you very m", "much"),
        ("She lives in the United ", "States"),
        ("THANK YOU VERY ", "MUCH"),
        ("I don'", "don't"),
        ("It’s late and I don", "don’t"),
        ("(thank you very mu", "much"),
        ("a well-kn", "known"),
        ("I bought a new iph", "iPhone"),
        ("We met Zorblat at the station last week, and then Zo", "Zorblat"),
    ],
)
def test_first_suggestion(predictor, text, first):
    assert offered(predictor, text, 1) == [first]


def test_usual_case_and_sentence_starts(predictor):
    assert "I" in offered(predictor, "and then ")
    assert all(word[0].isupper() for word in offered(predictor, "It rained. "))


def test_spans(predictor):
    best = predictor.complete("thank you very mxx indeed", cursor=16)[0]
    assert (best.text, best.start, best.end) == ("much", 15, 18)
    best = predictor.complete("thank you very  indeed", cursor=15)[0]
    assert (best.text, best.start, best.end) == ("much", 15, 15)
    assert predictor.complete("Hello,") == predictor.complete("see https://example.com/ab") == []


def test_only_the_end_of_a_long_text_matters(predictor):
    text = "We walked home in the rain. " * 100 + "Thank you very m"
    far = predictor.complete("x " * 500_000 + text)
    assert [(s.text, s.probability) for s in far] == [
        (s.text, s.probability) for s in predictor.complete(text)
    ]


@pytest.mark.parametrize(
    "word", ["fuck", "bitch", "nigger", "faggot", "assholes", "beleive", "teh", "recieve"]
)
def test_obscenities_and_typos_are_not_offered(predictor, word):
    for length in range(1, len(word)):
        assert word not in map(str.lower, offered(predictor, f"what a {word[:length]}", 50))
    assert word not in [s.text for s in predictor.suggest(word + word[-1], 20)]


def test_an_obscenity_typed_in_full_is_a_word(predictor):
    assert offered(predictor, "oh shit", 1) == ["shit"]
    assert predictor.correct("Oh shit, what a bitch of a day.").edits == []


def test_a_typo_in_the_text_is_not_offered_again(predictor):
    assert "definately" not in offered(predictor, "It is definately the best one, and I am defin")


def test_a_typed_accent_must_match_but_need_not_be_typed(predictor):
    assert "café" in offered(predictor, "a small caf", 10)
    assert all("é" in word for word in offered(predictor, "my ré"))


def test_phrases(predictor):
    phrase = predictor.complete_phrase("Please reply as soon ")
    assert (phrase.text, phrase.start, phrase.end) == ("as possible", 21, 21)
    assert predictor.complete_phrase("I look forw").text.startswith("forward to")
    assert " " not in predictor.complete_phrase("I saw a ").text
    assert predictor.complete_phrase("Hello,") is None


def test_a_model_of_ready_tokens_keeps_their_case(trained):
    shop = Predictor(trained("buy an iPad now\nbuy an iPad\nbuy an igloo", tokenizer="whitespace"))
    assert offered(shop, "buy an i") == ["iPad", "igloo"]


def test_bad_arguments(predictor):
    assert predictor.complete("the", 0) == []
    with pytest.raises(InputError, match="cursor"):
        predictor.complete("the", cursor=4)
    with pytest.raises(TypeError, match="str"):
        predictor.complete(b"the")


@given(st.text(st.characters() | st.sampled_from(" ae'.\n\ud800\u0301")), st.data())
def test_any_text_gets_valid_ranked_suggestions(predictor, text, data):
    cursor = data.draw(st.integers(0, len(text)))
    found = predictor.complete(text, cursor=cursor)
    assert all(
        0 <= s.start <= cursor <= s.end <= len(text) and 0 < s.probability <= 1 for s in found
    )
    assert found == sorted(found, key=lambda s: -s.probability)
    assert len({s.text for s in found}) == len(found) <= 5


class Table:
    def __init__(self, counts):
        self.table = {word: count / sum(counts.values()) for word, count in counts.items()}

    def probability(self, word):
        return self.table.get(word, 0.0)

    def ranked(self, prefix, k):
        return sorted(
            ((w, p) for w, p in self.table.items() if w.startswith(prefix)), key=lambda x: -x[1]
        )[:k]


@given(
    st.lists(
        st.dictionaries(st.text("abc", min_size=1, max_size=4), st.integers(1, 30), min_size=1),
        min_size=1,
        max_size=4,
    ),
    st.text("ab", max_size=1),
    st.integers(1, 5),
)
def test_the_mixture_equals_brute_force(tables, prefix, k):
    parts = [(1 / (number + 2), Table(counts)) for number, counts in enumerate(tables)]
    words = {
        word for counts in tables for word in counts if word.startswith(prefix) and word[-1] != "c"
    }
    expected = sorted(
        (sum(weight * part.probability(w) for weight, part in parts) for w in words), reverse=True
    )
    found = best_words(parts, prefix, k, lambda word: word[-1] != "c")
    assert [probability for _, probability in found] == pytest.approx(expected[:k])


@given(st.lists(st.sampled_from(["a", "ab", "b", ","]), min_size=5))
def test_recent_words_sum_to_one(words):
    recent = RecentWords(scan(" ".join(words)), len(words))
    total = sum(recent.probability(word) for word in ("a", "ab", "b", "c"))
    assert (
        total
        == pytest.approx(sum(p for _, p in recent.ranked("", 9)))
        == pytest.approx(min(recent.words, 1))
    )


def test_a_number_is_no_typo_but_a_digit_inside_a_word_may_be(predictor):
    assert all(each.text.startswith("407") for each in predictor.complete("rtx 407"))
    assert predictor.complete("for more inf0rmat")[0].text == "information"


@pytest.mark.parametrize("text", ["I am late.", "Dear Bob:", "see <p>", "type <hel", "a@b.co"])
def test_a_completion_never_takes_a_mark_away(predictor, text):
    kept = text.rstrip("abcdefghijklmnopqrstuvwxyz")
    for each in predictor.complete(text):
        assert (text[: each.start] + each.text).startswith(kept)


def test_a_word_after_nothing_but_spaces(predictor):
    predictor.complete("hi ")
    assert predictor.complete("a" * 99 + "." + " " * 80)


@pytest.mark.parametrize(
    ("text", "word"),
    [("Dear ", "Mr"), ("Best ", "regards"), ("Please find ", "attached"), ("Yours ", "sincerely")],
)
def test_the_formulas_of_mail_are_offered(predictor, text, word):
    assert word in offered(predictor, text)


def test_an_embarrassing_word_is_offered_only_as_the_likeliest(predictor):
    assert "pubic" not in [each.text for each in predictor.complete("see you at the pub", k=30)]
    assert offered(predictor, "a fracture of the pubi")[0] in ("pubic", "pubis")


def test_the_word_after_the_cursor_is_not_offered_again(predictor):
    assert "much" in offered(predictor, "Thank you very ")
    for text in ("Thank you very much", "Thank you very  much"):
        assert "much" not in [each.text for each in predictor.complete(text, cursor=15)]
