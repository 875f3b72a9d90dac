"""The edits that need more of an entry than matching.py sees, which is two words at a time."""

from __future__ import annotations

from rapidfuzz.distance import OSA

from predictor.queries.matching import MIN_WRONG, Lattice
from predictor.queries.words import is_inflection, key_of
from predictor.results import Edit
from predictor.text.case import styled_like
from predictor.text.characters import fold

NAMES_TRIED = 3


def accents(lattice: Lattice, edits: list[Edit]) -> list[Edit]:
    """The accents of the words that `edits` leave. Whoever omits one accent omits them all.

    A word that the catalogue writes both ways is spelt as it is beside its neighbours.
    """
    catalogue, parts = lattice.catalogue, lattice.parts
    meant = {edit.start: fold(edit.replacement or "") for edit in edits}
    texts = [meant.get(part.start, part.text) for part in parts]
    lacking = (text for text in texts if text not in catalogue)
    if "".join(texts).isascii() and not any(catalogue.near(text, 0) for text in lacking):
        return []
    spellings = [{term: new for term, new, *_ in catalogue.near(key_of(t), 0)} for t in texts]
    found: list[Edit] = []
    for at, (start, end, typed, _) in enumerate(parts):
        accented = [t for t, new in spellings[at].items() if new.isalpha() and not new.isascii()]
        if not (accented and typed.isascii()) or any(e.start <= start < e.end for e in edits):
            continue

        def pair_uses(term: int, at: int = at) -> int:
            pairs = [(a, term, at) for a in spellings[at - 1]] if at else []
            pairs += [(term, b, at + 1) for after in spellings[at + 1 : at + 2] for b in after]
            return sum(catalogue.pair_uses(a, b, parts[i].joined) for a, b, i in pairs)

        best, plain = max(accented, key=pair_uses), lattice.terms[at]
        if not lattice.is_own(at) or (pair_uses(best) and not pair_uses(plain)):
            old = lattice.query[start:end]
            new = styled_like(old, spellings[at][best])
            found.append(Edit(start, end, old, new, 1.0, "spelling"))
    return found


def wrong_word(lattice: Lattice, suspects: list[int]) -> list[Edit]:
    """The edit for a query that runs as a name does, but for one like word: "war and piece"."""
    catalogue, parts = lattice.catalogue, lattice.parts
    for at in suspects:
        start, end, typed, _ = parts[at]
        texts = [part.text for part in parts]
        before, after = (" ".join(["", *each, ""]) for each in (texts[:at], texts[at + 1 :]))
        if catalogue.weak_words.issuperset((before + after).split()):
            continue
        for record in catalogue.finder.exact(before + after, NAMES_TRIED):
            name = f" {catalogue.records[record].text} "
            for meant in name.split():
                if before + meant + after in name and _is_like(typed, meant):
                    old = lattice.query[start:end]
                    new = styled_like(old, meant)
                    return [Edit(start, end, old, new, MIN_WRONG, "real-word", (), False)]
    return []


def _is_like(typed: str, meant: str) -> bool:
    """Whether two words start alike, and differ in under half of their letters."""
    is_near = typed[0] == meant[0] and 0 < OSA.normalized_distance(typed, meant) < 1 / 2
    return is_near and (typed + meant).isalpha() and not is_inflection(typed, meant)
