"""What is known of each word: whether it is right, how common it is, what it is confused with.

Read word_fields.py for the facts, section_names.py for where a file keeps them, builder.py for how
they are written, and entries.py for how the decoder reads them. dictionary.py asks Hunspell about
the words that a language's model lacks.
"""
