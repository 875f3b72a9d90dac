import random
import sys
from pathlib import Path

import msgpack
import numpy as np
import pytest

from predictor import LanguageModel, ModelFileError, Predictor
from predictor.files.archive import MAGIC, Archive, Stream, _native

TEXT = "The cat sat on the mat. The dog sat on the log. A bird sang in the garden."


@pytest.fixture
def path(trained, tmp_path):
    trained(TEXT).save(tmp_path / "my.model")
    return tmp_path / "my.model"


def test_it_is_one_msgpack_document_with_aligned_arrays(path):
    document = msgpack.unpackb(path.read_bytes())
    assert (document["format"], document["version"]) == ("predictor", 1)
    archive = LanguageModel.load(path).internals.archive
    stored = dict(zip(document["header"]["sections"], document["arrays"][1::2], strict=True))
    assert stored == {name: archive[name].tobytes() for name in archive}
    assert {archive.offset(name) % 64 for name in archive} == {0}


def test_training_twice_gives_the_same_bytes(trained, path, tmp_path):
    trained(TEXT).save(tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("shared", [False, True])
def test_any_cut_or_flipped_bit_is_noticed(path, shared):
    data, rng = path.read_bytes(), random.Random(0)
    places = [*range(60), *rng.sample(range(len(data)), 60), len(data) - 1]
    for place in places:
        flipped = bytearray(data)
        flipped[place] ^= 1 << rng.randrange(8)
        for damaged in (data[:place], flipped):
            path.write_bytes(damaged)
            with pytest.raises(ModelFileError, match=r"my\.model"):
                LanguageModel.load(path, shared=shared)


def test_a_later_format_asks_for_an_upgrade(path):
    data = bytearray(path.read_bytes())
    data[len(MAGIC)] += 1
    path.write_bytes(data)
    with pytest.raises(ModelFileError, match="upgrade"):
        LanguageModel.load(path)


def test_saving_over_an_open_model_does_not_disturb_it(trained, path):
    predictor = Predictor.load(path)
    trained("Something else entirely.").save(path)
    assert predictor.complete("the cat s", 1)[0].text == "sat"
    assert "entirely" in LanguageModel.load(path).vocabulary


@pytest.mark.parametrize("new", [b"", b"\xff" * 100_000], ids=["emptied", "overwritten"])
def test_a_file_that_changes_in_place_does_not_change_the_model(path, tmp_path, new):
    old, expected = path.read_bytes(), Predictor.load(path).complete("the cat s")
    model = LanguageModel.load(path)
    path.write_bytes(new)
    assert Predictor(model).complete("the cat s") == expected
    model.save(tmp_path / "rescued")
    assert (tmp_path / "rescued").read_bytes() == old


def test_saved_counts_may_change_while_they_are_read(path):
    archive = Archive.open_large(path)
    expected = LanguageModel.load(path).score(TEXT)
    path.write_bytes(b"")
    assert LanguageModel(archive).score(TEXT) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.parametrize("shared", [False, True])
def test_only_a_shared_model_maps_its_file(path, shared):
    model = LanguageModel.load(path, shared=shared)
    assert (str(path) in Path("/proc/self/maps").read_text()) == shared
    assert model.score(TEXT) == LanguageModel.load(path).score(TEXT)


def test_the_bundled_model_is_held_once():
    assert LanguageModel.load().internals.archive is LanguageModel.load().internals.archive


def test_a_header_may_be_long():
    header = {"names": [f"name {n}" for n in range(9000)]}
    archive = Archive.build(header, {"a": np.arange(3)})
    assert (archive.header, archive["a"].tolist()) == (header, [0, 1, 2])


def test_arrays_are_stored_little_endian_and_read_in_the_order_of_the_machine():
    values = np.array([1, 2, 3], ">u4")
    archive = Archive.build({}, {"a": values})
    assert bytes(archive.image[archive.offset("a") :][:8]) == bytes([1, 0, 0, 0, 2, 0, 0, 0])
    for found in (archive["a"], archive.read("a", 0, 3), _native(values)):
        assert (found.tolist(), found.data.format) == ([1, 2, 3], "I")


def test_the_size_of_a_section_does_not_overflow():
    """numpy multiplies in 32 bits on Windows, and in 64 elsewhere."""
    with pytest.raises(ModelFileError, match="limit of 4 GiB"):
        Archive.build({}, {"a": Stream(np.uint8, (1 << 32, 1 << 32), [])})
