"""A key for bash, zsh and fish that corrects the quoted text at the cursor.

docs/shell.md describes it. Read in this order:

- `quoting`: how each shell cuts a line into words, and which of their characters are plain text.
- `correction`: choosing the text at the cursor, and putting its corrections back into the line.
- `key_press`: what the shell sends when the key is pressed, and what it gets back.
- `start_up`: the code that binds the key, from the `key.*` file of each shell.
"""
