"""LanguageTool's API on the real service, with real clients where there are any."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from language_tool_python import LanguageTool
from language_tool_python.exceptions import LanguageToolError

from predictor import Profile
from predictor.apps.service.languagetool.documents import Document, Piece
from predictor.apps.service.languagetool.routes import MAX_MATCHES
from support.needs import ROOT, require
from support.service import serving

LETTER = "Hi Zorblat 😀,\n\nI beleive that she is taller then her brother.\r\nSee you tomorow."
LIMIT = 60_000


@pytest.fixture(scope="module")
def service():
    with serving("--max-document", LIMIT, "--allow-origin", "https://mine.example") as running:
        yield running


@pytest.fixture
def tool(service, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with LanguageTool("en-US", remote_server=service.url) as client:
        yield client


def post(service, headers=None, **form):
    return service.client.post("/v2/check", data={"language": "en-US", **form}, headers=headers)


def units(text, offset, length):
    return text.encode("utf-16-le", "surrogatepass")[2 * offset :][: 2 * length].decode("utf-16-le")


def marked(service, source, **form):
    """What a client would underline in `source`, which is the text unless there is `data`."""
    reply = post(service, **form, **({} if "data" in form else {"text": source}))
    return [units(source, each["offset"], each["length"]) for each in reply.json()["matches"]]


def test_language_tool_python_corrects_a_letter(tool):
    meant = "Hi Zorblat 😀,\n\nI believe that she is taller than her brother.\r\nSee you tomorrow."
    assert tool.correct(LETTER) == meant
    assert tool.check(meant) == []
    first, second, _ = tool.check(LETTER)
    assert (first.rule_id, first.category) == ("MORFOLOGIK_RULE_EN_US", "TYPOS")
    assert (second.replacements[0], second.category) == ("than", "CONFUSED_WORDS")
    assert second.sentence == "I beleive that she is taller then her brother."


def test_language_tool_python_chooses_rules(tool):
    def found():
        return [LETTER[m.offset :][: m.error_length] for m in tool.check(LETTER)]

    tool.disable_spellchecking()
    assert found() == ["then"]
    tool.enable_spellchecking()
    tool.disabled_rules = {"CONFUSED_WORD"}
    assert found() == ["beleive", "tomorow"]
    tool.disabled_rules, tool.picky = set(), True
    assert found() == ["Zorblat", "beleive", "then", "tomorow"]
    tool.enabled_rules, tool.enabled_rules_only = {"CONFUSED_WORD"}, True
    assert found() == ["then"]


def test_language_tool_python_is_told_of_a_limit(tool, service):
    assert service.get("/v2/maxtextlength").text == str(LIMIT)
    assert tool.check("😀" * LIMIT) == []
    with pytest.raises(LanguageToolError, match=f"{LIMIT} characters"):
        tool.check("a" * (LIMIT + 1))


@pytest.mark.slow
def test_libreoffice_finds_the_errors(service, program, tmp_path):
    office, python = program("soffice"), "/usr/bin/python3"  # the Python that Debian's UNO is for
    has_uno = Path(python).exists() and not subprocess.run([python, "-c", "import uno"]).returncode
    require(has_uno, "python3-uno")
    text = "Café 😀 R&D: 1+1 is 100% sure in a%20b. I beleive that she is taller then her brother."
    script = ROOT / "tests" / "support" / "libreoffice.py"
    done = subprocess.run(
        [python, script, office, tmp_path, f"{service.url}/v2", text],
        env={"PATH": os.environ["PATH"], "HOME": str(tmp_path), "LC_ALL": "C.UTF-8"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    found = [(units(text, at, length), new) for at, length, new in json.loads(done.stdout)]
    assert found == [("beleive", "believe"), ("then", "than")]


@pytest.mark.parametrize("word", ["frobnicator", "jkhsdf"])
def test_an_unknown_word_is_marked_and_not_replaced(tool, word):
    text = f"Run it with the {word}."
    assert [match.matched_text for match in tool.check(text)] == [word]
    assert tool.correct(text) == text


def test_a_doubled_word(tool):
    (match,) = tool.check("We saw the the cat.")
    assert (match.rule_issue_type, match.replacements[0]) == ("duplication", "the")


@pytest.mark.parametrize(
    ("language", "expected"),
    [("en-US", ["colour"]), ("en-gb", ["center"]), ("en-CA", []), ("en-IE", []), ("auto", [])],
)
def test_only_a_named_dialect_is_held_to(service, language, expected):
    text = "I like the colour.\n\nIt is in the center."
    assert marked(service, text, language=language, preferredVariants="de-DE,en-US") == expected


@pytest.mark.parametrize(
    "text",
    [
        "Vielen Dank für Ihre Nachricht. Ich werde mich morgen bei Ihnen melden.",
        "Je vous remercie pour votre message et je reviens vers vous demain.",
        "",
    ],
)
def test_another_language_is_left_alone(service, text):
    assert marked(service, text, language="auto") == []


def test_markup_is_counted_and_never_touched(service):
    pieces = [
        {"markup": '<p title="😀 recieve">'},
        {"text": "\ud83d I bel"},
        {"text": "eive she is taller "},
        {"markup": "<b>"},
        {"text": "then"},
        {"markup": "</b>"},
        {"text": " her brother"},
        {"markup": "</p><p>", "interpretAs": "\n\n"},
        {"text": "See you tom"},
        {"markup": "<i>"},
        {"text": "orow"},
    ]
    source = "".join(each.get("text") or each["markup"] for each in pieces)
    assert marked(service, source, data=json.dumps({"annotation": pieces})) == ["beleive", "then"]


def test_an_add_ons_two_requests_give_each_match_once(service):
    data = json.dumps({"text": LETTER, "metaData": {"EmailToAddress": "a@example.org"}})
    modes = ("textLevelOnly", "allButTextLevelOnly")
    found = [word for mode in modes for word in marked(service, LETTER, data=data, mode=mode)]
    assert found == ["beleive", "then", "tomorow"]


def test_the_context_holds_the_match(service):
    matches = post(service, text=LETTER).json()["matches"]
    assert [units(**each["context"]) for each in matches] == ["beleive", "then", "tomorow"]


def test_a_reply_is_bounded(service):
    reply = post(service, text="I beleive, " * (MAX_MATCHES + 100))
    assert reply.json()["warnings"] == {"incompleteResults": True}
    assert len(reply.json()["matches"]) == MAX_MATCHES
    assert len(reply.content) < 1500 * MAX_MATCHES


texts = st.text("a😀", max_size=3)


@given(st.lists(st.builds(Piece, texts, st.none() | st.text("<🙂", max_size=2))), st.data())
def test_a_span_is_the_same_text_in_the_document(pieces, data):
    document = Document([*pieces, Piece("a")])
    source = "".join(text if markup is None else markup for text, markup in pieces) + "a"
    # The slow way: the number of markups before each character, or None inside one.
    runs, passed = [], 0
    for text, markup in [*pieces, Piece("a")]:
        runs += [passed if markup is None else None] * len(text)
        passed += markup is not None
    start = data.draw(st.integers(0, len(runs) - 1))
    end = data.draw(st.integers(start + 1, len(runs)))
    span = document.span(start, end)
    assert bool(span) == (runs[start] is not None and len(set(runs[start:end])) == 1)
    assert not span or units(source, span[0], span[1] - span[0]) == document.text[start:end]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("text=a", 400, "give language"),
        ('{"language": "en", "text": "a"}', 400, "URL-encoded form"),
        ("language=de-DE&text=a", 400, "auto or one of en, en-US"),
        ("language=en", 400, "either text or data"),
        ("language=en&text=a&data={}", 400, "either text or data"),
        ("language=en&text=%ff", 400, "UTF-8"),
        ("language=en&text=" + "a&" * 100, 400, "100 fields"),
        ("language=en&data=" + "[" * 50_000, 400, "not valid JSON"),
        ("language=en&data=[]", 400, "data needs"),
        ('language=en&data={"text":"a","annotation":[]}', 400, "data needs"),
        ('language=en&data={"annotation":[{"text":1}]}', 400, "each annotation"),
        ('language=en&data={"annotation":[{"text":"a","markup":"b"}]}', 400, "each annotation"),
        ('language=en&data={"annotation":[{"markup":"a","interpretAs":1}]}', 400, "each annot"),
        ("language=en&text=" + "a" * 22 * LIMIT, 413, "in parts"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_refusals_name_their_cause(service, body, status, cause):
    reply = service.client.post("/v2/check", content=body)
    assert (reply.status_code, cause in reply.text) == (status, True)


@pytest.mark.parametrize(
    ("origin", "is_allowed"),
    [
        ("moz-extension://0a1b-2c3d", True),
        ("chrome-extension://abcdef", True),
        ("app://obsidian.md", True),
        ("https://mine.example", True),
        ("https://else.example", False),
        ("http://127.0.0.1:8000", False),
        ("null", False),
    ],
)
def test_add_ons_may_call_and_web_pages_may_not(service, origin, is_allowed):
    reply = post(service, {"origin": origin}, text="a")
    assert reply.status_code == (200 if is_allowed else 403)
    assert (reply.headers.get("access-control-allow-origin") == origin) == is_allowed
    asked = {"origin": origin, "access-control-request-method": "POST"}
    assert service.client.options("/v2/check", headers=asked).is_success == is_allowed


def test_get_answers_as_post_does_with_all_that_a_typed_client_needs(service):
    reply = service.client.get("/v2/check", params={"language": "en-US", "text": LETTER}).json()
    assert reply == post(service, text=LETTER).json()
    assert {name: type(value) for name, value in reply["software"].items()} == {
        **dict.fromkeys(("name", "version", "buildDate", "status"), str),
        **{"apiVersion": int, "premium": bool},
    }


def test_own_words_are_used_on_request_and_nothing_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with Profile(os.environ["PREDICTOR_PROFILE"]) as profile:
        profile.add_words(["beleive"])
        with serving() as service:
            assert marked(service, LETTER) == ["beleive", "then", "tomorow"]
        with serving("--own-words") as service:
            assert marked(service, LETTER) == ["then", "tomorow"]
            refused = service.get("/v2/check?language=en&text=a")  # a page's GET names no origin
            assert (refused.status_code, "POST" in refused.text) == (405, True)
            profile.add_words(["tomorow"])
            assert marked(service, LETTER) == ["then"]
            assert service.get("/v1/correct?q=i+beleive").json()["text"] == "i believe"
            assert "beleive" not in service.get("/v1/complete?q=belei").text
            files = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
            assert not any(b"zorblat" in content.lower() for content in files)
            service.process.terminate()
            assert service.process.stdout.read() == ""


def test_a_model_of_another_language(trained, tmp_path):
    trained("Ich gehe morgen in die Bibliothek.\n" * 50).save(tmp_path / "de.model")
    with serving("-m", tmp_path / "de.model", "--language", "de-DE") as service:
        assert [each["longCode"] for each in service.get("/v2/languages").json()] == ["de-DE"]
        text = "Ich gehe morgen in die Bibliotehk."
        assert marked(service, text, language="de-AT") == ["Bibliotehk"]
        assert post(service, text=text, language="en-US").status_code == 400


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--own-words", "--allow-origin", "*"], "every site"),
        (["--language", "de"], "is English"),
        (["--language", "German"], "not a language code"),
    ],
)
def test_options_that_cannot_be_served(cli, options, cause):
    done = cli("serve", "--port", 0, *options)
    assert (done.returncode, cause in done.stderr) == (2, True)
