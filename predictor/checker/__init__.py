"""Checking a document, for `Predictor.check_document`, `predictor check` and the language server.

`documents.py` joins the stages. Read it first, and then the stages in their order:

    project.py, peers.py                  the settings, with those of codespell and typos
    accepted_words.py, dependencies.py    the words that a project accepts outright
    sources.py, listing.py, gitignore.py  which files to read
    first_pass.py                         a quick look at one file, for the paragraphs in doubt
    knowledge.py, names.py, links.py      what the code and links of all files show to be meant
    placing.py, verdicts.py               from edits to findings, and which are safe to fix
    baseline.py                           leaving out old findings
"""
