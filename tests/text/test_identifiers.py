import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from predictor.text.identifiers import identifier_parts

pytestmark = pytest.mark.kernels


@given(st.text("abéABÉ1_"))
def test_the_parts_are_those_of_a_regular_expression(name):
    cuts = r"[\d_]|(?<=[abé])(?=[ABÉ])|(?<=[ABÉ])(?=[ABÉ][abé]{2})"
    assert identifier_parts(name) == list(filter(None, re.split(cuts, name)))
