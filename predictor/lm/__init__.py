"""The n-gram language model: querying one, and in the subpackages, making and changing one.

To see how a query is answered, read in this order:

1. model.py: `LanguageModel`, the public class. internals.py has what other layers use of it.
2. vocabulary.py and wordtable.py: from words to ids.
3. trie_layout.py and trie.py: the packed n-grams, and P(word | context) by back-off.
4. scorer.py and encoded_texts.py: from text to ids and scores. states.py scores word by word.
   letter_model.py gives an unknown word its share of <unk>.
5. casing.py, perplexity.py and sampling.py: capitals, perplexity and generated text.
6. pickling.py: how a model goes to another process.

Each subpackage may import those before it: arrays, estimation, transforms, measures, mixture.
"""
