import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.text.cleaning import clean_bodies, clean_titles

PREFIXES = ["", "UPDATE 2-", "BRIEF-", "RPT-UPDATE 11-", "CORRECTED-(OFFICIAL)-", "US STOCKS-", "Exclusive: "]
SUFFIXES = ["", " - Yahoo Finance", " | Reuters", " - investing.com", " -WSJ"]
DATELINES = ["", "NEW YORK, May 11 ", "Sept 30 ", "LONDON (Reuters) - ", "By A. Writer  Aug 3 (Reuters) - "]
WORDS = ["Acme", "profit", "rises", "5%", "U.S.", "cuts,", "year-end", "L'Oréal", "as", "<", "&"]
stories = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(
    lambda words: " ".join(["Acme", *words])
)


def cleaned(clean, text):
    return clean(pa.array([text]))[0].as_py()


@given(st.sampled_from(PREFIXES), stories, st.sampled_from(SUFFIXES))
def test_a_title_loses_its_wrapping_and_nothing_else(prefix, story, suffix):
    assert cleaned(clean_titles, prefix + story + suffix) == story


@given(st.sampled_from(DATELINES), stories, st.sampled_from(["", " (Reporting by A. Writer; Editing by B)"]))
def test_a_body_loses_its_wrapping_and_nothing_else(dateline, story, sign_off):
    assert (
        cleaned(clean_bodies, f"{dateline}<p class='lead'>{story}</p><script>fall()</script>{sign_off}")
        == story
    )


@given(st.text())
def test_cleaning_any_text_only_removes(text):
    for clean in (clean_titles, clean_bodies):
        rest = iter(text)
        assert all(letter in rest for letter in cleaned(clean, text).replace(" ", ""))


@pytest.mark.parametrize(
    "title",
    [
        "Acme wins order - and shares jump",
        "T-Mobile beats estimates",
        "Acme Q3 - Profit Falls",
        "ACME PROFIT UP: CEO",
    ],
)
def test_a_title_that_only_looks_wrapped_is_kept(title):
    assert cleaned(clean_titles, title) == title
