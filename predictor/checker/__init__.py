"""Checking a document, for `Predictor.check_document`, `predictor check` and the language server.

`documents.py` joins the stages. Read it first, and then the stages in their order:

    project.py, peer_settings/            the settings, with those of codespell, typos and cspell
    settings_files.py                     reading such settings, and running their patterns
    ownership.py, paths.py                which files are the project's own to change
    file_rules.py, exemptions.py          what the settings and its comments say of one file
    accepted_words.py, dependencies.py    the words that a project accepts outright
    sources.py, listing.py                which files to read
    first_pass.py                         a quick look at one file, for the paragraphs in doubt
    knowledge.py, names.py, links.py      what the code and links of all files show to be meant
    replacements.py                       the words that a project wants replaced
    placing.py, verdicts.py               from edits to findings, and which are safe to fix
    baseline.py                           leaving out old findings
"""
