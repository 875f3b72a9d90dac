"""The first pass judges many paragraphs at once. Its slow twin judges each alone."""

from hypothesis import given, settings
from hypothesis import strategies as st

from predictor import Predictor
from predictor.checker.first_pass import FirstPass
from predictor.prose.masks import Prose

PARAGRAPHS = [
    "~~~",
    "We fix it.",
    "recieve to receive is what we need.",
    "We could not recieve the message.",
    "It is 'so",
    "We dont' know.",
]


@settings(deadline=None)
@given(st.lists(st.sampled_from(PARAGRAPHS), max_size=6))
def test_a_paragraph_is_judged_as_if_it_stood_alone(english, paragraphs):
    def doubts(text):
        first_pass = FirstPass(lambda: Predictor(english, rescore=False), None)
        return [(p.mask, p.doubted, p.is_suspect) for p in first_pass.paragraphs(Prose(text))]

    assert doubts("\n\n".join(paragraphs)) == [d for each in paragraphs for d in doubts(each)]
