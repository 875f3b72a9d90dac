"""Models that are built from wordfreq and a Hunspell dictionary, on short word lists."""

import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from predictor import (
    InputError,
    LanguageModel,
    Predictor,
    PredictorError,
    install_language,
    installed_languages,
    train,
    train_language,
)
from predictor.files.hunspell_files import HunspellFiles, find_dictionary
from predictor.spelling.lexicon.dictionary import Dictionary
from predictor.text.languages import LANGUAGES
from predictor.text.token_fields import LOWER_CASE, TITLE_CASE
from predictor.training.languages.slips import TypoMaker
from predictor.training.languages.unlisted_forms import unlisted_forms
from predictor.training.languages.word_list import sort_out, words_of
from support.languages import dictionary_of, install, small_model


def speaking(code):
    return Predictor(small_model(code))


def completions(code, text, k=5):
    return [each.text for each in speaking(code).complete(text, k)]


def tiny_dictionary(code, words):
    pytest.importorskip("hunspell")
    stems = "\n".join([str(len(words)), *words]).encode()
    return Dictionary(HunspellFiles(b"SET UTF-8\n", stems), LANGUAGES[code])


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("tr", "İnsnalar", "İnsanlar"),
        ("tr", "BİLGİSYAAR", "BİLGİSAYAR"),
        ("tr", "cok guzel bir calisma", "çok güzel bir çalışma"),
        ("fr", "Ma seour", "Ma sœur"),
        ("fr", "L'hmome qu'il a vu", "L'homme qu'il a vu"),
        ("fr", "Oui, cest deja fait", "Oui, c'est déjà fait"),
        ("es", "tambien aqui", "también aquí"),
        ("de", "Das ist fuer die Strasse", "Das ist für die Straße"),
        ("de", "Das ist natuerlich nciht wahr", "Das ist natürlich nicht wahr"),
        ("ru", "Это очень интерсено", "Это очень интересно"),
    ],
)
def test_corrections(code, typed, meant):
    assert speaking(code).correct(typed).text == meant


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("tr", "Işık"),
        ("tr", "Oradan Aksaray'a gittik."),
        ("tr", "Bu ev çok rüzgâr alıyor."),
        ("fr", "L'homme qu'il a vu"),
        ("fr", "Ma soeur et ma sœur"),
        ("ru", "до н. э."),
        ("ru", "еще и ещё"),
        ("de", "Das Haus ist groß bzw. teuer."),
        ("de", "Der Gartenzaunpfosten ist neu."),  # only the dictionary knows it
        ("es", "Nos lo comeríamos."),
    ],
)
def test_right_text_raises_no_doubt(code, text):
    assert speaking(code).check(text) == []


@pytest.mark.parametrize(
    ("code", "text"),
    [("de", "Ich traf Herrn Mueller."), ("de", "Thomas Mueller kam."), ("fr", "Voici M. Andre.")],
)
def test_a_persons_name_keeps_its_spelling(code, text):
    assert speaking(code).correct(text).text == text


def test_a_compound_that_even_the_dictionary_lacks_is_not_split():
    assert speaking("de").correct("Zweihundertfünfundzwanzig").edits == []


def test_a_missing_capital_is_reported_but_made_only_on_request():
    german = speaking("de")
    (doubt,) = german.check("Das haus")
    assert (doubt.replacement, doubt.kind, doubt.sure) == ("Haus", "capital", False)
    assert german.correct("Das haus").text == "Das haus"
    assert german.check("Wir essen das Essen.") == []


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("es", "¿qué tal?", "¿Qué tal?"),
        ("de", "das haus ist alt bzw. teuer.", "Das Haus ist alt bzw. teuer."),
        ("de", "der gartenzaunpfosten", "der Gartenzaunpfosten"),
        ("tr", "insanlar istanbul'da.", "İnsanlar İstanbul'da."),
        ("fr", "l'homme est là.", "L'homme est là."),
    ],
)
def test_capitals(code, typed, meant):
    assert speaking(code).correct(typed, capitals=True).text == meant


def test_completions():
    assert "İstanbul" in completions("tr", "İst")
    assert "Işık" in completions("tr", "Işı")
    assert len({"еще", "ещё"} & set(completions("ru", "ещ"))) == 1
    assert completions("ru", "ещё", 1) == ["ещё"]
    assert completions("fr", "ma soeu", 1) == ["sœur"]
    assert completions("fr", "l'hom", 1) == ["homme"]
    assert all(word[0] in LANGUAGES["fr"].vowels for word in completions("fr", "de l'"))
    assert completions("es", "¿", 1)[0].istitle()
    assert "Straße" in completions("de", "die Stra")


def test_own_and_vouched_words():
    turkish = speaking("tr")
    turkish.add_word("İzgütay")
    assert turkish.check("Bugün İzgütay geldi.") == []
    german = speaking("de").with_vouched({"frobnikator": 12})
    assert german.correct("Das ist der frobnikatr.").text == "Das ist der frobnikator."


def test_threads_share_the_dictionary():
    german, text = speaking("de"), "Der Gartenzaunpfosten ist nciht neu."
    with ThreadPoolExecutor(4) as pool:
        results = set(pool.map(lambda _: german.correct(text).text, range(200)))
    assert results == {"Der Gartenzaunpfosten ist nicht neu."}


def test_a_model_keeps_its_dictionary_when_it_is_shrunk_or_adapted(tmp_path):
    (tmp_path / "notes.txt").write_text("Der Frobnikator ist neu.\n" * 5)
    adapted = train(tmp_path / "notes.txt", base=small_model("de"))
    for model in (adapted, small_model("de").shrink(quantize=True)):
        doubts = Predictor(model).check("Der Gartenzaunpfosten ist nciht neu.")
        assert [each.replacement for each in doubts] == ["nicht"]


def test_text_adds_context_and_the_model_needs_its_files_no_more(tmp_path):
    for suffix in (".dic", ".aff"):
        shutil.copy(dictionary_of("fr").with_suffix(suffix), tmp_path / f"own{suffix}")
    text = "Nous aimons l'abricot de Zorblat.\nIl a vu l'abricot hier.\n" * 20
    (tmp_path / "text.txt").write_text(text, "utf-16")
    options = {"dictionary": tmp_path / "own.aff", "max_words": 2000}
    file = install_language("fr_ca", tmp_path / "text.txt", **options)
    (tmp_path / "own.dic").unlink()
    assert installed_languages() == {"fr-CA": file}
    french = Predictor.load("fr")
    assert french.complete("Nous aimons l'")[0].text == "abricot"
    assert french.complete_phrase("Nous aimons ").text.startswith("l'abricot")
    assert french.complete("l'abricot de Z")[0].text == "Zorblat"
    assert french.check("Nous aimons les topinambours.") == []
    assert french.model.info()["dictionary"] == "own"


def test_names_of_installed_languages(tmp_path, monkeypatch, trained):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="run: predictor train --language de"):
        Predictor.load("de")
    install("de")
    for name in ("de", "de_AT", "DE-de"):
        assert LanguageModel.load(name).info()["language"] == "de"
    assert "language" not in LanguageModel.load("en").info()
    trained("a file wins").save("de")
    assert "wins" in LanguageModel.load("de").vocabulary


def test_refusals(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="rejects many of the commonest words of Spanish"):
        train_language("es", dictionary=dictionary_of("de"))
    with pytest.raises(InputError, match="no word list for 'zh'"):
        train_language("zh")
    (tmp_path / "lone.dic").write_text("1\nWort\n")
    with pytest.raises(InputError, match=r"needs lone\.aff"):
        train_language("de", dictionary=tmp_path / "lone.dic")
    monkeypatch.setattr("predictor.files.hunspell_files._FOLDERS", ())
    monkeypatch.delenv("DICPATH", raising=False)
    with pytest.raises(InputError, match="install the package hunspell-de-de"):
        train_language("de")
    (tmp_path / "de_CH.dic").touch()
    monkeypatch.setenv("DICPATH", str(tmp_path))
    assert find_dictionary("de-CH") == tmp_path / "de_CH.dic"


def test_without_the_extra_a_language_says_what_to_install(monkeypatch):
    install("de")
    monkeypatch.setitem(sys.modules, "hunspell", None)
    with pytest.raises(PredictorError, match=r"\[languages\]"):
        Predictor.load("de").correct("Haus")


def test_english_imports_neither_library():
    code = (
        "import sys, predictor; p = predictor.Predictor.load(); p.check('teh'); p.complete('a');"
        "assert not {'wordfreq', 'hunspell'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_list_is_sorted_into_words_names_and_typos():
    dictionary = tiny_dictionary("de", ["für", "Masse", "Maße", "Straße", "Termin", "nicht"])
    listed = {"nicht": 1e-2, "für": 1e-2, "masse": 2e-4, "strasse": 1e-4, "termin": 1e-4}
    listed |= {"fuer": 1e-5, "nciht": 1e-6, "merkel": 1e-5, "night": 1e-5, "termit": 5e-5}
    words = sort_out(listed | {"zorblat": 1e-8}, dictionary, {"night": 1e-4})
    assert words.typos == {"fuer": "für", "nciht": "nicht"}
    assert (words.kept, words.rare) == (["merkel", "night", "termit"], ["zorblat"])
    assert (words.capitals["straße"], words.capitals["für"]) == (TITLE_CASE, LOWER_CASE)
    assert words.frequencies["masse"] == words.frequencies["maße"] == 1e-4


def test_the_list_is_cut_at_elisions():
    listed = {"l": 0.3, "jusqu'à": 0.1, "à": 0.1, "aujourd'hui": 0.05, "00": 0.2, "t.co": 0.1}
    expected = {"l'": 0.3, "à": 0.2, "jusqu'": 0.1, "aujourd'hui": 0.05, "l": 0.01}
    assert words_of(listed, LANGUAGES["fr"]) == pytest.approx(expected)


def test_a_short_list_grows_by_analogy_and_from_the_dictionary():
    listed = [stem + ending for stem in ("kal", "dal", "sal") for ending in ("", "da", "lar")]
    dictionary = tiny_dictionary("tr", [*listed, "mal", "mallar", "topaç"])
    words = sort_out(dict.fromkeys([*listed, "mal"], 1e-3), dictionary, {})
    assert [form.word for form in unlisted_forms(words, dictionary, 10)] == ["mallar", "topaç"]


def test_slips_follow_the_national_keyboard():
    typo_maker = TypoMaker(LANGUAGES["de"], ["tür"], random.Random(0))
    assert {typo_maker.without_accents("tür") for _ in range(50)} >= {"tur", "tuer"}
    typed = set("".join(typo_maker.slipped("t") for _ in range(300)))
    assert "z" in typed
    assert "y" not in typed


@pytest.mark.parametrize(
    ("code", "text", "tokens"),
    [("fr", "L'homme", ["l'", "homme"]), ("tr", "IŞIK İçin", ["ışık", "için"])],
)
def test_scoring_cuts_text_by_the_rules_of_the_language(code, text, tokens):
    model = small_model(code)
    scores = model.token_scores(text)
    assert [each.token for each in scores] == [*tokens, "</s>"]
    assert all(each.known for each in scores)
    assert model.score(text) == pytest.approx(sum(each.logprob for each in scores))
    assert model.logprob(text.split()[0].upper()[: len(tokens[0])]) == model.logprob(tokens[0])


def test_an_adapted_model_keeps_its_language():
    base = small_model("fr")
    model = train(sentences=["Voici l'orgue d'Okafor."] * 5, base=base, weight=0.5)
    assert "okafor" in model.vocabulary
    assert "d'okafor" not in model.vocabulary
    assert model.generate("Voici", temperature=0) == ["Voici l'orgue d'Okafor."]
    assert model.info()["language"] == "fr"
    old, new = base.internals.archive, model.internals.archive
    kept = [name for name in old if name.startswith(("spelling.rankers", "spelling.dictionary"))]
    assert len(kept) == 4
    assert all(bytes(old[name]) == bytes(new[name]) for name in kept)


@pytest.mark.parametrize(
    ("code", "line", "word", "start", "written"),
    [
        ("fr", "Voici le livre d'Okafor.", "d'Okafor", "le livre d'Oka", "Okafor"),
        ("tr", "Bu bir Irgatlıca köyü.", "Irgatlıca", "Bu bir Irgatl", "Irgatlıca"),
        ("tr", "Bu bir İvrenoz köyü.", "İvrenoz", "Bu bir ivren", "İvrenoz"),
    ],
)
def test_a_profile_learns_and_forgets_by_the_rules_of_the_language(
    code, line, word, start, written
):
    predictor = speaking(code)
    for _ in range(4):
        predictor.learn(line)
    assert predictor.complete(start)[0].text == written
    predictor.forget(word)
    assert predictor.profile.words() == []


def test_a_word_that_lacks_only_its_accent_is_not_joined_to_its_neighbour():
    assert "serie" not in speaking("es").correct("Ella se rie mucho.").text
    assert speaking("es").correct("Es el pro blema.").text == "Es el problema."


@pytest.mark.parametrize("added", ["d'Azorblat", "d’Azorblat"])
def test_a_word_that_is_added_with_its_elision_is_accepted(added):
    predictor, text = speaking("fr"), "Le livre d'Azorblat"
    assert [edit.original for edit in predictor.check(text)] == ["Azorblat"]
    predictor.add_word(added)
    assert predictor.check(text) == []
