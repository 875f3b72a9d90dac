"""Coverage-guided fuzzing of the parsers that we wrote. It needs atheris, and is run by hand:

    PREDICTOR_BOUNDS_CHECKS=1 pip install . atheris
    python tests/fuzz/fuzz_parsers.py arpa -max_total_time=60

Anything but a PredictorError is a fault. With bounds checks, a stray read is an IndexError.
"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
import xxhash

with atheris.instrument_imports(include=["predictor"]):
    import predictor.lm.transforms.arpa
    import predictor.personal.importing
    from predictor import LanguageModel, Predictor, PredictorError, apply_edits, read_pairs, train
    from predictor.apps.ispell.options import Options
    from predictor.apps.ispell.pipe import Pipe
    from predictor.files import archive

FOLDER = tempfile.TemporaryDirectory()
FILE = Path(FOLDER.name, "input")
os.environ["PREDICTOR_PROFILE"] = str(FILE.with_suffix(".db"))
ENGLISH = Predictor.load()
FILE.write_text("The cat sat on the mat. A dog sat in New York.")
SMALL = train(FILE, order=3)
SMALL.save(FILE.with_suffix(".arpa"))


def use(model):
    model.score("the cat sat on a log")
    reader = Predictor(model)
    reader.complete("the c")
    reader.check("the cta sat onthe mat")


def text(data):
    source = data.decode("utf-8", "surrogateescape")
    result = ENGLISH.correct(source)
    assert apply_edits(source, result.edits) == result.text
    ENGLISH.complete(source)
    ENGLISH.suggest(source)
    ENGLISH.model.score(source)
    predictor.tokenize(source)


def arpa(data):
    FILE.write_bytes(data)
    use(LanguageModel.load(FILE))


def model(data):
    """Pairs of a place and a byte to write there; the checksum is then put right."""
    image = bytearray(SMALL.internals.archive.image)
    for at in range(0, len(data) - 2, 3):
        image[int.from_bytes(data[at : at + 2], "big") % len(image)] = data[at + 2]
    start = archive._CHECKED_FROM
    image[start - 8 : start] = xxhash.xxh3_64_digest(image[start:])
    FILE.write_bytes(image)
    use(LanguageModel.load(FILE))


def counts(data):
    FILE.write_bytes(data)
    train(counts=FILE, tokenizer="whitespace").score("a b")


def pairs(data):
    FILE.write_bytes(data)
    read_pairs(FILE)


def words(data):
    FILE.write_bytes(data)
    Predictor(SMALL).import_file(FILE)


def pipe(data):
    if b"personal" not in data:  # that setting would have it write to any path
        list(PIPE.answers(data.decode("latin-1").split("\n")))


PIPE = Pipe(Options(personal=str(FILE.with_suffix(".pws"))))
SEEDS = {
    pipe: b"!\n^teh cat\n*word\n+\n\\emph{abuot}\n-\n#\n",
    text: "Teh peop;e dont see `a b` at http://x.y/z, e\u0301 don’t ofthe 👍".encode(),
    arpa: FILE.with_suffix(".arpa").read_bytes(),
    model: b"\0\x80\1",
    counts: b"word\tcount\na\t5\nb\t3\na b\t2\n",
    pairs: b'typed,meant\nteh,the\n"a, b",c\n',
    words: b"personal_ws-1.1 en 2 utf-8\nOkafor/MS\n*teh\n",
}

if __name__ == "__main__":
    target, seeds = globals()[sys.argv[1]], Path(FOLDER.name, "seeds")
    seeds.mkdir()
    (seeds / "first").write_bytes(SEEDS[target])

    def one_input(data):
        with suppress(PredictorError):
            target(data)

    atheris.Setup([sys.argv[0], *sys.argv[2:], str(seeds)], one_input)
    atheris.Fuzz()
