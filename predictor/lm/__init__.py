"""The n-gram model: counting, smoothing, the trie, pruning and file formats."""
