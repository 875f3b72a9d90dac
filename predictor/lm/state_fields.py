"""The slots of a state: what the trie remembers of the words that it has read.

A state is STATE_SIZE integers in a flat array. Slot n, from 1 up, has the node of the last n words.
"""

from predictor.lm.trie_layout import MAX_ORDER

DEPTH = 0  # how many of the last words are known together as a context
HISTORY = MAX_ORDER  # how many words there are, known or not; only `Trie.follow` keeps it
MATCHED = MAX_ORDER + 1  # the order of the n-gram that gave the last word its probability
STATE_SIZE = MAX_ORDER + 2

# In a run of word ids, this stands before a fragment, as <s> does before a sentence.
NO_CONTEXT = -1
