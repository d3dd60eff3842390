from dataclasses import astuple
from itertools import pairwise

import pyarrow as pa
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from polarity_assets.text.spans import term_spans
from polarity_assets.text.token_stream import TokenStream
from polarity_assets.text.tokens import tokens_in

WORDS = """Rises fell WIDER cost fails Acme Amazoncom UPDATE update No Inc not n't The a I s re 3M 5 2018
12345 1,200.5 é""".split()  # noqa: SIM905
MARKS = [*"-/()$%\"“”‘’'.,;:?!&<>@#*\u200b\u200d\u00a0\x01\t\n", "'s", "’s", "\n\n", "  ", *" " * 12]
texts = st.lists(
    st.lists(st.sampled_from(WORDS) | st.sampled_from(MARKS), max_size=25).map("".join), max_size=8
)


@given(texts)
@example(
    ["(Long-term), Acme's U.S. 3M’s 'sales' $5/share? - -- 1,200, http://a/b No. 5.", "a-" * 150 + "rise"]
)
def test_many_texts_read_as_each_does(texts):
    stream = TokenStream(pa.array(texts, pa.string()))
    distinct, order = stream.tokens()
    tokens = [distinct[each] for each in order]
    assert [tokens[start:stop] for start, stop in pairwise(stream.starts)] == list(map(tokens_in, texts))
    assert stream.records.tolist() == [astuple(token)[:4] for token in tokens]


@pytest.mark.parametrize(
    ("text", "term", "found"),
    [
        ("Acme Recalls pumps (a recall)", "recall", ["Recalls", "recall"]),
        ("It swings to a loss; no loss", "swing to loss", ["swings to a loss"]),
        ("A better-than-expected 52-week high", "good expect", ["better-than-expected"]),
        ("profit, warning", "profit warn", []),
    ],
)
def test_a_term_is_found_where_it_is_written(text, term, found):
    assert [text[start:end] for start, end in term_spans(text, term)] == found
