"""What a profile knows of one word."""

from __future__ import annotations

from dataclasses import dataclass

from predictor.text.case import with_capitals
from predictor.text.languages import ENGLISH, Language
from predictor.text.token_fields import ALL_CAPS, LOWER_CASE

# A word's standing. FORGOTTEN and PENDING words are not spelt out, and are not offered.
# KNOWN words are the model's, or parts of a full name. OWN words were used several times, and
# ADDED ones were asked for.
FORGOTTEN, PENDING, KNOWN, OWN, ADDED = range(5)
SEVERAL = 3


@dataclass(slots=True)
class WordRecord:
    """A row of the table `words`. Times are counted in words learned."""

    id: int
    text: str | None = None  # folded
    standing: int = PENDING
    count: int = 0
    capitals: int = LOWER_CASE
    lead: int = 0  # how many more uses had these capitals than had others
    used: int = 0  # the time of the last use

    @property
    def written(self) -> str:
        return with_capitals(self.text or "", self.capitals)

    def written_in(self, language: Language) -> str:
        """The word with a language's capitals. An added word was folded by the English rules."""
        rules = ENGLISH if self.standing == ADDED else language
        return with_capitals(self.text or "", self.capitals, rules)

    def use(self, clock: int, capitals: int, informative: bool, times: int) -> None:
        """Count some uses in a row that are written alike, the last at the time `clock`.

        `informative` capitals go to a majority vote (Boyer and Moore) on how the word is written.
        """
        is_new = not self.count
        self.count, self.used = self.count + times, clock
        if self.standing == ADDED:
            return
        if informative:
            self.lead += times if capitals == self.capitals else -times
            if self.lead < 0:
                self.capitals, self.lead = capitals, -self.lead
        elif not self.lead and (is_new or self.capitals == ALL_CAPS):
            self.capitals = capitals
