"""Which of the new words in a user's own text are typos, and so must not be learned."""

from __future__ import annotations

from predictor.lm.model import LanguageModel
from predictor.lm.vocabulary import SPECIALS
from predictor.policy import LEARNING, Action, decide
from predictor.spelling.corrector import Corrector
from predictor.spelling.speller import Speller
from predictor.text.case import with_capitals
from predictor.text.characters import fold

# A likely typo is a typo if the text has the word that was meant COMMONER times as often. A word
# that the corrector is sure about needs no such proof, unless the text uses it as a HABIT.
COMMONER, HABIT = 5, 3


def typos_in(domain: LanguageModel, speller: Speller, blatant: bool = True) -> set[str]:
    """The words of a domain's model that the base's speller takes for typos.

    Each word is judged as it is usually written, with all the text's other words vouched for.
    Without `blatant`, the text itself must bear the speller out, so it may be in any language.
    """
    uses = dict(zip(domain.vocabulary, domain.frequencies.tolist(), strict=True))
    casing, plain = domain.internals.casing, Corrector(speller)
    new = [
        w
        for w in domain.vocabulary[len(SPECIALS) :]
        if w.replace("'", "").isalpha() and not plain.accepts(fold(w))
    ]
    vouching = plain.with_vouched({word: int(uses[word]) for word in new if uses[word] >= COMMONER})
    typos = set()
    for word in new:
        written = (
            with_capitals(word, casing.usual[domain.vocabulary.id(word)], speller.language)
            if casing
            else word
        )
        edit = vouching.edit_of_word(written)
        if edit and edit.replacement and (action := decide(edit, LEARNING)) > Action.HINT:
            meant = fold(edit.replacement).split()
            is_borne_out = min(uses.get(each, 0) for each in meant) >= COMMONER * uses[word]
            is_habit = uses[word] >= HABIT and not speller.listed_correction(fold(word))
            if is_borne_out or (blatant and action is Action.CHANGE and not is_habit):
                typos.add(word)
    return typos
