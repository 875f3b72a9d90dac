"""Training from n-gram counts and word-frequency lists."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor import InputError, LanguageModel, Predictor, train
from predictor.files.count_lists import read_counts
from predictor.lm.estimation.smoothing import SMOOTHERS
from support.corpora import corpora, text_of

ENTRIES = [("the", 1234567), ("of the", 4200), ("café", 3)]


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "table").write_bytes(text.encode(encoding))
    return list(read_counts(tmp_path / "table"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "the\t1234567\nof the\t4200\ncafé\t3",
        "the 1234567\r\nof the 4200\r\n\r\ncafé 3\r\n",
        "the\t1234567\nof\tthe\t4200\ncafé\t3\n",
        "the\t1234567\nof the\t4200\ncafé\t3\nTotal\t1238770\n",
        "1234567 the\n   4200 of the\n      3 café\n",
        '# from the web\nword,count\nthe,"1,234,567"\n"of the","4,200"\ncafé,3.0\n',
        "sep=;\nWord list;\n;\nAnzahl;Wort\n1.234.567;the\n4 200;of the\n3,00;café\n",
        "```tsv\nthe\t1234567\nof the\t4200\ncafé\t3\n```\n",
        "Word counts\nword;count\nthe;1234567\nof the;4200\ncafé;3\n",
        "Words, with their counts\nword\tcount\nthe\t1234567\nof the\t4200\ncafé\t3\n",
        "Words\n\nthe\t1234567\nof the\t4200\ncafé\t3",
        "My list of words\nthe\t1234567\nof the\t4200\ncafé\t3",
        "the\t1999,1234560,9\t2000,7,2\nthe_DET\t1999,5,1\n_ADP_ the\t1999,5,1\n"
        "of the\t1850,4200,31\ncafé\t1900,1,1\t1901,2,1\n",
        "Rank,Word,Freq,Share\n1,the,1234567,0.9\n2,of the,4.2E+03,0.1\n3,café,3,\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == ENTRIES


def test_words_may_look_like_numbers_and_comments(tmp_path):
    text = '1999\t7\n#\t5\n# of\t5\nin 1999\t4\n"\t3\n,\t2\nword\t1\n'
    expected = [("1999", 7), ("#", 5), ("# of", 5), ("in 1999", 4), ('"', 3), (",", 2), ("word", 1)]
    assert read(tmp_path, text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a count table"),
        ("Just some prose.\nAnd more.\n", "not a count table"),
        ("a\t1\nb\t2\nc\n", "table:3 is 'c'"),
        ("a\t1\nb\t-2\n", "table:2 has the count '-2'"),
        ("a\nb\t2\n", "table:1 is 'a', with no count"),
        ("Wort;Anzahl\nof the;\nin a;2\n", "table:2 is 'of the;', with no count"),
        ("a\nb 2\n", "table:1 is 'a', with no count"),
        ("a\t1999,5,1\nb\t7\n", "table:2 is"),
        ("a\tNaN\nb\t2\n", "table:1 is"),
        ("a\t0.25\n", "scale relative frequencies"),
        ("a\t1.234\n", "without separators"),
        ("a\t" + "9" * 30, "from 0 to"),
        ("1,the,50\n2,of,40\n", "several columns of numbers"),
        ("the\t1999\t50\t7\n", "several columns of numbers"),
    ],
)
def test_a_bad_table_names_the_place(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize("smoothing", SMOOTHERS)
@settings(max_examples=15)
@given(lines=corpora, order=st.integers(1, 4))
def test_the_counts_of_a_text_give_the_model_of_that_text(trained, smoothing, lines, order):
    lines = [[word.strip("<>") for word in line] for line in lines]
    counts = Counter(
        " ".join(padded[end - n : end])
        for padded in (["<S>", *line, "</S>"] for line in lines)
        for end in range(1, len(padded) + 1)
        for n in range(1, min(order, end) + 1)
    )
    options = {"order": order, "smoothing": smoothing, "tokenizer": "whitespace"}
    asked = [*map(" ".join, lines), "b a z a", ""]
    expected = trained(text_of(lines), **options).score_many(asked)
    assert train(counts=counts, **options).score_many(asked) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("smoothing", sorted(SMOOTHERS.keys() - {"stupid"}))
@settings(max_examples=20)
@given(
    counts=st.dictionaries(
        st.lists(st.sampled_from([*"abcd", "<UNK>"]), min_size=1, max_size=4).map(" ".join),
        st.sampled_from([1, 1, 2, 3, 40, 1000]),
    ),
    order=st.integers(1, 4),
)
def test_any_table_sums_to_one(smoothing, counts, order):
    model = train(
        counts={**counts, "a": 2}, order=order, smoothing=smoothing, tokenizer="whitespace"
    )
    for history in ([], ["a"], ["z"], *(text.split() for text in counts)):
        total = sum(10 ** model.logprob(word, history) for word in model.vocabulary)
        assert total == pytest.approx(1, abs=1e-3) or (smoothing, total) == ("mle", 0)


def test_what_a_table_leaves_unexplained_goes_to_back_off():
    counts = {"new": 1000, "york": 200, "car": 5000, "new york": 100}
    model = train(counts=counts, smoothing="witten-bell")
    assert model.info()["ngrams"] == [6, 1]
    assert 10 ** model.logprob("car", ["new"]) == pytest.approx(0.9 * 5000 / 6200, rel=0.01)


def test_a_word_list_completes_and_corrects(cli, tmp_path):
    (tmp_path / "words.csv").write_text(
        "word,count\nspelling,900\nspend,5000\nSpain,70\nthe,9999\n"
    )
    done = cli("train", "--counts", "words.csv", "-o", "m")
    assert done.returncode == 0, done.stderr
    predictor = Predictor(LanguageModel.load(tmp_path / "m"))
    assert [each.text for each in predictor.complete("the sp")] == ["spend", "spelling", "Spain"]
    assert predictor.correct("the speling").text == "the spelling"


def test_a_word_list_adds_to_text_without_drowning_it(trained):
    model = trained("the cat sat\n" * 5, counts={"the": 10**6, "dog": 10**5})
    assert model.logprob("cat", ["<s>", "the"]) > model.logprob("dog", ["<s>", "the"])
    assert model.logprob("dog") > model.logprob("cat")


def test_a_no_break_space_parts_words_and_a_whole_float_is_a_count():
    expected = train(counts={"new": 9, "new york": 5}).score("new york")
    assert train(counts={"new": 9.0, "new\u00a0york": 5}).score("new york") == expected


@pytest.mark.parametrize("count", [0.25, -1, float("nan"), float("inf"), "3", None])
def test_a_count_that_is_not_a_whole_number_is_named(count):
    with pytest.raises(InputError, match=r"'new' has the count .*whole numbers"):
        train(counts={"new": count})


@pytest.mark.parametrize("scale", [10, 1000])
def test_the_scale_of_a_table_does_not_steer_the_corrector(english, scale):
    uses = english.frequencies
    common = [(english.vocabulary[at], uses[at]) for at in uses.argsort()[::-1][:5000].tolist()]
    counts = {word: round(n / common[-1][1]) for word, n in common if word.isalpha()}
    text = "the goverment of the contry was nto in teh biulding with Zorblat"

    def confidences(scale):
        model = train(counts={word: scale * count for word, count in counts.items()})
        return {edit.replacement: edit.confidence for edit in Predictor(model).correct(text).edits}

    plain = confidences(1)
    assert len(plain) >= 4
    assert confidences(scale) == pytest.approx(plain, abs=0.05)
