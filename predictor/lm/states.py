"""The kernel that scores word by word, for decoders that extend many hypotheses at once."""

from __future__ import annotations

from predictor.errors import InputError
from predictor.lm.state_fields import DEPTH, HISTORY
from predictor.lm.trie import Trie
from predictor.lm.vocabulary import EOS


class State:
    """What a model remembers of the words so far. `start_state` and `score_word` return these.

    A state is immutable, hashable and can be pickled. If two are equal, every continuation has the
    same score after both, so a decoder may merge their hypotheses.

    >>> from predictor import LanguageModel
    >>> model = LanguageModel.load("english")
    >>> model.score_word("you", model.score_word("thank", model.start_state())[1])[1]
    <State of 3 tokens>
    """

    def __init__(self, model: bytes, length: int, key: tuple[int, ...]) -> None:
        # `model` is a checksum. `key` has the trie's nodes for the last word, the last two words
        # and so on. For a model that looks further back than n-grams do, it has every word's id.
        self._model, self._length, self._key = model, length, key

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._equals(other)

    def _equals(self, other: State) -> bool:
        is_alike = self._key == other._key and self._length == other._length
        return is_alike and self._model == other._model

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[type[State], tuple[bytes, int, tuple[int, ...]]]:
        return State, (self._model, self._length, self._key)

    def __repr__(self) -> str:
        return f"<State of {self._length} token{'' if self._length == 1 else 's'}>"


class Stepper:
    """Leads from state to state in the trie of the model with some checksum."""

    def __init__(self, trie: Trie, model: bytes) -> None:
        self.trie, self.model = trie, model

    def start(self, bos: bool) -> State:
        states = [0] * 8
        if bos:
            self.trie.begin(states, 0)
        return self.packed(states)

    def step(self, state: State, word: int) -> tuple[float, State]:
        """log10 P(word | state), and the next state. After </s> a new sentence starts."""
        states, nodes = [0] * 8, self.key_of(state)
        if not len(nodes) <= state._length < self.trie.order:
            raise _foreign()
        states[DEPTH], states[HISTORY] = len(nodes), state._length
        for level in range(len(nodes)):
            states[level + 1] = nodes[level]
            if not 0 <= states[level + 1] < self.trie.size[level]:
                raise _foreign()
        logprob = self.trie.follow(states, 0, 0, word)
        if word == EOS:
            self.trie.begin(states, 0)
        return logprob, self.packed(states)

    def key_of(self, state: State) -> tuple[int, ...]:
        if state is None or state._model != self.model:
            raise _foreign()
        return state._key

    def packed(self, states: list[int]) -> State:
        """A state without the words that cannot change any later score, so that more are equal."""
        depth = states[DEPTH]
        while self.trie.is_plain and depth and self.is_idle(depth, states[depth]):
            depth -= 1
        nodes = [states[level + 1] for level in range(depth)]
        return State(self.model, depth if self.trie.is_plain else states[HISTORY], tuple(nodes))

    def is_idle(self, length: int, node: int) -> bool:
        """Whether a context of that length has no successors, and no back-off weight either."""
        if self.trie.backoff(length - 1, node) != 0:
            return False
        return self.trie.first_child(length, node) == self.trie.first_child(length, node + 1)


def _foreign() -> InputError:
    return InputError("that state is not of this model; start with this model's start_state()")
