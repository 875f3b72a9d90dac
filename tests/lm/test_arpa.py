"""KenLM's programs are the oracle: for our estimates, for what we read, and for what we write."""

import random
import re
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import LanguageModel, ModelFileError
from predictor.lm.arrays import from_ngram_lists
from predictor.lm.transforms.arpa_parser import parse_lines
from predictor.lm.wordtable import table_of
from support.corpora import image, prose

pytestmark = pytest.mark.kernels
SMALL = """\\data\\
ngram 1=6
ngram 2=3
ngram 3=1

\\1-grams:
-2\t<unk>
-99\t<s>\t-0.5
-1\t</s>
-0.7\ta\t-0.25
-0.8\t1.5\t0.125
-0.9\tc\u00a0d

\\2-grams:
-0.3\t<s> a\t-0.1
-0.4\ta 1.5\t-0.2
-0.6\ta a

\\3-grams:
-0.05\ta 1.5 c\u00a0d

\\end\\
"""
CMU_PREAMBLE = """Data formats:

Beginning of data mark: \\data\\
ngram 1=nr            # number of 1-grams

\\1-grams:
p_1     wd_1 bo_wt_1

end of data mark: \\end\\

"""


@pytest.fixture(scope="module")
def kenlm_scores(program):
    def scores(path, lines):
        text = "".join(line + "\n" for line in lines)
        done = subprocess.run(
            [program("query"), path], input=text, capture_output=True, text=True, check=True
        )
        return [float(total) for total in re.findall(r"Total: (\S+)", done.stdout)]

    return scores


@pytest.fixture(scope="module")
def berp(sets):
    lines = (sets / "berp.txt").read_text().lower().splitlines()
    return lines[:-500], lines[-500:]


def assert_same(model, lines, expected):
    for line, score in zip(lines, expected, strict=True):
        assert model.score(line) == pytest.approx(score, abs=1e-4 * (len(line.split()) + 1))


@pytest.mark.parametrize("order", [2, 3, 5])
def test_kneser_ney_is_that_of_lmplz(trained, program, kenlm_scores, berp, tmp_path, order):
    text, lines = "\n".join(berp[0]) + "\n", berp[1]
    command = [
        program("lmplz"),
        "-o",
        str(order),
        "-S",
        "50M",
        "-T",
        tmp_path,
        "--arpa",
        tmp_path / "lm",
    ]
    subprocess.run(command, input=text, text=True, capture_output=True, check=True)
    expected = kenlm_scores(tmp_path / "lm", lines)
    assert_same(trained(text, order=order, tokenizer="whitespace"), lines, expected)
    assert_same(LanguageModel.load(tmp_path / "lm"), lines, expected)


@pytest.mark.parametrize("smoothing", ["kneser-ney", "katz"])
@pytest.mark.parametrize("size", [None, "150kB"])
def test_kenlm_reads_what_we_write(trained, kenlm_scores, berp, tmp_path, smoothing, size):
    model = trained("\n".join(berp[0]), smoothing=smoothing, tokenizer="whitespace").shrink(
        max_size=size
    )
    model.save(tmp_path / "ours.arpa")
    assert_same(model, berp[1], kenlm_scores(tmp_path / "ours.arpa", berp[1]))


@pytest.mark.parametrize(
    "name", ["kaldi-3gram", "kenlm-test", "kenlm-test_nounk", "kenlm-toy0", "sphinx-quicklm-turtle"]
)
def test_files_of_other_tools(sets, kenlm_scores, tmp_path, name):
    text = (sets / "arpa" / f"{name}.arpa").read_text()
    model = LanguageModel.load(sets / "arpa" / f"{name}.arpa")
    # KenLM wants no preamble and tabs around the words, so it gets the same file tidied.
    tidy, lines, order = [], ["not a word"], 0
    for line in text[text.index("\\data\\\n") :].splitlines():
        fields = line.split()
        if heading := re.match(r"\\(\d)-grams", line):
            order = int(heading[1])
        elif order and len(fields) > order:
            words = fields[1 : order + 1]
            line = "\t".join([fields[0], " ".join(words), *fields[order + 1 :]])
            lines.append(" ".join(word for word in words * 2 if word not in ("<s>", "</s>")))
        tidy.append(line + "\n")
    (tmp_path / "tidy.arpa").write_text("".join(tidy))
    assert_same(model, lines, kenlm_scores(tmp_path / "tidy.arpa", lines))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: "Made by a tool, which says so.\n\n" + text,
        lambda text: CMU_PREAMBLE + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\t", " "),
        lambda text: text.replace("a 1.5", "a\t1.5").replace("\t-0.2\n", "\t-2e-1 \n"),
        lambda text: text.replace("ngram 2=3", "ngram  2=      4"),
        lambda text: text.replace("<unk>", "<UNK>").replace("-99", "0"),
        lambda text: "\ufeff" + text,
    ],
)
@pytest.mark.filterwarnings("ignore:.*announces")
def test_variants_and_a_missing_suffix(tmp_path, change):
    (tmp_path / "lm").write_text(change(SMALL), "utf-8", newline="")
    model = LanguageModel.load(tmp_path / "lm")
    assert model.logprob("c\u00a0d", ["a", "1.5"]) == pytest.approx(-0.05)
    assert model.logprob("c\u00a0d", ["1.5"]) == pytest.approx(0.125 - 0.9)
    assert model.logprob("other", ["<s>", "a"]) == pytest.approx(-0.1 - 0.25 - 2)


def test_a_missing_context_gets_its_backed_off_probability(tmp_path):
    (tmp_path / "lm").write_text(SMALL.replace("-0.4\ta 1.5\t-0.2\n", ""), "utf-8")
    with pytest.warns(UserWarning, match="announces 3 2-grams, and has 2"):
        model = LanguageModel.load(tmp_path / "lm")
    assert model.logprob("1.5", ["a"]) == pytest.approx(-0.25 - 0.8)
    assert model.logprob("c\u00a0d", ["a", "1.5"]) == pytest.approx(-0.05)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALL[:150], "cut short|among its"),
        (SMALL.replace("\\end\\", ""), "cut short"),
        (SMALL.replace("a a", "a z"), "among its 2-grams"),
        (SMALL.replace("-0.6", "high"), "among its 2-grams"),
        (SMALL.replace("ngram 3", "ngram 9"), "limit is 6"),
        (SMALL.replace("-1\t</s>\n", ""), "has no </s>"),
        ("iARPA\n" + SMALL, "IRSTLM"),
        ("just some text\n", "not a model"),
    ],
)
def test_bad_files(tmp_path, text, message):
    (tmp_path / "lm").write_text(text, "utf-8")
    with pytest.raises(ModelFileError, match=message):
        LanguageModel.load(tmp_path / "lm")


@pytest.mark.parametrize("name", ["lm.arpa", "lm.arpa.gz"])
def test_a_round_trip_keeps_the_scores_and_the_tokenizer(trained, tmp_path, name):
    model = trained("The cat sat. The dog sat, too! Run `a b` at 100%.")
    model.save(tmp_path / name)
    again = LanguageModel.load(tmp_path / name)
    assert again.score("THE dog, `a b` sat.") == pytest.approx(model.score("the dog, `a b` sat."))


def test_a_word_that_is_spelt_like_unk(trained, tmp_path):
    model = trained("a <UNK> b\nb a", tokenizer="whitespace")
    model.save(tmp_path / "lm.arpa")
    assert LanguageModel.load(tmp_path / "lm.arpa").score("a <UNK>") == pytest.approx(
        model.score("a <UNK>")
    )


@pytest.mark.parametrize("encoding", ["koi8-r", "utf-16-le"])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding):
    (tmp_path / "lm").write_text(SMALL.replace("c\u00a0d", "привет"), encoding)
    with pytest.raises(ModelFileError, match="convert it to UTF-8"):
        LanguageModel.load(tmp_path / "lm")


def test_a_kenlm_binary_is_named_as_such(sets, program, tmp_path):
    command = [program("build_binary"), sets / "arpa" / "kenlm-test.arpa", tmp_path / "lm"]
    subprocess.run(command, capture_output=True, check=True)
    with pytest.raises(ModelFileError, match="binary of KenLM"):
        LanguageModel.load(tmp_path / "lm")


FIELDS = st.sampled_from(["a", "1.5", "é", "z", "-1.25", "+.5", "-2e-3", "-inf", "1e", "-", "\f"])
GAPS = st.sampled_from([" ", "\t", " \t ", "\0"])


def slow_parse(lines, order, words):
    """The ids and weights of each line, up to the first bad one, whose number comes last."""
    rows = []
    for number, line in enumerate(lines):
        if fields := re.findall("[^ \t\0]+", line):
            try:
                ids = [words.index(word) for word in fields[1 : order + 1]]
                (backoff,) = fields[order + 1 :] or [0]
                rows.append([*ids, min(float(fields[0]), 0), float(backoff)])
            except ValueError:
                return rows, number
            if len(ids) < order:
                return rows, number
    return rows, None


@given(st.integers(1, 6), st.integers(0, 70), st.lists(st.lists(FIELDS, max_size=11)), GAPS)
def test_the_parser_agrees_with_its_slow_twin(order, good, others, gap):
    words = ["a", "1.5", "é"]
    fields = [[f"-{n}.{n}", *(words * 4)[n % 3 :][:order], *["1e1"][: n % 2]] for n in range(good)]
    lines = [gap.join(each) + gap * (len(each) % 2) for each in fields + others[:2]]
    text = "".join(line + "\n" for line in lines).encode()
    ids, weights, bad = parse_lines(memoryview(text), order, table_of(words))
    expected, bad_line = slow_parse(lines, order, words)
    assert bad_line == (None if bad < 0 else text[:bad].count(b"\n"))
    if bad < 0:
        assert np.hstack([ids, weights]).ravel() == pytest.approx(np.ravel(expected))


def test_the_order_of_lines_does_not_matter(trained, tmp_path, monkeypatch):
    trained(prose(300, 0)).save(tmp_path / "lm.arpa")
    expected = image(LanguageModel.load(tmp_path / "lm.arpa"))
    sections = [each.split("\n") for each in (tmp_path / "lm.arpa").read_text().split("\n\n")]
    for lines in sections[1:-1]:
        lines[1:] = random.Random(0).sample(lines[1:], len(lines) - 1)
    (tmp_path / "lm.arpa").write_text("\n\n".join(map("\n".join, sections)))
    monkeypatch.setattr(from_ngram_lists, "_BATCH", 7)
    assert image(LanguageModel.load(tmp_path / "lm.arpa")) == expected
