"""LanguageTool's HTTP API, which add-ons for browsers and office programs speak.

docs/languagetool.md describes it. Read in this order:

- `routes`: the requests, and who may make them.
- `languages`: the codes that a model answers to.
- `documents`: a request's text, with the way back to its markup.
- `matches`: which edits are reported, and in what form.
"""
