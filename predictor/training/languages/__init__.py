"""Building a model of a language from wordfreq's list and a Hunspell dictionary, with no corpus.

building.py lists the stages. word_list.py sorts the list into words, names and typos, and
unlisted_forms.py lengthens a short list. slips.py makes the language's typos, from which the error
channel is learned. user_text.py counts any text that was given, and lexicon.py stores what is known
of each word. practice_text.py puts typos into text, and rankers.py fits the rankers on that.
"""
