"""The limits and options of `predictor serve`."""

from __future__ import annotations

from dataclasses import dataclass, field

DEFAULT_K, MAX_K = 5, 100
MAX_INLINE_LENGTH = 100  # characters: the work on more than this goes to a thread


@dataclass(frozen=True)
class Settings:
    model: str | None = None  # absolute paths, with commas between them; None is the bundled model
    catalogues: dict[str, str] = field(default_factory=dict)  # absolute paths, by name
    default: str = ""  # the catalogue for a request that names none; "" is the model
    shared: bool = False  # whether the workers map the files, or each read them
    rescore: bool = True
    profile: str | None = None  # whose words are accepted in documents
    language: str = "en"  # of the model
    max_length: int = 1000  # characters in one text
    max_batch: int = 1000  # texts in one request
    max_body: int = 1 << 20  # bytes
    max_document: int = 200_000  # characters, with their markup
    allow_origin: tuple[str, ...] = ()
    root_path: str = ""

    @property
    def files(self) -> dict[str, str | None]:
        """All that is served, by name. The model's name is the empty one."""
        return {**self.catalogues, "": self.model}
