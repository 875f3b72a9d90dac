"""What `predictor check` adds to `predictor.checker`: many files at once, and a terminal.

batch.py, cache.py          checking files in threads, and keeping the results between runs
changes.py                  leaving out the lines that have not changed since a commit
report.py, interactive.py   showing the findings, and asking about them
quoting.py                  writing a chosen replacement so that it ends no string
"""
