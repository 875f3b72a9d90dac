"""The error channel, P(typed | meant), and the search for the words that it makes likely.

Read rules.py for what a channel is, learning.py for how one is learned from typos, and then
beam_search.py, which walks the trie that letter_trie.py builds over the codes of alphabet.py.
"""
