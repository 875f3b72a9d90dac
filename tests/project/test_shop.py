"""The shop of examples/, from its files to its page in a browser."""

import subprocess
import sys

import pytest

from predictor import Predictor, apply_edits, read_lines
from predictor.spelling.speller import Speller
from predictor.training.log_cleaning import cleaned
from support.needs import ROOT
from support.service import serving

SHOP = ROOT / "examples" / "shop"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "shop.model"
    arguments = ["catalogue.txt", "--queries", "log.tsv", "--base", "english", "-o", path]
    subprocess.run([sys.executable, "-m", "predictor", "train", *arguments], cwd=SHOP, check=True)
    return path


@pytest.fixture(scope="module")
def shop(model):
    return Predictor.load(model)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("nespreso", "nespresso"),
        ("Nespreso Vertuo", "Nespresso Vertuo"),
        ("air pods", "airpods"),
        ("kitchen aid", "kitchenaid"),
        ("roborok", "roborock"),
        ("le cruset", "le creuset"),
        ("nespressovertuo", "nespresso vertuo"),
        ("zojirushirice", "zojirushi rice"),
        ("senheiser hedphones 2023", "sennheiser headphones 2023"),
    ],
)
def test_misspellings_lead_to_the_shops_words(shop, typed, meant):
    found = shop.correct_query(typed)
    assert found.text == apply_edits(typed, found.edits) == meant
    assert found.verdict in ("replace", "suggest")


def test_what_is_right_stays(shop):
    catalogue = list(read_lines(SHOP / "catalogue.txt"))
    words = " ".join(catalogue).lower().split()
    others = ["espresso", "sony wh-1000xm4", "rtx 4070", "xxl shirt", "mug 12 oz", "tv 2019", ""]
    for query in [*catalogue, *words, *others]:
        found = shop.correct_query(query)
        assert (found.text, found.verdict) == (query, "correct")


def test_a_word_like_no_other_is_unknown(shop):
    assert shop.correct_query("qzxvkjw").verdict == "unknown"
    assert shop.correct_query("nespreso qzxvkjw").verdict == "suggest"


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", ["airpods pro", "airpods", "nespresso vertuo"]),
        ("Nes", ["nespresso vertuo", "nespresso pods", "nespresso essenza mini"]),
        ("nespreso p", ["nespresso pods"]),
        ("nepsr", ["nespresso vertuo", "nespresso pods"]),
        ("air po", ["airpods pro", "airpods"]),
        ("air ", ["air fryer"]),
        ("sony wh-10", ["sony wh-1000xm5"]),
        ("zoji", ["zojirushi", "zojirushi rice"]),
        ("red kitchena", ["red kitchenaid"]),
    ],
)
def test_completes_whole_queries(shop, typed, first):
    assert [each.text for each in shop.complete_query(typed)][: len(first)] == first


def test_typos_and_rare_queries_are_not_in_the_file(shop, model):
    offered = {each.text for each in shop.complete_query("", 100)}
    assert not offered & {"air pods", "kitchen aid mixer", "wireles headphones", "cofee machine"}
    data = model.read_bytes()
    assert not [text for text in (b"nespreso", b"order for", b"batteries for") if text in data]


def test_an_offensive_query_is_not_offered(english):
    log = {"shit happens": 50, "gift card": 40}
    assert cleaned(log, Speller.of(english)).counts == {"gift card": 40}


def test_the_page(model, program):
    chromium = program("chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with serving("--model", model) as service, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        requested, errors = [], []
        page.on("request", lambda request: requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(service.url)
        box, status = page.get_by_role("combobox"), page.get_by_role("status")

        box.fill("nespreso p")
        expect(page.get_by_role("option").first).to_have_text("nespresso pods")
        box.press("ArrowDown")
        box.press("Enter")
        expect(status).to_have_text("Searching for nespresso pods.")

        box.fill("😀 nespreso qzxvkjw")
        box.press("Enter")
        expect(status).to_have_text("Did you mean 😀 nespresso qzxvkjw?")
        expect(status.locator("b")).to_have_text("nespresso")
        status.get_by_role("button").click()
        expect(box).to_have_value("😀 nespresso qzxvkjw")

        box.fill("<i>tea</i> kitchena")
        page.get_by_role("option", name="<i>tea</i> kitchenaid", exact=True).click()
        expect(status).to_contain_text("<i>tea</i> kitchenaid")
        assert page.locator("i").count() == 0

        page.goto(f"{service.url}/?q=hedphones")
        expect(status.locator("b")).to_have_text("headphones")
        assert not errors
        assert all(url.startswith(service.url) for url in requested)
