"""Tokens and letter case. Nothing here opens a file.

Read token_fields.py for the table of tokens, scanner.py for the kernel that fills it, and tokens.py
for the same as Python values. characters.py says what each character is, and languages.py what
differs by language. case.py writes a word back in a writer's style, chunks.py cuts a long text, and
the rest each find one thing in a text. arguments.py checks a caller's list of texts.
neighbours.py searches a list of words by edit distance.

privacy.py says what may be kept of a text. It rests on whitespace_tokens.py, for the forms of
ordinary words and numbers, and on secrets.py, for cues and addresses.
"""
