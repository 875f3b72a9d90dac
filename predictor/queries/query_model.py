"""P(query) on a site: a bigram model of its catalogue, mixed with the model of general text."""

from __future__ import annotations

from predictor.queries.catalogue import Catalogue
from predictor.queries.odds import Odds
from predictor.spelling.model_kind import ModelKind
from predictor.spelling.speller import Speller, bundled_speller

ENGLISH = 1e-5  # P(a word that `is_english`)
MAX_SURPRISE = 25.0  # -log10 P(a new word's letters), however long it is


class QueryModel:
    """A word is given as its term in the catalogue and its id in the model. Either may be -1."""

    def __init__(self, catalogue: Catalogue, speller: Speller, odds: Odds) -> None:
        self.odds, self.off_phrase, self.same_entry = odds, odds.off_phrase, odds.same_entry
        self.catalogue, self.speller, self.trie = catalogue, speller, speller.scorer.trie
        self.words, self.frequencies = speller.words, speller.frequencies.data
        self.per_use = (1 - catalogue.novelty) / catalogue.total_uses
        general = max(catalogue.novelty, odds.general)
        self.per_general_use = general / float(speller.frequencies.sum(dtype=float))

    def is_word(self, text: str) -> bool:
        """Whether a word is one of the language, whether or not the catalogue has it."""
        return self.speller.is_well_known(text) or self.is_english(text)

    def is_english(self, text: str) -> bool:
        """Whether a word is English, for a general model that was trained on too little to know."""
        return self.speller.kind is ModelKind.CORPUS and bundled_speller().is_well_known(text)

    def as_name(self, term: int) -> float:
        """P(the whole query is this term, as the name of an entry)."""
        return self.odds.name * self.catalogue.named[term] / self.catalogue.total_named

    def alone(self, term: int, word: int, text: str) -> float:
        """P(word): from the catalogue, from general text, or else as a new word."""
        own = self.per_use * self.catalogue.uses[term] if term >= 0 else 0.0
        if word >= 0 or own:
            return own + (self.per_general_use * self.frequencies[word] if word >= 0 else 0.0)
        new = 10.0 ** max(self.speller.spelling_logprob(text), -MAX_SURPRISE)
        listed = ENGLISH if self.is_english(text) else self.odds.listed * self.speller.accepts(text)
        return self.catalogue.novelty * (new + listed)

    def following(
        self, last_term: int, last_word: int, term: int, word: int, joined: bool, alone: float
    ) -> float:
        """P(word | the last), by Witten-Bell in the catalogue. `alone` is P(word)."""
        probability = alone
        if last_term >= 0:
            followers = self.catalogue.follower_count(last_term)
            uses = max(self.catalogue.uses[last_term] + followers, 1)
            probability = self.catalogue.pair_uses(last_term, term, joined) / uses
            probability += self.same_entry * self.catalogue.together(last_term, term)
            probability += self.off_phrase * alone
        if last_word >= 0 and word >= 0 and not joined and self.trie.order > 1:
            node = self.trie.child(1, last_word, word)
            if node >= 0:
                probability += self.odds.general_pair * 10.0 ** self.trie.logprob(1, node)
        return probability
