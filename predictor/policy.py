"""What each use of the corrector does with an edit: the one table of what a wrong change costs.

The ranker gives two probabilities: that a word is wrong, and that a replacement is what was meant.
A front end names its policy and obeys `decide`. It weighs no evidence of its own.
"""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple, get_args

from predictor.results import Edit, EditKind

_AN_ERROR = 0.9  # expected errors, with which a paragraph is taken to have one


class Action(IntEnum):
    HINT = 0  # the word is unknown, or perhaps wrong
    REPORT = 1  # it is likely to be wrong, and a person should choose what to put there
    CHANGE = 2  # the replacement may be put in with nobody watching


class Caution(NamedTuple):
    """How many times as likely as the word as typed a replacement must be.

    That is how much worse it is to damage a right word than to miss a wrong one. It is worst where
    nothing else shows that the writer errs.
    """

    usual: float
    with_sign_of_error: float  # the word is a plain slip and no word, or another word is wrong


class Policy(NamedTuple):
    """What an edit needs for each action.

    Attributes:
        report: The least probability that the word is wrong, for it to be reported.
        change: The least confidence of a replacement, for it to be put in.
        kinds: The kinds of edit that may be put in.
        only_plain: Whether only a plain slip may be changed.
        caution: What the corrector needs besides, to be `sure` of an edit.
    """

    report: float
    change: float
    kinds: frozenset[EditKind] = frozenset(get_args(EditKind)) - {"unknown"}
    only_plain: bool = False
    caution: Caution = Caution(0, 0)

    def is_sure(self, confidence: float, as_typed: float, errors: float, is_slip: bool) -> bool:
        """`errors` is the number that are expected in the other words of the paragraph."""
        has_sign = is_slip or errors >= _AN_ERROR
        caution = self.caution.with_sign_of_error if has_sign else self.caution.usual
        return confidence >= max(self.change, caution * as_typed)

    def without_context(self) -> Policy:
        """The same policy for a model that knows single words only, unless it has a threshold.

        Such a model cannot tell a slip from a new word, nor a careless writer from a dialect.
        """
        if not any(self.caution):
            return self
        return self._replace(change=max(self.change, 0.5), caution=Caution(6, with_sign_of_error=3))

    def with_threshold(self, confidence: float) -> Policy:
        """The same policy, but for which a change needs this confidence and nothing else."""
        return self._replace(change=confidence, caution=Caution(0, 0))


# With these, what stood there was no word, or stood twice. So the sense cannot change unnoticed.
_KEEP_THE_SENSE = frozenset[EditKind](["spelling", "split", "doubled", "capital", "dialect"])

# `correct`. A replacement that is wrong two times in three would only hide the typo.
CORRECT = Policy(report=1 / 3, change=1 / 3, caution=Caution(6, with_sign_of_error=1.25))
# `predictor check` and the language server. A report fails a build, and a fix is not read.
FIX = Policy(report=0.85, change=0.95, kinds=_KEEP_THE_SENSE, only_plain=True)
# `check --fix --unsafe-fixes`. A person reads the diff, so `correct` need only be sure of it.
UNSAFE_FIX = Policy(report=FIX.report, change=CORRECT.change)
# A part of an identifier, which is never changed as other code may use it.
NAMES = Policy(report=0.6, change=0.6, kinds=frozenset())
# The prompt, as a word ends; after one more word; and once its context is known, which is after two
# more words or at the end of a sentence. It costs little to wait for the next of these.
TYPING = Policy(report=1 / 3, change=0.95, kinds=_KEEP_THE_SENSE)
TYPING_GOES_ON = Policy(report=1 / 3, change=0.96)
TYPING_SETTLED = Policy(report=1 / 3, change=0.87)
# Editors that underline by the ispell and LanguageTool protocols. Some of them put in the first
# replacement unseen. People expect a line under a non-word, and seldom under a word or a name.
UNDERLINING = Policy(report=0.8, change=0.5)
UNDERLINING_NON_WORDS = Policy(report=0.05, change=0.5)
# A search query: a change is searched for without asking, and a report is a "did you mean".
QUERY = Policy(report=1 / 3, change=0.9)
# Text that a profile or a model learns from. A profile leaves out what would be reported. A model
# leaves out what would be changed, and what would be reported if the rest of its text agrees.
LEARNING = Policy(report=0.3, change=0.9)


def decide(edit: Edit, policy: Policy) -> Action:
    """What to do with an edit. No policy makes a change that `correct` would not."""
    is_allowed = edit.kind in policy.kinds and (edit.plain or not policy.only_plain)
    if is_allowed and edit.sure and edit.confidence >= policy.change:
        return Action.CHANGE
    return Action.REPORT if edit.wrong >= policy.report else Action.HINT
