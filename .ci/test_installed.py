"""Test the predictor that is installed for this Python, and not the clone.

These tests reach every kernel, and need only the `test` extra. Arguments are passed on to pytest.
"""

import os
import sys
from pathlib import Path

import pytest

from predictor.text import scanner

CLONE = Path(__file__).resolve().parents[1]
TESTS = """
    apps/test_cli.py
    apps/test_ispell.py
    prose/test_prose.py
    prose/test_source_lexer.py
    completion
    files/test_model_file.py
    files/test_released_formats.py
    files/test_writing.py
    lm/test_arpa.py
    lm/test_clustering.py
    lm/test_mixture.py
    lm/test_trie.py
    project/test_docstrings.py
    project/test_portability.py
    queries
    rescoring
    spelling
    text
""".split()  # noqa: SIM905

if __name__ == "__main__":
    if not scanner.COMPILED or Path(scanner.__file__).is_relative_to(CLONE / "predictor"):
        sys.exit(f"{scanner.__file__} is not a compiled kernel of an installed wheel")
    os.chdir(CLONE / "tests")  # or else the programs that tests start would import the clone
    sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", *TESTS, *sys.argv[1:]]))
