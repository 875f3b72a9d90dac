"""The typing application, and the parts of it that any prompt_toolkit program can use."""

from predictor.apps.repl.plugins import PredictorAutoSuggest, PredictorCompleter, PredictorLexer

__all__ = ["PredictorAutoSuggest", "PredictorCompleter", "PredictorLexer"]
