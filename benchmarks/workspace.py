"""The data and the peers' models that the benchmarks need. Each is made once, when first used."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from predictor import LanguageModel, read_lines, sentences, train

TOKENS = 25_000_000
ADAPTERS = Path(__file__).with_name("peers") / "adapters.py"
LIMIT_MEMORY = ["sh", "-c", 'ulimit -v 14000000 && exec "$@"', "-"]  # JamSpell needs a fence


@dataclass(frozen=True)
class Workspace:
    corpus: Path
    sets: Path
    peers: Path
    work: Path

    def program(self, name: str) -> Path:
        return self.peers / "bin" / name

    def corpus_files(self) -> list[Path]:
        files = (path for path in self.corpus.rglob("*") if path.is_file())
        return sorted(
            (f for f in files if f.name != "SOURCES.tsv"), key=lambda f: -f.stat().st_size
        )

    def made(self, name: str, make: Callable[[Path], object]) -> Path:
        path = self.work / name
        if not path.exists():
            print(f"making {name}", file=sys.stderr)
            partial = path.with_name(f"partial-{name}")
            make(partial)
            partial.rename(path)
        return path

    def raw(self) -> Path:
        """About TOKENS tokens of text, from the largest sources."""

        def make(path: Path) -> None:
            with path.open("w", encoding="utf-8") as out:
                for line in (line for file in self.corpus_files() for line in read_lines(file)):
                    out.write(line + "\n")
                    if out.buffer.tell() > 5.3 * TOKENS:
                        break

        return self.made("raw.txt", make)

    def tokens(self, part: str) -> Path:
        """The same text as ready tokens: "test" is one sentence in 25, and "train" the others."""

        def make(path: Path) -> None:
            found = (each for line in read_lines(self.raw()) for each in sentences(line))
            with path.open("w", encoding="utf-8") as out:
                for number, sentence in enumerate(found):
                    keys = [t.key for t in sentence if t.key not in ("<s>", "</s>", "<unk>")]
                    if (number % 25 == 0) == (part == "test"):
                        out.write(" ".join(keys) + "\n")

        return self.made(f"{part}.tokens", make)

    def share(self, one_in: int) -> Path:
        """Every n-th line of the whole corpus."""

        def make(path: Path) -> None:
            with path.open("w", encoding="utf-8") as out:
                for file in self.corpus_files():
                    out.writelines(line + "\n" for line in list(read_lines(file))[::one_in])

        return self.made(f"one-in-{one_in}.txt", make)

    def prose(self, size: int) -> Path:
        """Web text that no model was fitted to, repeated to a size."""

        def make(path: Path) -> None:
            text = (self.sets / "web-clean-dev.txt").read_text("utf-8")
            path.write_text((text * (size // len(text) + 1))[:size], "utf-8")

        return self.made(f"prose-{size}.txt", make)

    def for_ispell(self, text: Path) -> Path:
        """Each line behind a caret, as editors send it, so that none is taken for a command."""
        lines = (f"^{line}\n" for line in read_lines(text))
        return self.made(f"{text.stem}.ispell", lambda to: to.write_text("".join(lines), "utf-8"))

    def model(self) -> Path:
        return self.made(
            "ours.model",
            lambda path: train(self.tokens("train"), tokenizer="whitespace").save(path),
        )

    def quantized(self) -> Path:
        return self.made(
            "small.model",
            lambda path: LanguageModel.load(self.model()).shrink(quantize=True).save(path),
        )

    def lmplz(self, text: Path, arpa: Path) -> list[str | Path]:
        options = ["-o", "4", "-S", "1G", "-T", self.work, "--discount_fallback"]
        return [self.program("lmplz"), *options, "--text", text, "--arpa", arpa]

    def arpa(self) -> Path:
        return self.made("kenlm.arpa", lambda path: _run(self.lmplz(self.tokens("train"), path)))

    def kenlm(self, kind: str) -> Path:
        options = ["-q", "8", "-b", "8", "-a", "22", "trie"] if kind == "small" else [kind]
        return self.made(
            f"kenlm.{kind}",
            lambda path: _run([self.program("build_binary"), *options, self.arpa(), path]),
        )

    def jamspell(self) -> Path:
        command = [
            *LIMIT_MEMORY,
            self.peers / "venv" / "bin" / "python",
            ADAPTERS,
            "train",
            "jamspell",
        ]
        return self.made("jamspell.bin", lambda path: _run([*command, path, *self.corpus_files()]))


def _run(command: list[str | Path]) -> None:
    subprocess.run(command, check=True, capture_output=True)
