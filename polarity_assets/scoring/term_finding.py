"""Finds a dictionary's terms among a text's tokens. numba can compile it."""

from typing import NamedTuple

from polarity_assets.scoring.term_index import Entry
from polarity_assets.text.reading import NAMED, SILENT, Place, read
from polarity_assets.text.tokens import FILLER, NAME, Token

_MOST_BETWEEN = 2

Branches = dict[int, int]


class Text(NamedTuple):
    """Lists with an item for each token, and the dictionary's entries."""

    tokens: list[Token]
    places: list[Place]
    marks: list[int]
    nodes: list[int]
    """The term that starts at the token, as its place among the entries. 0 is none."""
    lasts: list[int]
    """The last token of that term."""
    entries: list[Entry]
    starts: list[int]
    """The tokens at which a term starts."""
    roles: int
    """All that occur, so that a rule can be skipped at once."""


def find_terms(tokens: list[Token], branches: Branches, entries: list[Entry]) -> Text:
    """From left to right, the longest term wins. A name is no term, though it may be part of a phrase."""
    places, marks, roles = read(tokens)
    nodes, lasts, starts = [0] * len(tokens), [0] * len(tokens), [0][:0]
    text = Text(tokens, places, marks, nodes, lasts, entries, starts, roles)
    covered = -1
    for at, token in enumerate(tokens):
        lasts[at] = at
        root = int(branches.get(token.word, 0))
        if not root or at <= covered or marks[at] & SILENT:
            continue
        if entries[root].is_term and not marks[at] & NAMED:
            nodes[at] = root
        if entries[root].starts_phrases:
            node = root
            for after in range(at + 1, len(tokens)):
                if tokens[after].kind != FILLER:
                    node = int(branches.get(node ^ tokens[after].word, 0))
                    if not node or marks[after] & SILENT:
                        break
                    if entries[node].is_term:
                        nodes[at], lasts[at], covered = node, after, after
            if covered < at and not marks[at] & NAMED:
                _find_split_phrase(text, branches, root, at)
        if nodes[at]:
            starts.append(at)
    return text


def _find_split_phrase(text: Text, branches: Branches, root: int, at: int) -> None:
    """Up to two words may stand inside a phrase of two, as in "suspends its quarterly cash dividend"."""
    words = 0
    for after in range(at + 1, len(text.tokens)):
        if words > _MOST_BETWEEN or text.places[after].phrase != text.places[at].phrase:
            return
        if text.tokens[after].kind <= NAME:
            words += 1
            node = int(branches.get(root ^ text.tokens[after].word, 0))
            if text.entries[node].is_term and not text.marks[after]:
                text.nodes[at], text.lasts[at] = node, after
                text.marks[after] |= SILENT
                return
