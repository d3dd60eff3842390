import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.safe_text import spreadsheet_text, terminal_text, web_link


@given(st.text())
def test_terminal_text_has_no_control_character(text):
    assert "Cc" not in map(unicodedata.category, terminal_text(text))


@pytest.mark.parametrize("text", ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t=1", " =1"])
def test_a_formula_becomes_text(text):
    assert spreadsheet_text(text) == "'" + text


@pytest.mark.parametrize("text", ["-0.5", "+3", "-1e-05", "a=b", ""])
def test_numbers_and_plain_text_stay(text):
    assert spreadsheet_text(text) == text


@pytest.mark.parametrize(
    "address", [None, "javascript:alert(1)", " http://a.test", "file:///a", "http://a.test/\n"]
)
def test_only_web_addresses_are_links(address):
    assert web_link(address) is None
    assert web_link("HTTPS://a.test/b?c=d")
