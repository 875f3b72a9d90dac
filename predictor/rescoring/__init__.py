"""The second pass: a small transformer that looks again where the n-grams are unsure.

Read transformer.py for the network, symbols.py for its input, and rescorer.py for the file that
holds its weights. spelling/decoder/second_look.py and completion/rescorer_component.py use it.
"""
