"""Building a model of a language from wordfreq's list and a Hunspell dictionary, with no corpus.

building.py lists the stages. word_list.py sorts the list into words, names and typos, with
typo_finder.py, and unlisted_forms.py lengthens a short list. slips.py makes the language's typos,
from which the error channel is learned. sentence_files.py reads any text that was given, and
user_text.py counts it. lexicon.py stores what is known of each word. practice_text.py puts typos
and loanwords.py's forms into text, and rankers.py fits the rankers on that.
"""
