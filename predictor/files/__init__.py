"""Reading and writing files: from bytes to text, tables and arrays, and back.

Read in this order:

1. text_io.py: from bytes to lines of text. Every reader below starts from it.
2. tables.py: guessing a table's rows, cells and header. records.py reads tables, JSON and pairs.
3. count_lists.py and query_logs.py: tables of n-grams or searches with their counts.
   catalogues.py and rewrite_rules.py read the other inputs of a search.
4. word_lists.py, documents.py and sizes.py: word lists, documents, and sizes such as "2GB".
5. writing.py: replacing a file whole or not at all. text_file.py does so in the file's own
   encoding, and stamps.py notices that a file has changed. permissions.py says who may read it.
6. archive.py: the container of models and counts. model_files.py tells them from other files.
7. installed_languages.py and hunspell_files.py: the user's languages, and their dictionaries.
   hunspell_affixes.py reads the part of an .aff file that we need.
"""
