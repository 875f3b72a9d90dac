"""The shop of examples/, from its files to its page in a browser."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from predictor import Predictor, apply_edits, read_lines
from predictor.queries.words import WORD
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


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("milk brother", "milk frother"),
        ("air dryer xl", "air fryer xl"),
        ("coffee marker", "coffee maker"),
        ("sonos room", "sonos roam"),
        ("ninja food", "ninja foodi"),
    ],
)
def test_a_wrong_real_word_yields_to_a_phrase_but_is_only_offered(shop, typed, meant):
    found = shop.correct_query(typed)
    assert (found.text, found.verdict, found.edits[0].kind) == (meant, "suggest", "real-word")


@pytest.mark.parametrize("query", ["brother", "hair dryer", "coffee machines", "coffee cake"])
def test_real_words_that_the_shop_lacks_stay(shop, query):
    assert shop.correct_query(query).verdict == "correct"


def test_every_completion_can_be_answered_and_is_not_then_corrected(shop):
    lines = [" ".join(WORD.findall(line.lower())) for line in read_lines(SHOP / "catalogue.txt")]
    typed = {line[at:][:size] for line in lines for at in range(len(line)) for size in (2, 5, 11)}
    offered = {each for start in typed for each in shop.complete_query(start, 10)}
    assert len(offered) > 50
    for each in offered:
        assert each.source == "log" or any(f" {each.text} " in f" {line} " for line in lines)
        assert each.text.split()[-1] not in ("of", "with")
        assert shop.correct_query(each.text).verdict == "correct"


def test_what_the_shop_cannot_answer_is_not_completed(shop):
    assert shop.complete_query("red kitchena") == shop.complete_query("zojirushi o") == []


def test_a_word_like_no_other_is_unknown(shop):
    assert {shop.correct_query(q).verdict for q in ("qzxvkjw", "asdf", "zzzz")} == {"unknown"}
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
        ("zoji", ["zojirushi rice cooker 1.8 l"]),
        ("le cre", ["le creuset cast iron casserole 24 cm"]),
        ("sony wh 10", ["sony wh-1000xm5"]),
        ("ricecoo", ["rice cooker"]),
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
    assert cleaned(log, Speller.of(english), None).counts == {"gift card": 40}


@pytest.fixture(scope="module")
def browser(model, program):
    chromium = program("chromium")
    expect.set_options(timeout=60_000)
    options = ("--model", model, "--catalogue", f"kitchen={model}")
    with serving(*options) as service, sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium), service.url


@pytest.fixture
def page(browser):
    """The search page. It must raise no error, and ask no other site for anything."""
    chromium, url = browser
    page, requested, errors = chromium.new_page(base_url=url), [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto("/")
    yield page
    page.close()
    assert not errors
    assert all(each.startswith(url) for each in requested)


class Late:
    """Holds the page's requests to the service, until `answer` lets the last of them through."""

    def __init__(self, page):
        self.page, self.held = page, []
        page.route("**/v1/*", lambda route: self.held.append(route))

    def wait_for(self, query):
        for _ in range(6000):
            if self.held and f"q={query}" in self.held[-1].request.url:
                return self.held.pop()
            self.page.wait_for_timeout(10)
        raise AssertionError(f"the page never asked for {query}")

    def answer(self, query):
        route = self.wait_for(query)
        route.fulfill(response=route.fetch())


def test_the_page(page):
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

    page.goto("/?q=hedphones")
    expect(status.locator("b")).to_have_text("headphones")


def test_queries_and_suggestions_stay_text(page):
    page.route("**/v1/complete*", lambda r: r.fulfill(json={"suggestions": [{"text": "<i>a</i>"}]}))
    page.get_by_role("combobox").fill("<i>")
    page.get_by_role("option", name="<i>a</i>", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("<i>a</i>")
    assert page.locator("i").count() == 0


def test_while_a_reply_is_late_only_what_still_fits_can_be_picked(page):
    late, box, options = Late(page), page.get_by_role("combobox"), page.get_by_role("option")
    box.fill("nes")
    late.answer("nes")
    expect(options.first).to_have_text("nespresso vertuo")
    box.fill("nespresso p")
    expect(options).to_have_text(["nespresso pods"])
    box.fill("dyson")
    expect(options).to_have_count(0)
    late.answer("dyson")
    expect(options.first).to_have_text("dyson v15")


def test_a_late_reply_keeps_the_highlight(page):
    late, box, options = Late(page), page.get_by_role("combobox"), page.get_by_role("option")
    box.fill("c")
    late.answer("c")
    expect(options.first).to_have_text("coffee machine")
    box.fill("coffee m")
    box.press("ArrowDown")
    late.wait_for("coffee").fulfill(
        json={"suggestions": [{"text": t} for t in ("a", "coffee machine")]}
    )
    expect(options).to_have_count(2)
    expect(page.get_by_role("option", selected=True)).to_have_text("coffee machine")


def test_a_reply_is_cancelled_when_the_focus_leaves(page):
    late, box = Late(page), page.get_by_role("combobox")
    box.fill("nes")
    late.wait_for("nes")
    with page.expect_event("requestfailed", timeout=60_000) as failed:
        box.blur()
    assert "q=nes" in failed.value.url
    expect(page.get_by_role("status")).to_be_empty()


@pytest.mark.slow
def test_a_service_that_hangs_is_reported(page):
    Late(page)
    page.get_by_role("combobox").fill("nespresso")
    page.get_by_role("combobox").press("Enter")
    expect(page.get_by_role("status")).to_have_text("The service does not answer.")


def test_a_search_survives_reloading_and_going_back(page):
    box, status = page.get_by_role("combobox"), page.get_by_role("status")
    for query in ("air fryer", "gift card"):
        box.fill(query)
        box.press("Enter")
        expect(status).to_have_text(f"Searching for {query}.")
    page.reload()
    expect(status).to_have_text("Searching for gift card.")
    page.go_back()
    expect(box).to_have_value("air fryer")


def test_a_query_that_is_too_long_is_refused_in_plain_words(page):
    page.get_by_role("combobox").fill("a" * 2000)
    expect(page.get_by_role("status")).to_have_text(
        "Sorry, the query has more than 1,000 characters; shorten it."
    )


def test_down_opens_the_list_again_after_escape(page):
    box, options = page.get_by_role("combobox"), page.get_by_role("option")
    box.fill("nes")
    expect(options.first).to_be_visible()
    box.press("Escape")
    expect(options).to_have_count(0)
    box.press("ArrowDown")
    expect(options.first).to_have_text("nespresso vertuo")


def suggest(page, *suggestions):
    page.route("**/v1/complete*", lambda route: route.fulfill(json={"suggestions": suggestions}))


def test_an_entry_shows_its_name_as_text_and_searches_for_its_text(page):
    suggest(page, {"text": "air fryer", "name": "Air <i>Fryer</i>", "id": "7"})
    box, option = page.get_by_role("combobox"), page.get_by_role("option")
    box.fill("air")
    expect(option).to_have_text("Air <i>Fryer</i>")
    expect(option.locator("b")).to_have_text("<i>Fryer</i>")
    assert page.locator("i").count() == 0
    option.click()
    expect(box).to_have_value("air fryer")
    expect(page.get_by_role("status")).to_have_text("Searching for air fryer.")


def test_entries_with_one_text_are_told_apart_and_fit_words_in_any_order(page):
    late, box, options = Late(page), page.get_by_role("combobox"), page.get_by_role("option")
    twins = [{"text": "air fryer", "name": "Air Fryer", "id": id} for id in "12"]
    box.fill("fryer")
    late.wait_for("fryer").fulfill(json={"suggestions": twins})
    expect(options).to_have_count(2)
    box.fill("fryer a")
    expect(options).to_have_count(2)
    box.press("ArrowUp")
    late.wait_for("fryer").fulfill(json={"suggestions": [*twins, {"text": "a"}]})
    expect(options).to_have_count(3)
    expect(page.get_by_role("option", selected=True)).to_have_id("option-1")


def test_the_page_stays_with_its_catalogue(page):
    page.goto("/?catalogue=kitchen")
    late, box = Late(page), page.get_by_role("combobox", name="Search kitchen")
    box.fill("nes")
    assert "complete?catalogue=kitchen&" in late.wait_for("nes").request.url
    box.press("Enter")
    assert "correct?catalogue=kitchen&" in late.wait_for("nes").request.url
    assert page.url.endswith("/?catalogue=kitchen&q=nes")


def test_search_instead_survives_reloading_and_back_undoes_it(page):
    status = page.get_by_role("status")
    page.goto("/?q=hedphones")
    status.get_by_role("button", name="hedphones").click()
    expect(status).to_have_text("Searching for hedphones.")
    page.reload()
    expect(status).to_have_text("Searching for hedphones.")
    page.go_back()
    expect(status).to_contain_text("Searching for headphones.")


def test_going_back_clears_the_message_before_the_reply_comes(page):
    box, status = page.get_by_role("combobox"), page.get_by_role("status")
    for query in ("airpods", "gift card"):
        box.fill(query)
        box.press("Enter")
        expect(status).to_have_text(f"Searching for {query}.")
    late = Late(page)
    page.go_back()
    route = late.wait_for("airpods")
    assert status.inner_text() == ""
    route.fulfill(response=route.fetch())
    expect(status).to_have_text("Searching for airpods.")


def test_the_button_searches_for_the_highlighted_row(page):
    suggest(page, {"text": "air fryer"})
    box = page.get_by_role("combobox")
    box.fill("a")
    expect(page.get_by_role("option")).to_be_visible()
    box.press("ArrowDown")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_role("status")).to_have_text("Searching for air fryer.")


def test_the_row_under_the_pointer_does_not_look_highlighted(page):
    suggest(page, *({"text": text} for text in ("a", "ab", "abc")))
    box, options = page.get_by_role("combobox"), page.get_by_role("option")
    box.fill("a")
    options.nth(1).hover()
    box.press("ArrowDown")
    highlighted, hovered, plain = options.evaluate_all(
        "rows => rows.map(row => getComputedStyle(row).backgroundColor)"
    )
    assert highlighted != hovered == plain


@pytest.mark.parametrize(
    ("reply", "notice"),
    [
        ({"status": 429, "json": {"message": "slow down"}}, "The service is busy."),
        ({"status": 429, "body": "<h1>Too Many Requests</h1>"}, "The service is busy."),
        ({"status": 403, "json": {"error": {"code": 403}}}, "The service does not answer."),
        ({"status": 502, "body": "<h1>Bad Gateway</h1>"}, "The service does not answer."),
    ],
)
def test_a_proxys_refusal_is_put_in_plain_words(page, reply, notice):
    page.route("**/v1/*", lambda route: route.fulfill(**reply))
    page.get_by_role("combobox").fill("nes")
    expect(page.get_by_role("status")).to_have_text(notice)


@pytest.mark.parametrize(
    ("key", "rows", "message"), [("End", 1, ""), ("Enter", 0, "Searching for airpods.")]
)
def test_the_notice_goes_when_the_service_is_back(page, key, rows, message):
    box, status = page.get_by_role("combobox"), page.get_by_role("status")
    suggest(page, {"text": "airpods"})
    page.route("**/v1/*", lambda route: route.abort())
    box.fill("airpods")
    box.press(key)
    expect(status).to_have_text("The service does not answer.")
    page.unroute("**/v1/*")
    expect(page.get_by_role("option")).to_have_count(rows)
    expect(status).to_have_text(message)
