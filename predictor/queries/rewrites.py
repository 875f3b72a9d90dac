"""A site's fixed rewrites and synonyms, which are applied to a query after its correction."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from predictor.errors import InputError
from predictor.queries.words import WORD
from predictor.results import Edit, apply_edits
from predictor.text.case import styled_like
from predictor.text.characters import fold

Rule = tuple[Sequence[str], str | None]  # phrases, and what they become; None if they are synonyms


def resolved(rules: Iterable[Rule], is_in_catalogue: Callable[[str], bool]) -> dict[str, str]:
    """What each phrase becomes. A synonym becomes the first of its group that the catalogue has.

    >>> resolved([(["Telly", "TV"], None), (["i-pod"], "ipod")], {"tv"}.__contains__)
    {'telly': 'tv', 'tv': 'tv', 'i-pod': 'ipod'}
    """
    found: dict[str, str] = {}
    for phrases, fixed in rules:
        group = list(map(_plain, phrases))
        results = [_plain(fixed)] if fixed else list(filter(is_in_catalogue, group))
        for phrase in group:
            new = results[0] if results and phrase not in results else phrase
            if found.setdefault(phrase, new) != new:
                raise InputError(
                    f"{phrase!r} would become both {found[phrase]!r} and {new!r}; keep one rule"
                )
    for phrase, new in found.items():
        if found.get(new, new) != new:
            raise InputError(
                f"{phrase!r} would become {new!r}, and that would become {found[new]!r}; "
                f"write `{phrase} => {found[new]}`"
            )
    return found


def _plain(phrase: str) -> str:
    if not (words := WORD.findall(fold(phrase))):
        raise InputError(f"a rewrite needs words, and {phrase!r} has none")
    return " ".join(words)


class Rewrites:
    """Replaces whole words, the longest phrase first. The result of a rule is never rewritten."""

    def __init__(self, rules: Mapping[str, str]) -> None:
        self.rules = dict(rules)
        self._results = {new: new for new in rules.values()}
        for old, new in rules.items():  # "hoover vacuum" names "vacuum cleaner" twice
            for again in [new, *new.split(" ")] if old != new else []:
                self._results |= {f"{old} {again}": new, f"{again} {old}": new}
        self._results |= self.rules
        self._openers = {phrase.partition(" ")[0] for phrase in self.rules}
        self._max_words = max((phrase.count(" ") + 1 for phrase in self._results), default=0)

    def applied(self, query: str) -> str:
        return apply_edits(query, self.after(query, [])) if self.rules else query

    def of_all(self, weights: Iterable[tuple[str, float]]) -> dict[str, float]:
        """Some queries as they are rewritten, with the sum of their weights."""
        found: defaultdict[str, float] = defaultdict(float)
        for query, weight in weights:
            found[self.applied(query)] += weight
        return found

    def matches(self, query: str) -> Iterator[Edit]:
        """An edit for each phrase that a rule names, even if the rule leaves it as it is."""
        found = list(WORD.finditer(query))
        words, start = [fold(word[0]) for word in found], 0
        while start < len(words):
            for end in range(min(start + self._max_words, len(words)), start, -1):
                if new := self._results.get(old := " ".join(words[start:end])):
                    span = found[start].start(), found[end - 1].end()
                    typed = query[span[0] : span[1]]
                    new = typed if new == old else styled_like(typed, new)
                    yield Edit(*span, typed, new, 1.0, "rewrite")
                    start = end - 1
                    break
            start += 1

    def after(self, query: str, edits: list[Edit]) -> list[Edit]:
        """The edits of a query, together with the rewrites of the text that they give."""
        if not self.rules or not (edits or self._openers.intersection(WORD.findall(fold(query)))):
            return edits
        named = list(self.matches(query))  # a phrase that a rule names is no typo
        edits = [e for e in edits if all(e.end <= n.start or n.end <= e.start for n in named)]
        for rewrite in reversed(list(self.matches(apply_edits(query, edits))) if edits else named):
            if rewrite.replacement != rewrite.original:
                edits = _composed(query, edits, rewrite)
        return edits


def _composed(query: str, edits: list[Edit], later: Edit) -> list[Edit]:
    """The edits that do what `edits` and then `later` do. Those that it overlaps join it."""
    before, inside, after = [], [], []
    shift = growth = 0  # how much longer the edits before it, and inside it, make the text
    for edit in edits:
        start, change = (
            edit.start + shift + growth,
            len(edit.replacement or "") - len(edit.original),
        )
        if edit.end + shift + growth + change <= later.start:
            before.append(edit)
            shift += change
        elif start < later.end:
            inside.append(edit)
            growth += change
        else:
            after.append(edit)
    start = min([later.start - shift, *(edit.start for edit in inside)])
    end = max([later.end - shift - growth, *(edit.end for edit in inside)])
    corrected = apply_edits(query[start:end], [edit.moved(-start) for edit in inside])
    joined = replace(
        later,
        start=start,
        end=end,
        original=query[start:end],
        replacement=apply_edits(corrected, [later.moved(-start - shift)]),
        confidence=min(edit.confidence for edit in [later, *inside]),
        sure=all(edit.sure for edit in inside),
    )
    return [*before, joined, *after]
