"""Completion: ranked words and phrases for a cursor position.

The next word is predicted by a weighted sum of models, called components. Read in this order:

- `cursor`: what is being typed, and the tokens before it.
- `top_k`: what a component is, and the exact search for a mixture's best words.
- `model_components` and `recent_words`: the components. A profile adds more, from `personal`.
- `rescorer_component`: the transformer as one more.
- `weights`: the formula that weighs them.
- `completer`: all of these together, with typos in the prefix, capitals and phrases.
"""
