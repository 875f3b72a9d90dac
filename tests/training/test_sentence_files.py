"""The files that `train --language` takes its text from."""

import bz2
import tarfile

import pytest

from predictor import InputError
from predictor.files.text_io import list_files
from predictor.text.languages import LANGUAGES
from predictor.training.languages.sentence_files import read_sentences

pytest.importorskip("langcodes")

SENTENCES = ['"Hallo", sagte er.', "Mit freundlichen Grüßen"]
LEIPZIG = "1\t{}\n2\t{}\n".format(*SENTENCES)
TATOEBA = "1\tdeu\t{}\n2\teng\tGood day.\n3\t\\N\tBla bla.\n4\tdeu\t{}\n".format(*SENTENCES)


def read(path, code="de"):
    return list(read_sentences(list_files(path), LANGUAGES[code], None))


@pytest.fixture
def corpus(tmp_path):
    (folder := tmp_path / "deu_news_10K").mkdir()
    (folder / "deu_news_10K-co_n.txt").write_text("1\t2\t3\t4.5\n")
    (folder / "deu_news_10K-sentences.txt").write_text(LEIPZIG, "utf-8")
    (folder / "deu_news_10K-words.txt").write_text("1\tNew York\t7\n")
    return folder


def packed(folder):
    with tarfile.open(file := folder.with_suffix(".tar.gz"), "w:gz") as tar:
        tar.add(folder, folder.name)
    return file


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("plain.txt", "\n".join(SENTENCES)),
        ("deu-sentences.txt", LEIPZIG),
        ("sentences.csv", TATOEBA),
        ("deu_sentences.tsv.bz2", TATOEBA),
        ("deu_sentences_detailed.tsv", TATOEBA.replace("\n", "\tanna\t2010-01-01 10:00:00\n")),
        ("saved.tsv", 'id\ttext\n1\t"""Hallo"", sagte er."\n2\tMit freundlichen Grüßen\n'),
    ],
)
def test_only_the_sentences_of_the_language_are_read(tmp_path, name, text):
    data = text.encode()
    (tmp_path / name).write_bytes(bz2.compress(data) if name.endswith(".bz2") else data)
    assert read(tmp_path / name) == SENTENCES


def test_a_leipzig_corpus_is_read_packed_or_unpacked(corpus):
    assert read(corpus) == read(packed(corpus)) == SENTENCES


@pytest.mark.parametrize(("code", "theirs"), [("fa", "pes"), ("nb", "nob"), ("sh", "hrv")])
def test_codes_of_three_letters(tmp_path, code, theirs):
    (tmp_path / "rows.tsv").write_text(f"1\t{theirs}\ta b\n2\tdeu\tc d\n")
    assert read(tmp_path / "rows.tsv", code) == ["a b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\teng\tGood day.\n", "no sentences in German, only in eng"),
        ("1\tGarten\t7\n", "no sentences in German; give rows"),
        ("1;deu;Guten Tag.\n", "is a table"),
    ],
)
def test_other_tables_are_refused(tmp_path, text, message):
    (tmp_path / "rows.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "rows.txt")


def test_a_tar_file_that_is_cut_short_or_has_no_sentences_is_refused(corpus):
    file = packed(corpus)
    file.write_bytes(file.read_bytes()[:150])
    with pytest.raises(InputError, match="cut short"):
        read(file)
    (corpus / "deu_news_10K-sentences.txt").unlink()
    with pytest.raises(InputError, match="unpack it"):
        read(packed(corpus))
