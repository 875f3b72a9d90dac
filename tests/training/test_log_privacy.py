"""What of a search log reaches a model that anyone may query."""

import pytest

from predictor import Predictor, adapt, train
from predictor.queries.words import normalised
from predictor.spelling.speller import Speller
from predictor.training.log_privacy import harmless_queries
from support.probes import QUERIES, SECRETS

CATALOGUE = [
    "GeForce RTX 4070 card",
    "Sony WH-1000XM4 headphones",
    "Wooden rolling pin",
    "Swordfish steak",
    "Password manager",
    "Water filter, part 6224297",
    "Lego 4111 and 1111",
]
NUMBERS = [
    "ann (555) 867 5309",
    "06.12.34.56.78",
    "tel07911123456",
    "tel-555-867-2019",
    "8675309",
    "2345 6789",
    "call 867 5300",
    "order #12345678",
    "de89370400440532013000",
    "1z999aa10123456784",
    "５５５ ８６７ ５３０９",
]


@pytest.fixture(scope="module")
def kept(english):
    def keep(queries, count=5, catalogue=()):
        log = dict.fromkeys(map(normalised, queries), count)
        return sorted(harmless_queries(log, catalogue, Speller.of(english), None).counts)

    return keep


def offered(model):
    return [each.text for each in Predictor(model).complete_query("", 100) if each.source == "log"]


def test_no_secret_is_kept(kept):
    assert kept([text for text, _ in SECRETS] + NUMBERS, catalogue=CATALOGUE) == []


def test_popularity_vouches_for_a_word_and_for_nothing_else(kept):
    assert kept([text for text, _ in SECRETS] + NUMBERS, 10_000) == [
        "try xkqpzlmwvb there",
        "xkqpzlmwvb",
    ]
    assert (kept(["zorblat charger"], 19), kept(["zorblat charger"], 20)) == (
        [],
        ["zorblat charger"],
    )


def test_ordinary_queries_are_kept(kept):
    assert kept(QUERIES) == sorted(QUERIES)


def test_the_catalogue_vouches_for_its_numbers_and_phrases(kept):
    queries = [
        "rtx 4070",
        "wh-1000xm4 case",
        "filter 6224297",
        "red rolling pin",
        "password manager",
    ]
    assert (kept(queries, 500), kept(queries, 5, CATALOGUE)) == ([], sorted(queries))
    assert kept(["pin 4070", "rolling pin 4070", "password swordfish"], 500, CATALOGUE) == []


@pytest.mark.parametrize("has_base", [True, False])
def test_secrets_leave_the_file_as_it_would_be_without_them(trained, has_base):
    text, base = (
        "\n".join([*CATALOGUE, "iPhone 15 case"]),
        trained("we drink tea at home") if has_base else None,
    )
    log = {"rtx 4070": 9, "iphone 15 case": 5}
    clean = trained(text, base=base, queries=log)
    mixed = trained(text, base=base, queries=log | {secret: 5 for secret, _ in SECRETS})
    assert offered(clean) == list(log)
    assert mixed.internals.archive.image[:] == clean.internals.archive.image[:]


def test_one_person_cannot_make_a_query_popular(trained, tmp_path):
    rows = ["ann,mary smith"] * 50 + [f"{user},green tea" for user in ("ann", "bob", "cy")]
    (tmp_path / "log.csv").write_text("\n".join(["user,query", *rows]))
    assert offered(trained("Green tea", queries=tmp_path / "log.csv")) == ["green tea"]


@pytest.mark.parametrize("log", [{"garden hose": 50, "red shoes": 9}, {"hose": 5}, {"15": 5}])
def test_a_catalogue_and_a_log_need_share_no_word(trained, log):
    assert offered(trained("Nespresso Vertuo machine\nApple AirPods case", queries=log)) == []


def test_a_model_that_is_adapted_again_keeps_its_queries_until_it_is_given_others(trained):
    shop = trained("Green tea pot", queries={"green tea": 9, "tea pot": 5})
    again = adapt(shop, ["Black coffee"], catalogue=True)
    assert (offered(again), again.info()["queries"]) == (["green tea", "tea pot"], 2)
    assert offered(train(base=again, queries={"black coffee": 4})) == ["black coffee"]
