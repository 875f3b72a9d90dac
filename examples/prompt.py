"""Completion, ghost text and underlined typos in any prompt_toolkit program."""

from prompt_toolkit import prompt

from predictor import Predictor
from predictor.apps.repl import PredictorAutoSuggest, PredictorCompleter, PredictorLexer

predictor = Predictor.load()
message = prompt(
    "Message: ",
    completer=PredictorCompleter(predictor),
    auto_suggest=PredictorAutoSuggest(predictor),
    lexer=PredictorLexer(predictor),
)
print("You wrote:", message)
