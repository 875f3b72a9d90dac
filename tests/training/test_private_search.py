"""Search offers only text that was given for search, and logged queries that an entry answers."""

import pytest

from predictor import LanguageModel, Predictor, adapt, read_lines, train
from predictor.queries.index import QueryIndex
from predictor.queries.opening import catalogue_of
from support.needs import ROOT

SHOP = ROOT / "examples" / "shop"
NOTES = ["Zanzibar safe combination 4417 9023", "We drink tea with Quintanilla"]
PERSONAL = ["sarah mitchell born march 3 1987", "17 larch crossing denver", "apple for sarah"]
ENTRIES = ["KitchenAid chef's knife", "Sony WH-1000XM5 16GB", "Sony TV", "LG television", "It"]


@pytest.fixture(scope="module")
def base():
    return train(sentences=["we drink green tea at home", "the machine is in the case"] * 3)


def indexed(model):
    return {
        each.text for each in Predictor(model).complete_query("", 100) if each.source != "model"
    }


def logged(model):
    return {query for query, _ in QueryIndex(model.internals.archive).items()}


def test_text_is_not_indexed_unasked(base, tmp_path):
    (table := tmp_path / "mail.csv").write_text("\n".join(["id,body", *(f"1,{x}" for x in NOTES)]))
    assert indexed(train(sentences=NOTES, base=base)) == set()
    assert indexed(adapt(base, NOTES)) == set()
    assert indexed(train(table, field="body")) == set()
    assert NOTES[0].lower() in indexed(adapt(base, NOTES, catalogue=True))
    assert NOTES[0].lower() in indexed(train(table, field="body", catalogue=True))


def test_notes_stay_out_of_a_catalogue_that_comes_before_or_after_them(base):
    shop = adapt(base, ["Green tea"], log={"tea green": 9})
    assert "tea green" in indexed(shop)
    assert indexed(adapt(shop, NOTES)) == indexed(shop)
    assert indexed(train(sentences=NOTES, base=shop, catalogue=False)) == indexed(shop)
    assert indexed(adapt(adapt(base, NOTES), ["Green tea"], log={"tea green": 9})) == indexed(shop)


@pytest.mark.parametrize(
    ("query", "is_answered"),
    [
        ("knives kitchen-aid", True),
        ("chefs knife", True),
        ("wh1000xm5 by sony", True),
        ("the sony 16 gb", True),
        ("sony televisions", True),
        ("it", True),
        ("sony knife", False),
        ("sony 17 gb", False),
        ("sony tv 1", False),
        ("by the", False),
        ("?", False),
    ],
)
def test_one_entry_must_answer_the_whole_query(query, is_answered, tmp_path):
    (rules := tmp_path / "rules.txt").write_text("tv, television")
    catalogue = catalogue_of(train(sentences=ENTRIES, rewrites=rules))
    assert catalogue.finder.answers(query) == is_answered


def test_the_shop_offers_what_it_sells_and_nothing_personal():
    rows = [line.split("\t") for line in read_lines(SHOP / "log.tsv")][1:]
    log = {query: int(count) for query, count in rows} | dict.fromkeys(PERSONAL, 500)
    model = train(
        SHOP / "catalogue.txt", queries=log, rewrites=SHOP / "rewrites.txt", base="english"
    )
    popular = {query.lower() for query, count in rows if int(count) >= 50}
    assert logged(model) <= popular
    assert popular - logged(model) == {"roborock vacuum", "coffee grinder", "gift card", "air pods"}


def test_an_unanswered_query_leaves_no_trace(base):
    log = {"green tea": 9}
    clean, mixed = (adapt(base, ["Green tea"], log=log | more) for more in ({}, {"tea at home": 9}))
    assert clean.internals.archive.checksum == mixed.internals.archive.checksum


def test_a_later_log_is_checked_against_the_stored_entries_and_synonyms(base, tmp_path):
    (rules := tmp_path / "rules.txt").write_text("tv, television")
    shop = train(sentences=ENTRIES, base=base, rewrites=rules)
    log = dict.fromkeys(["television sony", "sony knife", *PERSONAL], 50)
    assert logged(train(base=shop, queries=log)) == {"television sony"}


def test_a_catalogue_of_release_0_3_answers_and_is_adapted():
    old = LanguageModel.load(ROOT / "tests" / "fixtures" / "v1-catalogue.model")
    assert logged(old) == {"airpods case", "green tea at home"}
    again = train(sentences=["Zojirushi rice cooker"], base=old, catalogue=True)
    assert logged(again) == {"airpods case"}
    assert Predictor(again).complete_query("cooker zoj")[0].name == "Zojirushi rice cooker"
    for site in map(Predictor, (old, again)):
        assert site.correct_query("sony braiva telly").text == "sony bravia tv"
        assert site.complete_query("vertuo nespre")[0].text == "nespresso vertuo machine"
        assert site.complete_query("air")[0].source == "log"


@pytest.mark.parametrize("name", ["电饭煲", "炊飯器 象印", "コーヒーメーカー"])
@pytest.mark.parametrize("has_base", [True, False])
def test_a_logged_name_in_ideographs_is_kept(base, name, has_base):
    log = {name: 5, "张三李四": 5}
    assert logged(train(sentences=[name], queries=log, base=base if has_base else None)) == {name}
