"""Logs and catalogues, as spreadsheets and exports write them."""

import random
from string import ascii_letters

import pytest

from predictor import InputError, train
from predictor.files.catalogues import read_entries
from predictor.files.query_logs import read_queries


def lines_of(table, field):
    return [line for entry in read_entries([table], [field]) for line in entry.lines]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "café table\t1200\niphone 15\t7\n",
        "   1200 café table\n      7 iphone 15\n",
        'query,count\r\n"café table","1,200"\r\niphone 15,7\r\nTotal,1207\r\n',
        "Search\n\nSearch term;Results;Searches\ncafé table;3;1 200\n;;\niphone 15;0;7\n",
        "Top queries,Clicks,Impressions,CTR\ncafé table,5,1200,1%\niphone 15,1,7,14%\n",
        "query\tpeople\ncafé table\t1200\niphone 15\t7\n",
        '{"query": "café table", "count": 1200}\n{"count": 7, "query": "iphone 15"}\n',
    ],
)
def test_logs_with_counts(saved, text, encoding):
    found = read_queries(saved(text, encoding=encoding))
    assert list(found) == [("café table", 1200), ("iphone 15", 7)]


@pytest.mark.parametrize(
    "text",
    [
        'iphone 15\n55" tv\n',
        'query\niphone 15\n55" tv\n',
        'time,q,user\n10:01,iphone 15,7\n10:02,"55"" tv",8\n',
        'query,userId\niphone 15,7\n"55"" tv",8\n',
        'query,result_count\niphone 15,7\n"55"" tv",8\n',
        'user_id\tquery\n7\tiphone 15\n8\t55" tv\n',
    ],
)
def test_with_no_counts_a_row_is_one_search(saved, text):
    assert list(read_queries(saved(text))) == [("iphone 15", 1), ('55" tv', 1)]


@pytest.mark.parametrize("user", ["user", "userId", "customer_id", "AnonID", "ip", "session_id"])
def test_a_person_counts_once_in_all_the_files(saved, user):
    monday = saved(f"{user},query,count\nann,tea,9\nann,TEA ,1\nbob,tea,1\n", "monday.csv")
    tuesday = saved(f"query,{user}\ntea,ann\nmilk,ann\n", "tuesday.csv")
    assert list(read_queries([monday, tuesday])) == [("tea", 1), ("tea", 1), ("milk", 1)]


def test_a_guest_is_known_by_the_next_best_column(saved):
    log = saved("session,user,query\n1,ann,tea\n2,ann,tea\n3,,tea\n4,guest,tea\n,,tea\n,,tea\n")
    assert len(list(read_queries(log))) == 4


def test_a_count_of_people_comes_before_one_of_searches(saved):
    assert list(read_queries(saved("Search term,Searches,Total users\ntea,50,1\n"))) == [("tea", 1)]


def test_ids_with_no_header_are_not_read_as_counts(saved):
    rng = random.Random(1)
    ids = "".join(f"{rng.randrange(10**5)}\ttea {letter}\n" for letter in ascii_letters)
    with pytest.raises(InputError, match="spread like ids"):
        list(read_queries(saved(ids)))
    counts = "".join(f"{int(30 / rng.random())}\ttea {letter}\n" for letter in ascii_letters)
    assert len(list(read_queries(saved(counts)))) == 52


def test_a_quote_that_is_never_closed_stays_in_its_row(saved):
    log = saved('query\tcount\n"red shoes\t5\n"big" hat\t4\n')
    assert list(read_queries(log)) == [('"red shoes', 5), ('"big" hat', 4)]


def test_the_columns_of_a_log_can_be_named(saved):
    log = saved("Begriff;Rang;Anzahl\ntisch;1;30\n")
    assert list(read_queries(log, "begriff", "Anzahl")) == [("tisch", 30)]
    assert list(read_queries(log, "begriff", "none")) == [("tisch", 1)]


def test_queries_may_be_numbers_below_a_header(saved):
    assert list(read_queries(saved("query,count\n4070,50\n"))) == [("4070", 50)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("query,count\ntea,many\n", ":2 has the count 'many'"),
        ("query,count\ntea,1.234\n", ":2 has the count '1.234'"),
        ("query,count\ntea, green,5\n", ":2 has more cells"),
        ('query,count\n"tea,5\nmilk,4\n', ":2 has a stray quote"),
        ("query,count\ntea,²\n", ":2 has the count '²'"),
        ("query,rank,score\ntea,1,30\n", "--count-field"),
        ("query,shelf\ntea,1042\n", "--count-field"),
        ("time,query,hits\n10:01,tea,40\n", "--count-field"),
        ('{"q": "tea", "took": 12}\n', "--count-field"),
        ("rank,count\n1,50\n2,40\n", "no column of queries"),
        ("user,count\nann,5\nbob,7\n", "no column of queries"),
        ("text,user\ntea,1042\nmilk,77\n", "no column of queries"),
        ("1\t50\n2\t40\n", "numbers where queries"),
        ("2024-01-01,5\n2024-01-02,9\n", "numbers where queries"),
        ("count\n50\n40\n", "numbers where queries"),
        ("1700000000\ttea\n1700000005\tmilk\n", "row numbers or times"),
        ("1,tea\n2,milk\n3,rice\n4,salt\n5,jam\n", "row numbers or times"),
        ("tea,1042\nmilk,77\nmilk,31\n", "repeats its queries"),
        ("tea\tann\t5\nmilk\tbob\t6\n", "several columns"),
        ("monday,ann,tea\nmonday,bob,tea\n", "several columns"),
        ("1,tea,50\n2,milk,40\n", 'no clear columns .* header with "query"'),
        ('{"text": "tea"}\n', "--query-field"),
        ('{"query": "tea"}\n{"query\n', ":2 is not JSON"),
    ],
)
def test_a_log_that_is_unclear_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        list(read_queries(saved(text)))


@pytest.mark.parametrize(
    "text",
    [
        'id,Product Name\n1,"Bravia 55"", black"\n2,"Moka\nExpress"\n3,\n',
        'sep=;\r\nStock\r\nproduct_name;id\r\n"Bravia 55"", black";1\r\n"Moka\nExpress";2\r\n',
        'id\tproduct name\n1\tBravia 55", black\n2\t"Moka\nExpress"\n',
        '{"product_name": "Bravia 55\\", black"}\n{"product_name": ["Moka", null, "Express"]}\n',
        '[\n {"product_name": "Bravia 55\\", black"},\n {"product_name": "Moka\\nExpress"}\n]\n',
    ],
)
def test_a_field_of_a_catalogue(saved, text):
    found = lines_of(saved(text), "product name")
    assert [*filter(None, found)] == ['Bravia 55", black', "Moka", "Express"]


def test_training_takes_the_chosen_fields_alone(saved):
    table = saved(
        '{"title": "Moka pot", "brand": {"name": "Bialetti"}, "note": "secret"}', "a.jsonl"
    )
    model = train([table, saved("Fresh coffee", "b.txt")], field=["title", "brand.name"])
    assert set(model.vocabulary[3:]) == {"moka", "pot", "bialetti", "fresh", "coffee"}
    with pytest.raises(InputError, match=r"choose from title, brand\.name, note"):
        train(table, field="name")


@pytest.mark.parametrize("later", ["Kettle", 'TV 55"', '"Big" mug', '"Open too'])
def test_a_tsv_cell_may_have_an_unclosed_quote(saved, later):
    table = saved(f'id\tname\n1\t"Moka pot\n2\t{later}\n3\t"Two\n\nlines"\n', "a.tsv")
    assert lines_of(table, "name") == ['"Moka pot', later, "Two", "", "lines"]


@pytest.mark.parametrize("rows_above", [0, 30])
def test_a_cell_may_be_large(saved, rows_above):
    table = saved("name,picture\n" + "pot,\n" * rows_above + f'mug,"{"x" * 200_000}"\n')
    assert lines_of(table, "name") == ["pot"] * rows_above + ["mug"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "id,name\n1,Moka pot\n", "--field"),
        ("a.csv", "id|name\n1|Moka pot\n", "--field"),
        ("a.jsonl", '{"name": "Moka pot"}\n', "--field"),
        ("de_DE.dic", "\ufeff2\nHaus/Tp\ngehen/DIX\n", "only stems"),
        ("m.arpa", "\\data\\\nngram 1=1\n", "is a model"),
    ],
)
def test_what_is_not_plain_text_is_not_trained_on(saved, name, text, message):
    with pytest.raises(InputError, match=message):
        train(saved(text, name))


@pytest.mark.parametrize("name", ["a.csv", "own.dic"])
def test_a_plain_list_is_text_whatever_its_name(saved, name):
    assert "moka" in train(saved("Moka pot\nKettle, red\nMug\n", name)).vocabulary


def test_text_in_place_of_paths_is_explained():
    with pytest.raises(FileNotFoundError, match="name of a file, not text"):
        train(["a sentence", "another"])


def test_only_the_field_that_is_missing_is_named(saved):
    with pytest.raises(InputError, match="the field 'brnd'; choose from id, title, brand"):
        list(read_entries([saved("id,title,brand\n1,Mug,Acme\n")], ["title", "brnd"], id="id"))


def test_an_id_is_no_list(saved):
    with pytest.raises(InputError, match=":1 has a list as its id"):
        list(read_entries([saved('{"name": "Mug", "id": [3, 4]}')], ["name"], id="id"))


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<b>Artisan</b>&nbsp;Mixer<br/>Salt &amp; H<sub>2</sub>O", "Artisan Mixer Salt & H2O"),
        ("<span class='x'>Caf&eacute;</span>", "Café"),
        ("List<T> on <canvas> if a <b and c> d; cut&copy", None),
    ],
)
def test_html_in_a_cell_is_read_as_its_text(saved, cell, text):
    assert lines_of(saved(f"id,name\n1,{cell}\n"), "name") == [text or cell]
