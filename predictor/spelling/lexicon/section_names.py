"""The names of the sections of a file that hold a lexicon, and what their rows stand for."""

FLAGS, EVIDENCE = "spelling.flags", "spelling.evidence"
FINGERPRINTS = "spelling.fingerprints"  # the sorted hashes of the words that only lists know
LINKS, LOOKAHEAD = "spelling.links", "spelling.ahead"  # the trie of letters
MISSPELLINGS = "spelling.misspellings"  # the sorted hashes of known pairs of typo and correction
VARIANTS = "spelling.twins"  # pairs of an American and a British spelling
CONFUSION_STARTS = "spelling.confusion_starts"
CONFUSION_WORDS, CONFUSION_COSTS = "spelling.confusion_words", "spelling.confusion_costs"
TRUSTED = "spelling.trusted"  # the words that the domain vouches for, everyday ones too

# A model that was built for a language has its Hunspell files, and rankers of its own.
AFFIXES, STEMS = "spelling.dictionary.aff", "spelling.dictionary.dic"
RANKERS = "spelling.rankers"  # and then a full stop and the ranker's name

# Tables by the hash of a word, which only the bundled file has and every English model shares.
JARGON, ARTICLES, USAGE = "jargon", "articles", "usage"
MENDS = "mends"  # by the hash of a pair, as MISSPELLINGS is

# A larger vocabulary changes these two kinds of section.
BY_ENTRY = (FLAGS, EVIDENCE)  # they have a row for each entry of the lexicon
OF_WORD_IDS = (VARIANTS, CONFUSION_WORDS, TRUSTED)  # their values are ids in the model
