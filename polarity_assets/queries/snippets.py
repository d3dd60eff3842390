"""The part of a news item that shows where it holds a term."""

from itertools import pairwise

from polarity_assets.safe_text import terminal_text
from polarity_assets.text.spans import term_spans

Snippet = tuple[str, ...]
"""Pieces of a text. Every second one is a place where the term occurs."""

HEADLINE_CHARACTERS = 150
_EXCERPT_CHARACTERS = 110


def snippets(title: str, body: str, term: str) -> tuple[Snippet, Snippet]:
    """The headline and, if only the body holds the term, an excerpt of that. Else the excerpt is empty."""
    headline = snippet(title or body, term, HEADLINE_CHARACTERS)
    excerpt = snippet(body, term, _EXCERPT_CHARACTERS) if title and len(headline) == 1 else ()
    return headline, excerpt if len(excerpt) > 1 else ()


def snippet(text: str, term: str, width: int) -> Snippet:
    """About `width` characters around the term's first occurrence, or else from the start."""
    text = " ".join(terminal_text(text).split())
    spans = term_spans(text, term) if term else []
    first_start, first_end = spans[0] if spans else (0, 0)
    start = max(0, min(first_start, (first_start + first_end - width) // 2, len(text) - width))
    end = max(first_end, start + width)
    if start:
        start = text.find(" ", start - 1, first_start) + 1 or first_start
    if end < len(text) and (space := text.rfind(" ", first_end, end + 1)) > 0:
        end = space
    edges = [start, *(edge for span in spans if span[1] <= end for edge in span), end]
    pieces = [text[left:right] for left, right in pairwise(edges)]
    pieces[0] = "…" * (start > 0) + pieces[0]
    pieces[-1] += "…" * (end < len(text))
    return tuple(pieces)


def marked(pieces: Snippet) -> str:
    """As plain text: Acme «recalls» pumps."""
    return "".join(f"«{piece}»" if at % 2 else piece for at, piece in enumerate(pieces))
