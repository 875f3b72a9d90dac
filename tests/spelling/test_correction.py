import random
import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor import InputError, Predictor, apply_edits, evaluate, train
from predictor.evaluation import score_correction
from predictor.text.chunks import CHUNK
from support.samples import CASES

pytestmark = pytest.mark.kernels
PIECES = (
    "teh |recieve |infor mation |ofthe |dont |Zorblat |the |taller then |peop;e |goverment's |"
    "i |color |e\u0301|’|\n|. |`|-|*"
)
TEXTS = st.lists(
    st.sampled_from(PIECES.split("|")) | st.text(st.characters(), max_size=3) | st.just("\ud800")
).map("".join)


@given(TEXTS, st.sampled_from([None, 0, 0.9]), st.booleans())
def test_edits_give_the_text_and_nothing_else_changes(predictor, text, threshold, conventions):
    options = {
        "threshold": threshold,
        "capitals": conventions,
        "dialect": "british" if conventions else None,
    }
    result, doubts = predictor.correct(text, **options), predictor.check(text, **options)
    assert apply_edits(text, result.edits) == result.text
    for edits in (result.edits, doubts):
        done = 0
        for edit in edits:
            assert done <= edit.start < edit.end <= len(text)
            assert text[edit.start : edit.end] == edit.original != edit.replacement
            assert 0 <= edit.confidence <= 1
            done = edit.end
    assert all(edit.sure and edit.confidence >= (threshold or 0) for edit in result.edits)
    assert [edit for edit in doubts if edit.sure] == result.edits


def test_check_tells_fixable_from_unknown(predictor):
    name, typo, noise = predictor.check("Ask Zorblat abuot it, or about qzxjkvwpfh.")
    assert (name.original, name.kind, name.replacement, name.sure) == (
        "Zorblat",
        "unknown",
        None,
        False,
    )
    assert (typo.start, typo.end, typo.replacement, typo.kind, typo.sure) == (
        12,
        17,
        "about",
        "spelling",
        True,
    )
    assert (noise.kind, noise.replacement) == ("unknown", None)
    assert predictor.check("Ask her about it.") == []


def test_kinds(predictor):
    edits = predictor.correct("She is taller then her brother at the end ofthe govern ment.").edits
    assert [edit.kind for edit in edits] == ["real-word", "split", "join"]


def test_an_edit_explains_itself(predictor):
    (edit,) = predictor.correct("I beleive it.").edits
    typed, best, *others = edit.readings
    assert (typed.text, typed.channel) == ("beleive", 0)
    assert (best.text, best.probability) == ("believe", edit.confidence)
    assert best.channel < 0 and best.language_model > max(other.language_model for other in others)  # noqa: PT018
    assert edit.alternatives == tuple(other.text for other in others)
    assert re.search(r"believe +(0\.9|1\.0)\d+ +-\d", edit.explain())


@pytest.mark.parametrize(
    "protect", [["Beleive"], "beleive", ["i beleive"], [(2, 4)], [re.compile(r"bel\w+")]]
)
def test_protect(predictor, protect):
    assert predictor.correct("I beleive teh story", protect=protect).text == "I beleive the story"


def test_fenced_code_is_left_alone(predictor):
    text = "I beleive it.\n\n```\nwe beleive teh story\n```\n\nI beleive it."
    assert [edit.start for edit in predictor.correct(text).edits] == [2, len(text) - 11]


def test_capitals_and_dialect_only_on_request(predictor):
    text = "today i saw the color of lodnon. it is my favourite."
    assert predictor.correct(text).text == "today i saw the color of london. it is my favourite."
    assert (
        predictor.correct(text, capitals=True).text
        == "Today I saw the color of London. It is my favourite."
    )
    assert predictor.correct(text, dialect="british").text.count("our") == 2
    assert predictor.correct(text, dialect="american").text.count("our") == 0
    assert predictor.correct("We sailed to Pearl Harbor.", dialect="british").edits == []
    with pytest.raises(InputError, match="british"):
        predictor.correct(text, dialect="cockney")


def test_replacements_follow_the_spelling_of_the_paragraph(predictor):
    assert predictor.correct("My neighbour likes that colr.").text.endswith("colour.")
    assert predictor.correct("My neighbor likes that colr.").text.endswith("color.")


def test_combining_accents_and_curly_apostrophes_stay(predictor):
    text = unicodedata.normalize("NFD", "The café isn’t open and I dont beleive it.")
    assert predictor.correct(text).text == text.replace("dont beleive", "don’t believe")


def test_a_paragraph_alone_gets_the_same_answer(predictor):
    paragraphs = [
        "We wnet to teh shop and bort sum bred.",
        "He came form a far land.",
        "It is there book.",
    ]
    alone = [(e.original, e.confidence) for text in paragraphs for e in predictor.check(text)]
    assert [(e.original, e.confidence) for e in predictor.check("\n\n".join(paragraphs))] == alone


def test_a_wrapped_line_runs_on(predictor):
    assert (
        predictor.correct("She is much taller\nthen her brother.").text
        == "She is much taller\nthan her brother."
    )


def test_long_input(predictor):
    assert predictor.correct("ab" * 5000).edits == []
    assert predictor.correct("I beleive it and " * 3000).text == "I believe it and " * 3000


def test_suggest(predictor):
    best = predictor.suggest("beleive")[0]
    assert (best.text, best.start, best.end) == ("believe", 0, 7)
    assert [predictor.suggest(word, 1)[0].text for word in ("the", "Teh", "lodnon", "alot")] == [
        "the",
        "The",
        "London",
        "a lot",
    ]
    assert predictor.suggest("well-knwon")[0].text == "well-known"
    assert (
        predictor.suggest("")
        == predictor.suggest("two words")
        == predictor.suggest("x" * 10_000)
        == []
    )


def test_threads_agree(predictor):
    texts = [case["input"] for case in CASES] * 5
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(predictor.correct, texts)) == predictor.correct_many(texts)


def test_a_channel_learned_from_a_scanner(trained):
    words = [
        "modern",
        "farm",
        "summer",
        "market",
        "name",
        "moment",
        "home",
        "family",
        "time",
        "woman",
        "small",
        "room",
    ]
    text = "They swam from the common ground. " + " ".join(words)
    pairs = [(word.replace("m", "rn"), word) for word in words]
    scanner = Predictor(trained(text, pairs=pairs))
    assert (
        scanner.correct("They swarn frorn the cornrnon ground.").text
        == "They swam from the common ground."
    )


@pytest.mark.parametrize("language", ["de", "hi"])
def test_other_languages(sets, language):
    predictor, rng = Predictor(train(sets / f"lang-{language}-train.txt")), random.Random(0)
    pairs = []
    for line in (sets / f"lang-{language}-test.txt").read_text("utf-8").splitlines()[:600]:
        words = line.split()
        known = [
            at
            for at, word in enumerate(words)
            if len(word) > 4 and word.lower() in predictor.model.vocabulary
        ]
        if known:
            at = rng.choice(known)
            word, cut = words[at], rng.randrange(1, len(words[at]) - 1)
            words[at] = rng.choice(
                [
                    word[:cut] + word[cut + 1] + word[cut] + word[cut + 2 :],
                    word[:cut] + word[cut + 1 :],
                    word[: cut + 1] + word[cut:],
                ]
            )
            pairs.append((" ".join(words), line))
    figures = score_correction(lambda text: predictor.correct(text).text, pairs)
    assert figures["left"] < 60
    assert figures["damage"] < 100


@pytest.mark.parametrize(
    ("name", "limits"),
    [
        ("code-clean", {"damage": 4.6}),
        ("code", {"left": 15}),
        ("commits", {"left": 48, "damage": 4.6}),
        ("chat", {"left": 23, "damage": 5}),
        ("web", {"left": 67}),
        ("edited", {"damage": 5.2, "restyled": 0}),
    ],
)
def test_accuracy_stays_near_the_published_figures(english, sets, name, limits):
    figures = evaluate(english, sets / f"{name}-dev.jsonl")
    assert {key: figures[key] for key in limits if figures[key] > limits[key]} == {}


@pytest.mark.parametrize(
    "text",
    [
        "The work was neces-\nsary for the infor-\r\nmation.",
        "**B**eautiful day, and [E]verything was fine.",
        "We couldn‘t go, and 'we couldn''t stay'.",
        "He’s comin’ home, and nothin' happened.",
        "That's ridicul- oh, never mind.",
        'See [it](recieve) or <a href="teh">.',
        "> ```\n> teh wrod\n> ```",
        "1. ```\n   teh wrod\n   ```",
        "Run this\n~~~\nteh wrod\n~~~",
        "```\rteh wrod\r```",
    ],
)
def test_pieces_of_words_and_code_are_left_alone(predictor, text):
    assert predictor.correct(text).text == text


@pytest.mark.parametrize(
    "around", ["'{}'", '("{}")', "**{}**", "[{}](https://a.example)", "well-{}"]
)
def test_a_whole_word_between_marks_is_corrected(predictor, around):
    assert predictor.correct(around.format("beleive")).text == around.format("believe")


@pytest.mark.parametrize(
    "text",
    [
        "This line is wrapped here\nat the margin.",
        "We buy milk, eggs, etc. and so on from Acme Inc. and others.",
        "We march in step, and you may polish the china.",
        "See item (i) and the i-th one.",
    ],
)
def test_capitals_that_are_right_stay(predictor, text):
    assert predictor.correct(text, capitals=True).text == text


def test_an_unknown_word_takes_no_capitals_from_the_word_before(predictor):
    text = "The code frobnicates it."
    assert predictor.correct(text, capitals=True).text == text


def test_conventions_apply_inside_a_replacement(predictor):
    fixed = predictor.correct("it is my favoritecolor by far", dialect="british")
    assert fixed.text == "it is my favourite colour by far"
    assert predictor.correct("Harbor Freight sells tools.", dialect="british").edits == []


def test_an_adapted_model_keeps_ordinary_phrases(trained):
    shop = Predictor(trained("OnePlus Nord phone\nApple AirPods Pro\n" * 3, base="english"))
    assert shop.correct("One plus one is two.").edits == []
    assert shop.correct("air pods pro").text == "airpods pro"


@pytest.mark.parametrize("options", [{}, {"capitals": True, "protect": ["shop"]}])
def test_a_text_of_many_parts_comes_out_as_its_paragraphs_do(predictor, options):
    paragraph = "We wnet to teh shop, and i bought\nsome bread for the beleiv-\ners.\n\n"
    expected = predictor.correct(paragraph, **options).text
    assert expected != paragraph
    assert predictor.correct(paragraph * 2000, **options).text == expected * 2000


def test_style_is_seen_across_a_cut(predictor, trained):
    shop = Predictor(trained("OnePlus Nord phone\nApple AirPods Pro\n" * 3, base="english"))
    first = "It’s fine.\n\n" * (CHUNK // 12)
    assert predictor.correct(f"{first}I dont know.").text == f"{first}I don’t know."
    assert shop.correct(f"{first}air pods pro").text == f"{first}airpods pro"


@pytest.mark.parametrize("line_end", ["\n", "\r\n   "])
def test_a_word_that_is_broken_at_a_soft_hyphen_stays(predictor, line_end):
    text = f"We need more informa\u00ad{line_end}tion about teh plan."
    assert predictor.correct(text).text == text.replace("teh", "the")


def test_a_fence_protects_code_across_parts(predictor):
    code = "```\n" + "print teh value\n\n" * 8000 + "```\n"
    assert predictor.correct(f"{code}\nI beleive it").text == f"{code}\nI believe it"


def test_a_large_batch_keeps_its_order(predictor):
    texts = [f"I beleive {number} of them" for number in range(6000)]
    expected = [text.replace("beleive", "believe") for text in texts]
    assert [each.text for each in predictor.correct_many(iter(texts))] == expected
