import bz2
import gzip
import lzma
import random

import pytest
from xopen import xopen

from predictor import InputError, read_lines, read_pairs, read_text
from predictor.files import text_io, word_lists

TEXT = "The café’s menu\nis “naïve” – really.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(tmp_path, encoding, pack, end):
    path = tmp_path / "text"
    path.write_bytes(pack(TEXT.replace("\n", end).encode(encoding)))
    assert list(read_lines(path)) == TEXT.splitlines()


@pytest.mark.parametrize("text", ["", "é", "ü ü", "👍", "नमस्ते", "a\x1b[0m", "!!! ### $$$"])
def test_short_and_odd_utf8(tmp_path, text):
    (tmp_path / "text").write_text(text, "utf-8")
    assert read_text(tmp_path / "text") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_blocks_hold_whole_lines_and_characters(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(text_io, "BLOCK_BYTES", 64)
    text = "".join(f"{'é' * (n % 9)} line 👍 {n}\r\n" for n in range(200))
    (tmp_path / "text").write_bytes(text.encode(encoding))
    blocks = list(text_io.read_blocks(tmp_path / "text"))
    assert "".join(blocks) == text
    assert all(block.endswith("\r\n") for block in blocks)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(text_io, "BLOCK_BYTES", 64)
    text = "plain line\n" * 50 + TEXT
    (tmp_path / "text").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "text") == text


def test_a_late_fault_is_named_by_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(text_io, "BLOCK_BYTES", 64)
    (tmp_path / "text").write_bytes(("plain line\n" * 50 + "Привет").encode("cp1251"))
    with pytest.raises(InputError, match="line 51"):
        read_text(tmp_path / "text")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes(range(256)) + b"\0", "is not text"),
        (b"caf\xc3\xa9\ncaf\xe9", "not all UTF-8"),
        ("Привет".encode("cp1251"), "--encoding"),
        (gzip.compress(b"word " * 999, mtime=0)[:-12], "cut short"),
    ],
)
def test_what_is_not_text_is_refused(tmp_path, data, message):
    (tmp_path / "data").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / "data")


@pytest.mark.parametrize(
    "content",
    [
        "teh\tthe\nabuot\tabout\n",
        "My typos\n\ntyped,meant\nteh,the\n,\nabuot,about\n",
        '"correction";"misspelling"\r\n"the";"teh"\r\n"about";"abuot"\r\n',
        "id,noisy,clean\n1,teh,the\n2,abuot,about\n",
        '# exported\n{"noisy": "teh", "clean": "the"}\n{"noisy": "abuot", "clean": "about"}',
        '// exported\n{"Typed": "teh", "Meant": "the"}\n{"Typed": "abuot", "Meant": "about"}',
        '```json\n{"noisy": "teh", "clean": "the"}\n{"noisy": "abuot", "clean": "about"}\n```',
        '[{"noisy": "teh", "clean": "the"},\n {"noisy": "abuot", "clean": "about"}]',
        '{"noisy": "teh\\ud83d", "clean": "the"}\n{"noisy": "abuot", "clean": "about"}',
        "incorrect,correct\nteh,the\nabuot,about\n",
        "teh->the\nabuot->about",
        "teh the\nabuot about\n",
        '{"noisy": "teh", "clean": "the"}\n\n{"noisy": "abuot", "clean": "about"}\n',
    ],
)
def test_pairs(tmp_path, content):
    (tmp_path / "pairs").write_text(content, newline="")
    assert read_pairs(tmp_path / "pairs") == [("teh", "the"), ("abuot", "about")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("teh\tthe\nadn\tand\nabuot\n", "pairs:3 has 1 column"),
        ("# mine\n\ntyped,meant\n\nteh,\n", "pairs:5 needs"),
        ('\n{"noisy": "teh"}\n', "pairs:2 needs"),
        ("typed,meant\n", "no pairs"),
    ],
)
def test_a_bad_pair_is_named_by_its_line(tmp_path, content, message):
    (tmp_path / "pairs").write_text(content)
    with pytest.raises(InputError, match=message):
        read_pairs(tmp_path / "pairs")


def test_the_accents_of_pairs_are_composed(tmp_path):
    (tmp_path / "pairs").write_text("cafee\tcafe\u0301\n", "utf-8")
    assert read_pairs(tmp_path / "pairs") == [("cafee", "café")]


def test_pairs_of_other_columns(tmp_path):
    (tmp_path / "classes").write_text("Our words\nid;Class;Word\n1;animal;cat\n")
    assert read_pairs(tmp_path / "classes", columns=("word", "class")) == [("cat", "animal")]


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("predictor.files.text_io.MAX_LINE_LENGTH", 1000)
    (tmp_path / "long.txt").write_text("short\n" + "a" * 1001)
    with pytest.raises(InputError, match=r"long\.txt has a line of over 1,000 characters"):
        read_text(tmp_path / "long.txt")


def test_a_zero_byte_is_named_as_the_cause(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"one\0two\n")
    with pytest.raises(InputError, match="has zero bytes"):
        read_text(tmp_path / "a.txt")


def test_a_comment_in_a_word_list_starts_after_a_space():
    assert word_lists.parse("# names\nC#\nZorblat  # a friend\n").accepted == ["C#", "Zorblat"]


@pytest.mark.parametrize("block", [16, 1 << 20])
@pytest.mark.parametrize("word", ["café", "£5", "€5", "Łódź", "👍", "Привет", "日本語"])
def test_a_bad_byte_is_blamed_on_its_own_line(tmp_path, monkeypatch, word, block):
    monkeypatch.setattr(text_io, "BLOCK_BYTES", block)
    (tmp_path / "text").write_bytes(f"{word}\nthe second line\nthe third\n".encode() + b"a\xffb\n")
    with pytest.raises(InputError, match="line 4"):
        read_text(tmp_path / "text")


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_any_damage_to_a_compressed_file_is_reported(tmp_path, suffix):
    path, rng = tmp_path / f"text.{suffix}", random.Random(0)
    with xopen(path, "wb", threads=0) as file:
        file.write(" ".join(str(rng.random()) for _ in range(300)).encode())
    whole, refused = path.read_bytes(), 0
    for place in range(60):
        path.write_bytes(whole[:place] + rng.randbytes(4) + whole[place + 4 :])
        try:
            read_text(path)
        except InputError:
            refused += 1
    assert refused > 10  # zstd has no checksum, so some damage goes unnoticed
