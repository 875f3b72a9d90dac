"""The typing application, and three plug-ins for any prompt_toolkit program.

A "doubt" is an `Edit` from `Predictor.check`, shown as an underline. "Ghost text" is the grey
phrase after the cursor. Read in this order:

- `plugins`: the completer, auto-suggester and lexer. They use `suggestions` and `underlines`.
- `draft`: the text being written, with its `state`, `autocorrect`, `corrected_words` and
  `profile_updates`.
- `keys` and `pastes`: from key presses to the draft's methods.
- `screen`: the layout. What fills it is in `drawing`.
- `prompt` and `editor`: the two programs. `tty` opens the terminal for them.
- `rescue`: the editor's copy of unsaved text. `commit_message` and `commit_wrapping` help with git.
- `passages` and `code_blocks`: what keeps a key press fast in a long text.
"""

from predictor.apps.repl.plugins import PredictorAutoSuggest, PredictorCompleter, PredictorLexer

__all__ = ["PredictorAutoSuggest", "PredictorCompleter", "PredictorLexer"]
