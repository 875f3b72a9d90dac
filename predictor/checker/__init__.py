"""Checking a project's files: what `predictor check` and the language server share.

`batch.py` lists the stages of a run. Read it first, and then the stages in their order:

    project.py, peers.py, wordlist.py     the settings, with those of codespell and typos
    sources.py, listing.py, gitignore.py  which files to read
    screening.py, names.py, links.py      a quick look at one file: its doubts, names and links
    knowledge.py, dependencies.py         what all the files together show to be meant
    findings.py, verdicts.py              what a close look finds, and what is safe to fix
    baseline.py, changes.py               leaving out old findings
    report.py, interactive.py             showing the rest

`cache.py` keeps the results of both looks from one run to the next.
"""
