from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.queries.snippets import marked, snippet, snippets


def test_a_body_is_quoted_only_where_the_title_lacks_the_term():
    body = "Word " * 50 + "so layoffs loom " + "word " * 50
    assert snippets("Layoffs", body, "layoff") == (("", "Layoffs", ""), ())
    headline, excerpt = snippets("A title", body, "layoff")
    assert headline == ("A title",)
    assert marked(excerpt) == f"…{'Word ' * 9}so «layoffs» loom{' word' * 9}…"
    assert "«layoffs»" in marked(snippets("", body, "layoff")[0])


@given(st.text("ab 😀,", max_size=200), st.text("ab 😀,", max_size=200), st.integers(10, 80))
def test_a_snippet_is_a_short_part_of_the_text_with_the_term_marked(before, after, width):
    text = f"{before}. Layoffs loom. {after}"
    pieces = snippet(text, "layoff", width)
    assert pieces[1] == "Layoffs"
    assert len("".join(pieces)) <= width + 2
    assert "".join(pieces).strip("…") in " ".join(text.split())
