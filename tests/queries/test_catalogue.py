"""Matching queries with a catalogue's names, its popularity, and its rewrites."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from predictor import InputError, Predictor, adapt, apply_edits, train
from predictor.files.archive import Archive
from predictor.lm.model import LanguageModel
from predictor.queries.near_keys import NearKeys, filed
from predictor.queries.rewrites import Rewrites
from predictor.results import Edit

GENERAL = (
    "we read the text in the library\nthe python module is for the card\nwatch the telly\n" * 3
)
PACKAGES = {
    "html5lib": ("HTML parser", 50),
    "pathlib2": ("Object-oriented filesystem paths", 20),
    "text-unidecode": ("Text transliteration", 900),
    "text-editor": ("An editor for text", 5),
    "botbuilder-schema": ("Schema for bots", 10),
    "@babel/core": ("Compiler core", 70),
    "awsebcli": ("Python module for Elastic Beanstalk's health", 30),
    "GeForce RTX 4080": ("Graphics card", 40),
    "Crème Brûlée": ("Dessert TV show", 1),
    **{f"tool{letter}": ("Python module", 1) for letter in "abcdefghijklmnopqrst"},
    "pdftext": ("Cat6a cable", 1),
    "fparser": ("DDR4 memory", 1),
    "typing_extensions": ("Desk lamp", 1),
    "Black & Decker Drill": ("Große Pfanne", 1),
    "电饭煲": ("Cooker", 1),
    "sloppy": ("Pyhton module", 1),
}
REWRITES = "# Synonyms\ntelly, tv, television # UK\n\nbot kit, botkit => botbuilder-schema\n"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    path = tmp_path_factory.mktemp("catalogue") / "packages.jsonl"
    rows = ({"name": n, "summary": s, "downloads": d} for n, (s, d) in PACKAGES.items())
    path.write_text("\n".join(map(json.dumps, rows)), "utf-8")
    path.with_name("rewrites.txt").write_text(REWRITES)
    return path


@pytest.fixture(scope="module")
def base(trained):
    return trained(GENERAL)


@pytest.fixture(scope="module", params=["with a base", "with none"])
def site(request, table, base):
    options = {"base": base} if request.param == "with a base" else {}
    options |= {"popularity": "downloads", "rewrites": table.with_name("rewrites.txt")}
    return Predictor(train(table, field=["name", "summary"], **options))


def texts(site, typed):
    return [each.text for each in site.complete_query(typed)]


@pytest.mark.kernels
@settings(max_examples=300)
@given(st.lists(st.text("abé", min_size=1, max_size=14), min_size=1), st.data())
def test_no_key_within_two_edits_is_missed(keys, data):
    typed = list(data.draw(st.sampled_from(keys)))
    for _ in range(2):
        at = data.draw(st.integers(0, len(typed)))
        here, new = typed[at : at + 2], [data.draw(st.sampled_from("abc"))]
        typed[at : at + 2] = data.draw(
            st.sampled_from([here[::-1], here[1:], new + here, new + here[1:]])
        )
    typed = "".join(typed)
    for edits in range(3):
        near = {at for at, key in enumerate(keys) if OSA.distance(typed, key) <= edits}
        assert near <= NearKeys(*filed(keys)).candidates(typed, edits)


def test_few_keys_are_candidates_even_if_all_start_alike():
    keys = [
        f"mypyboto{a}{b}{c}{d}"
        for a in "abcdefgh"
        for b in "ijklmnop"
        for c in "qrst"
        for d in "uvwx"
    ]
    assert len(NearKeys(*filed(keys)).candidates("mypybotoaiqz", 1)) < len(keys) / 50


@pytest.mark.kernels
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("html5lob", "html5lib"),
        ("pathib2", "pathlib2"),
        ("txt-unidecode", "text-unidecode"),
        ("txt-undecode", "text-unidecode"),
        ("botbuilderschema", "botbuilder-schema"),
        ("botbuilder schema", "botbuilder-schema"),
        ("botbuildrschema", "botbuilder-schema"),
        ("babel/cor", "@babel/core"),
        ("python html5lob", "python html5lib"),
        ("Gefroce RTX 4080", "Geforce RTX 4080"),
        ("geforce rtx4080", "geforce rtx 4080"),
        ("creme brulee", "crème brûlée"),
        ("pyhton module", "python module"),
        ("elastic bwanstalk", "elastic beanstalk"),
    ],
)
def test_names_and_phrases_are_found_across_spaces_hyphens_and_digits(site, typed, meant):
    found = site.correct_query(typed)
    assert found.text == apply_edits(typed, found.edits) == meant


@pytest.mark.kernels
@settings(max_examples=300)
@given(
    st.sampled_from(["geforce rtx {}", "gefroce rtx {}", "rtx{}", "html{}lib", "pathlib{}"]),
    st.from_regex(r"[2345]|[34]0[78]0?|40 80", fullmatch=True),
)
def test_a_number_never_turns_into_another(site, pattern, number):
    typed = pattern.format(number)
    assert re.findall(r"\d+", site.correct_query(typed).text) == number.split()


@pytest.mark.kernels
@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*PACKAGES, "tv", "Telly", "bot kit", "txt"]) | st.text(max_size=4))
)
def test_the_edits_of_any_query_give_its_text(site, words):
    query = " ".join(words)
    found = site.correct_query(query)
    assert [query[e.start : e.end] for e in found.edits] == [e.original for e in found.edits]
    assert all(a.end <= b.start for a, b in zip(found.edits, found.edits[1:], strict=False))
    assert len(site.complete_query(query, 3)) <= 3


def test_popularity_ranks_the_entries(site, table, base):
    assert texts(site, "text-")[:2] == ["text-unidecode", "text-editor"]
    plain = Predictor(train(table, field=["name", "summary"], catalogue=True, base=base))
    assert texts(plain, "text-")[:2] == ["text-editor", "text-unidecode"]


@pytest.mark.parametrize(
    ("small", "large"),
    [("9", "1,200"), ("900", "1.200"), ("4.125", "4.5"), ("0.5", "0,75"), ("", "1 000")],
)
def test_popularity_is_read_as_people_write_it(tmp_path, base, small, large):
    (tmp_path / "t.csv").write_text(f"name;sales\nmug a;{small}\nmug b;{large}\n")
    model = train(tmp_path / "t.csv", field="name", popularity="sales", base=base)
    assert texts(Predictor(model), "mug ")[0] == "mug b"


def test_a_row_of_totals_is_no_entry(tmp_path, base):
    (tmp_path / "t.csv").write_text("name,sales\nmug,3\ncup,4\nTotal,7\n")
    model = train(tmp_path / "t.csv", field="name", popularity="sales", base=base)
    assert texts(Predictor(model), "") == ["cup", "mug"]


def test_bad_popularity_is_refused(table, base):
    with pytest.raises(InputError, match=r"packages.jsonl:1 has the popularity 'HTML parser'"):
        train(table, field="name", popularity="summary", base=base)
    with pytest.raises(InputError, match="no rows with the field 'sales'"):
        train(table, field="name", popularity="sales", base=base)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Telly show", "Tv show"),
        ("television", "tv"),
        ("dessert televsion", "dessert tv"),
        ("python bot kit", "python botbuilder-schema"),
        ("tv", "tv"),
    ],
)
def test_synonyms_and_rewrites(site, typed, meant):
    found = site.correct_query(typed)
    assert found.text == apply_edits(typed, found.edits) == meant
    assert {edit.kind for edit in found.edits} <= {"rewrite"}


def test_a_rewrite_takes_in_the_edits_that_it_overlaps():
    query = "aa ipd nanoo bb"
    edits = [Edit(0, 2, "aa", "a", 1, "spelling"), Edit(3, 6, "ipd", "my ipod", 0.8, "split")]
    edits += [Edit(7, 12, "nanoo", "nano", 1, "spelling"), Edit(13, 15, "bb", "b", 1, "spelling")]
    found = Rewrites({"ipod nano": "player", "b": "be"}).after(query, edits)
    assert [(e.original, e.replacement, e.confidence) for e in found] == [
        ("aa", "a", 1),
        ("ipd nanoo", "my player", 0.8),
        ("bb", "be", 1),
    ]


def test_the_result_of_a_rule_is_not_rewritten_again():
    assert Rewrites({"airpods": "airpods pro"}).applied("airpods pro") == "airpods pro"
    assert Rewrites({"hoover": "vacuum"}).applied("red hoover vacuum") == "red vacuum"
    assert Rewrites({"hoover": "vacuum cleaner"}).applied("hoover vacuum") == "vacuum cleaner"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("tv", "rules.txt:1 is no rule"),
        ("a => b, c", "rules.txt:1 is no rule"),
        ("a => b\na => c", "both 'b' and 'c'"),
        ("a => b\nb => c", "write `a => c`"),
        ("!! => b", "needs words"),
    ],
)
def test_bad_rules_are_refused(table, tmp_path, rules, message):
    (tmp_path / "rules.txt").write_text(rules)
    with pytest.raises(InputError, match=message):
        train(table, field="name", rewrites=tmp_path / "rules.txt")


def test_what_a_rule_rewrites_is_never_completed(table, base, tmp_path):
    (tmp_path / "rules.txt").write_text("text-editor => text-unidecode")
    log = {"text-editor": 30, "text-unidecode": 20}
    model = train(table, field="name", base=base, queries=log, rewrites=tmp_path / "rules.txt")
    assert texts(Predictor(model), "text") == ["text-unidecode"]


def test_a_model_that_is_adapted_again_keeps_its_catalogue(site):
    again = Predictor(adapt(site.model, ["zope-interface"], log={"html5lib": 9}))
    typed = ["pathib2", "zopeinterface", "telly"]
    assert [again.correct_query(q).text for q in typed] == ["pathlib2", "zope-interface", "tv"]
    assert texts(again, "text-") == ["text-unidecode", "text-editor"]


def test_an_adapted_model_with_no_catalogue_matches_its_words_and_queries(base):
    """Releases 0.1.0 and 0.2.0 wrote such models."""
    archive = adapt(base, ["Zojirushi cooker"], log={"zojirushi cooker": 9}).internals.archive
    header = {name: value for name, value in archive.header.items() if name != "catalogue"}
    sections = {name: archive[name] for name in archive if not name.startswith("catalogue")}
    old = Predictor(LanguageModel(Archive.build(header, sections)))
    assert old.correct_query("zojirusi").text == "zojirushi"
    assert texts(old, "zoj")[0] == "zojirushi cooker"


def test_plain_text_is_a_catalogue_on_request(trained):
    assert Predictor(trained("html5lib\n", catalogue=True)).correct_query("html5lob").edits
    assert not Predictor(trained("html5lib\n")).correct_query("html5lob").edits


def test_the_rules_alone_can_be_replaced(site, tmp_path):
    (tmp_path / "rules.txt").write_text("markup => html5lib")
    again = Predictor(train(base=site.model, rewrites=tmp_path / "rules.txt"))
    assert [again.correct_query(q).text for q in ("markup", "botkit")] == ["html5lib", "botkit"]


@pytest.mark.parametrize("query", ["pdf2text", "cat6 cable", "ddr memory", "f# parser", "电饭锅"])
def test_a_digit_a_sign_or_an_ideograph_that_means_something_stays(site, query):
    assert site.correct_query(query).text == query


def test_an_english_word_is_never_replaced_outright_even_with_no_english_base(site):
    assert site.correct_query("desk clamp").verdict in ("correct", "suggest")
    assert site.correct_query("desk lamps").verdict == "correct"
    assert site.correct_query("grosse pfanne").text == "große pfanne"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("black &", "black & decker drill"),
        ("Black & D", "black & decker drill"),
        ("babel", "@babel/core"),
        ("typing-e", "typing_extensions"),
        ("typing e", "typing_extensions"),
        ("typingex", "typing_extensions"),
    ],
)
def test_an_entry_is_completed_however_its_marks_are_typed(site, typed, offered):
    assert offered in texts(site, typed)


@pytest.mark.parametrize("typed", ["html4l", "john"])
def test_what_is_far_from_every_entry_is_not_completed(site, typed):
    assert texts(site, typed) == []


def test_a_log_that_is_replaced_leaves_the_catalogue(base):
    first = adapt(base, ["Green tea", "Card watch"], log={"watch the card": 9, "green tea": 30})
    again = adapt(first, [], log={"green tea": 5})
    assert b"watch the card" in bytes(first.internals.archive.image)
    assert b"watch the card" not in bytes(again.internals.archive.image)
    assert texts(Predictor(again), "gr")[0] == "green tea"


def test_a_catalogue_of_words_alone_knows_how_often_they_are_used(base):
    lines = [f"the tumor grew {at} mm" for at in range(200)] + ["tamar"]
    model = train(sentences=lines, base=base, catalogue=False)
    assert Predictor(model).correct_query("tumar").text == "tumor"
