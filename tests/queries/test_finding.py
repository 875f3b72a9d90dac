"""Entries as results: found by their words in any order, from a small file."""

import csv

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from predictor import InputError, LanguageModel, Predictor, train
from predictor.queries.opening import general_model
from predictor.queries.sorted_words import SortedWords, packed
from predictor.queries.words import other_numbers

BOOKS = [
    ("7", "Rivenholt: The Last Gate", "J.K. Marlowe", 900),
    ("8", "Rivenholt: The Glass Tower (Rivenholt, #2)", "J.K. Marlowe", 700),
    ("9", "The Keeper of the Marsh", "Ada Quillon", 800),
    ("10", "Dusklight (Dusklight, #1)", "Stephen Orr", 600),
    ("11", "A Walk in Wrocław", "Ada Quillon", 5),
    ("12", "Bamboo Cutting Board", "Homeware", 30),
    ("13", "Kingston 16GB Stick", "Kingston", 20),
    ("14", "Mug (Red)", "Homeware", 12),
    ("15", "Mug (Blue)", "Homeware", 11),
    ("16", "Springfield", "Illinois", 10),
    ("17", "Springfield", "Missouri", 9),
    ("18", "L'Étranger du C++", "Anon", 8),
    ("19", "电饭煲 大容量", "Homeware", 7),
    ("20", "Mens Jacket", "12/candelabra", 6),
]
FIELDS = {"field": ["title", "author"], "popularity": "sales", "id": "id"}


def table_of(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "title", "author", "sales"), *rows])
    return path


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    return table_of(tmp_path_factory.mktemp("books") / "books.csv", BOOKS)


@pytest.fixture(scope="module")
def shop(books):
    train(books, **FIELDS).save(books.with_suffix(".model"))
    return Predictor.load(books.with_suffix(".model"))


def ids(shop, typed, k=5):
    return [each.id for each in shop.complete_query(typed, k) if each.id]


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("keeper marsh", "9"),
        ("marsh keeper", "9"),
        ("quillon wal", "11"),
        ("rivenholt the l", "7"),
        ("j.k. m", "7"),
        ("jk marlowe gl", "8"),
        ("bam cutting", "12"),
        ("cuttingbo", "12"),
        ("boards for cutting", "12"),
        ("16 gb", "13"),
        ("wrocl", "11"),
        ("dusk light", "10"),
        ("marsh kepeer", "9"),
        ("rivnholt tow", "8"),
        ("etranger c++", "18"),
        ("饭煲", "19"),
    ],
)
def test_an_entry_is_found_by_any_of_its_words(shop, typed, first):
    assert ids(shop, typed)[0] == first


@pytest.mark.parametrize("typed", ["keeper jacket", "32 gb", "?", "marsh " * 40])
def test_what_no_one_entry_has_finds_nothing(shop, typed):
    assert shop.complete_query(typed) == []


def test_an_entry_has_its_name_as_written_and_a_text_that_is_fit_to_show(shop):
    def shown(typed):
        return [(each.text, each.name, each.id) for each in shop.complete_query(typed) if each.id]

    assert shown("duskl") == [("dusklight", "Dusklight (Dusklight, #1)", "10")]
    assert shown("mug") == [("mug (red)", "Mug (Red)", "14"), ("mug (blue)", "Mug (Blue)", "15")]
    assert ids(shop, "springf") == ["16", "17"]


def test_a_phrase_is_offered_only_if_several_entries_have_it_whole(shop):
    phrases = {each.text for each in shop.complete_query("", 100) if not each.name}
    assert phrases == {"j.k. marlowe", "rivenholt", "homeware", "mug"}


def test_entries_of_one_name_and_no_id_are_one_suggestion(books):
    plain = Predictor(train(books, field=["title", "author"], catalogue=True))
    for typed in ("springf", "missouri spr"):
        assert [(s.name, s.id) for s in plain.complete_query(typed)] == [("Springfield", None)]


@pytest.mark.kernels
@settings(max_examples=200)
@given(st.lists(st.sampled_from(["r", "the", "m", "mug", "glass", "ada", "spring", "keper", ""])))
def test_a_shorter_list_is_the_start_of_a_longer_one(shop, words):
    typed = " ".join(words[:3])
    longest = shop.complete_query(typed, 50)
    assert all(shop.complete_query(typed, k) == longest[:k] for k in (1, 2, 5))


@pytest.mark.kernels
@given(st.sets(st.text("abя", min_size=1, max_size=5)), st.text("abя", max_size=5), st.booleans())
def test_the_words_within_one_edit_are_exactly_those_found(words, typed, is_start):
    words = sorted(words)
    ranges = SortedWords(*packed(words)).near(typed, 1, is_start, 1.0)

    def is_near(word):
        ends = range(len(word) + 1) if is_start else [len(word)]
        return any(OSA.distance(typed, word[:end]) <= 1 for end in ends)

    found = {words[at] for each in ranges for at in range(each.low, each.high)}
    assert found == set(filter(is_near, words))


@pytest.mark.parametrize(
    ("typed", "text", "verdict"),
    [
        ("marsh kepeer", "marsh keeper", "replace"),
        ("tower marlowe", "tower marlowe", "correct"),
        ("steven orr", "stephen orr", "suggest"),
        ("e12/candelabra", "e12/candelabra", "correct"),
        ("choclate cake", "chocolate cake", "replace"),
        ("garden hate", "garden hate", "correct"),
    ],
)
def test_a_query_is_corrected_by_what_one_entry_has(shop, typed, text, verdict):
    found = shop.correct_query(typed)
    assert (found.text, found.verdict) == (text, verdict)


@pytest.mark.parametrize("typed", ["womens jacket", "quillen sofa table"])
def test_a_near_word_of_the_catalogue_does_not_replace_what_it_lacks(shop, typed):
    assert shop.correct_query(typed).verdict != "replace"


def test_catalogues_share_the_language_that_they_lean_on(shop, books):
    other = train(books, field="title", catalogue=True)
    assert other.info()["bytes"] < 500_000
    assert general_model(other) is general_model(shop.model)
    assert np.array_equal(general_model(other).frequencies, LanguageModel.load().frequencies)


def test_a_catalogue_leans_on_a_named_language(books, tmp_path, monkeypatch):
    monkeypatch.setenv("PREDICTOR_LANGUAGES", str(tmp_path))
    with pytest.raises(InputError, match="predictor train --language de"):
        train(books, **FIELDS, language="de")
    train(sentences=["wir trinken gern kaffee"] * 9).save(tmp_path / "de.model")
    model = train(books, **FIELDS, language="de")
    assert Predictor(model).correct_query("trinken").verdict == "correct"
    assert Predictor(train(books, **FIELDS)).correct_query("trinken").verdict != "correct"
    (tmp_path / "de.model").unlink()
    with pytest.raises(InputError, match="needs the language de"):
        Predictor(model).correct_query("kaffee")
    with pytest.raises(InputError, match="with no base"):
        train(books, **FIELDS, language="de", base=model)


def test_an_entry_that_is_added_later_is_as_popular_as_it_says(shop, tmp_path):
    more = table_of(tmp_path / "more.csv", [("21", "Mug (Green)", "Homeware", 500)])
    again = Predictor(train(more, **FIELDS, base=shop.model))
    assert ids(again, "mug") == ["21", "14", "15"]
    assert ids(again, "quillon wal") == ["11"]
    assert general_model(again.model) is general_model(shop.model)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    rows = [
        ("The Long Rains", "Inés Peña Ordóñez", 900),
        ("Tin Soldiers", "Ines Vogel", 900),
        ("Crème Brûlée Torch", "Homeware", 5),
        ("Rosé Glass", "Homeware", 5),
        ("Red Roses", "Homeware", 5),
        ("Gate-44", "Anon", 5),
        ("Love and Peace", "Anon", 5),
        ("Bit and Piece", "Anon", 5),
        ("A Hall of Thrones", "Anon", 5),
        ("The Burrow", "J.R.R. Tolland", 2000),
        ("The Great Tolland Boxed Set", "J.R.R. Tolland", 90),
        ("Froi of the Hills", "Anon", 5),
    ]
    path = tmp_path_factory.mktemp("library") / "books.csv"
    return Predictor(train(table_of(path, [(n, *row) for n, row in enumerate(rows)]), **FIELDS))


@pytest.mark.parametrize(
    ("typed", "text", "verdict"),
    [
        ("jrr tolland", "j.r.r. tolland", "replace"),
        ("ines pena", "inés peña", "replace"),
        ("Ines Pena Ordonex", "Inés Peña Ordóñez", "replace"),
        ("ines soldiers", "ines soldiers", "correct"),
        ("creme brulee", "crème brûlée", "replace"),
        ("torch brulee creme", "torch brûlée crème", "replace"),
        ("red rose", "red rose", "correct"),
        ("gate 44", "gate-44", "replace"),
        ("love and piece", "love and peace", "suggest"),
        ("Hall of Thrown", "Hall of Thrones", "suggest"),
        ("hall of mirrors", "hall of mirrors", "correct"),
        ("bit and piece", "bit and piece", "correct"),
    ],
)
def test_a_query_is_spelt_as_a_whole_entry_has_it(library, typed, text, verdict):
    found = library.correct_query(typed)
    assert (found.text, found.verdict) == (text, verdict)


def test_accents_are_restored_beside_a_typo(library):
    assert library.correct_query("creme brule").text == "crème brûlée"


@pytest.mark.parametrize("typed", ["froi of the hills", "hills froi"])
def test_a_rare_word_that_finds_its_entry_is_neither_unknown_nor_a_typo(library, typed):
    assert library.correct_query(typed).verdict == "correct"


def test_an_authors_best_seller_comes_before_a_rare_title_with_that_name(library):
    assert ids(library, "tolland") == ids(library, "tollnad") == ["9", "10"]


def test_only_a_plural_in_es_loses_that_ending():
    assert "box" in other_numbers("boxes")
    assert "dark" not in other_numbers("darkes")


def test_two_entries_cannot_have_one_id(shop, tmp_path):
    rows = [("14", "Cup", "Homeware", 5), ("14", "Jug", "Homeware", 5)]
    with pytest.raises(InputError, match="2 entries have the id '14'"):
        train(table_of(tmp_path / "twice.csv", rows), **FIELDS)
    with pytest.raises(InputError, match="train again from the whole catalogue"):
        train(table_of(tmp_path / "changed.csv", rows[:1]), **FIELDS, base=shop.model)


def test_a_catalogue_with_no_names_is_refused(tmp_path):
    with pytest.raises(InputError, match="first field is empty in every row"):
        train(table_of(tmp_path / "t.csv", [("1", "", "Homeware", 5)]), **FIELDS)
