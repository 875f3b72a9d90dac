"""The prose of source code and data files: comments, docstrings, and strings that are sentences.

Read `lexer.py` first: it finds comments and strings by rules, which `rules.py` spells out and
`languages.py` gives to each language. `comments.py` keeps those that hold prose,
`code_in_comments.py` paints over the code within them, `protected_comments.py` finds those that no
fix may change, and `reader.py` puts these steps together.
"""
