"""The index of logged queries, and what a log may and may not teach."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from predictor import InputError, Predictor, train
from predictor.files.archive import Archive
from predictor.queries.index import QueryIndex, index_sections
from predictor.text.characters import sort_key

GENERAL = "we drink green tea at home\nthe machine is in the case\na charger for the car\n" * 3
CATALOGUE = "Nespresso Vertuo machine\nApple AirPods case\nGreen tea\n"
LOG = {"nespresso vertuo": 500, "airpods case": 90, "green tea": 400}


@pytest.fixture(scope="module")
def logged(trained):
    base = trained(GENERAL)
    return lambda log, **options: trained(CATALOGUE, base=base, queries=log, **options)


def offered(model, typed=""):
    found = Predictor(model).complete_query(typed, 100)
    return [each.text for each in found if each.source == "log"]


@settings(max_examples=30)
@given(
    counts=st.dictionaries(st.text("abé ", max_size=6), st.integers(1, 9), min_size=100),
    prefix=st.text("abeé ", max_size=2),
    k=st.integers(1, 70),
    block=st.sampled_from([1, 7, 40, 1024]),
)
def test_the_top_k_is_exact(counts, prefix, k, block):
    matching = [query for query in counts if sort_key(query).startswith(sort_key(prefix))]
    best = sorted(matching, key=lambda query: (-counts[query], sort_key(query), query))[:k]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("predictor.queries.index.BLOCK", block)
        found = QueryIndex(Archive.build({}, index_sections(counts))).most_popular(prefix, k)
    assert found == [(query, counts[query] / sum(counts.values())) for query in best]


def test_rare_queries_leave_the_file_as_it_would_be_without_them(logged):
    rare = {"Vertuo machine": 2, "GREEN Machine": 1, "nespreso vertuo": 2, "ann@mail.test": 9}
    rare["555 867 5309"] = 9
    assert logged(LOG | rare).internals.archive.image[:] == logged(LOG).internals.archive.image[:]
    assert "vertuo machine" in offered(logged(LOG | rare, min_query_count=2))


def test_the_forms_of_one_query_count_together(logged):
    assert offered(logged({"Green  Tea": 1, "green tea ": 1, "GREEN TEA": 1})) == ["green tea"]


def test_a_typo_gives_its_count_to_what_was_meant(logged):
    model = logged(LOG | {"roborock": 60, "roborok": 8, "apple case": 65, "nespreso vertuo": 30})
    assert offered(model) == [
        "nespresso vertuo",
        "green tea",
        "airpods case",
        "apple case",
    ]
    assert not {"roborok", "nespreso"} & set(model.vocabulary)
    assert "roborock" in model.vocabulary
    assert Predictor(model).complete_query("nes")[0].probability == pytest.approx(530 / 1085)


def test_the_catalogue_outweighs_a_popular_typo(logged):
    assert offered(logged({"nespreso vertuo": 900})) == ["nespresso vertuo"]


def test_a_popular_name_near_a_common_word_is_no_typo(logged):
    model = logged(LOG | {"ugreen charger": 40})
    assert "ugreen" in model.vocabulary
    assert Predictor(model).correct_query("ugreen case").verdict == "correct"


def test_a_popular_name_is_not_merged_with_a_like_one_of_the_catalogue(trained):
    model = trained("Sonos speaker\n", base=trained(GENERAL), queries={"sonoff switch": 50})
    assert Predictor(model).correct_query("sonoff switch").text == "sonoff switch"


def test_a_log_needs_a_base_or_text_but_not_both(trained):
    assert offered(trained(CATALOGUE, queries=LOG | {"nespreso vertuo": 9}), "n") == [
        "nespresso vertuo"
    ]
    assert offered(train(queries=LOG, base=trained(GENERAL)), "n") == ["nespresso vertuo"]
    with pytest.raises(InputError, match="a log alone"):
        train(queries=LOG)


def test_the_queries_survive_shrinking(logged):
    assert offered(logged(LOG).shrink(quantize=True), "air") == ["airpods case"]


def test_a_model_with_no_log_answers_too(predictor):
    assert predictor.complete_query("Thank you very m")[0].text == "thank you very much"
    assert predictor.complete_query("thank", 0) == []
    assert predictor.correct_query("how to recieve mail").text == "how to receive mail"


@pytest.mark.parametrize(
    ("typed", "start"), [("tea 😀", "tea 😀 "), ("tea-", "tea-"), ("a ", "a ")]
)
def test_a_next_word_is_spaced_as_it_is_written(trained, typed, start):
    suggestions = Predictor(trained(GENERAL)).complete_query(typed, 20)
    found = [each.text for each in suggestions if each.source == "model"]
    assert found
    assert all(text.startswith(start) and text[len(start)] != " " for text in found)


@pytest.mark.parametrize("typed", ["555 867", "rtx 407", "tv 2019", "mug 12o", "ps5"])
def test_a_number_is_not_completed_as_a_typo(predictor, typed):
    assert all(each.text.startswith(typed) for each in predictor.complete_query(typed))


def test_a_digit_inside_a_word_may_be_a_typo(logged):
    assert offered(logged(LOG), "airp0ds") == ["airpods case"]


def test_the_profile_plays_no_part(predictor):
    predictor.add_word("Zorblatt")
    assert "zorblatt" not in [each.text for each in predictor.complete_query("zorbl")]
