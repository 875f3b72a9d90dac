"""Word completion and spelling correction from one n-gram language model.

>>> from predictor import Predictor
>>> p = Predictor.load()  # the bundled English model
>>> p.correct("I dont beleive it").text
"I don't believe it"
>>> p.complete("thank you very m")[0].text
'much'

Where to look, each with help() of its own:

    Predictor             Complete, correct, check and suggest; learn one person's words.
    Edit, Suggestion      What those methods return.
    Finding               What Predictor.check_document finds in Markdown, source code and the like.
    LanguageModel         Score text, measure perplexity, generate, save and shrink.
    train, adapt, count   Make a model from your own text, or adapt the bundled one to it.
    install_language      Build a model of another language, with no corpus, for Predictor.load.
    enrich                Add class, topic, cache and trigger models to a model.
    evaluate, compare     Measure a model, or several smoothers, on your own data.
    tokenize, read_text   Cut text and read files as the rest of the package does.
    Profile               The file that holds what was learned from one person.
    PredictorError        The base of the errors that bad input or a bad file raises.

The public names are listed in __init__.pyi. Each is imported when it is first used. To read the
code, start with facade.py, and go down through completion/, spelling/, lm/, files/ and text/.
The front ends are in apps/. docs/architecture.md follows one correction through them.
"""

import lazy_loader

__version__ = "0.4.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
