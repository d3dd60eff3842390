"""What a term is worth where it stands in a text."""

from typing import NamedTuple

PLAIN, REVERSAL, FIGURES, RIVAL = range(4)
"""The rule that gave a term its value."""


class Match(NamedTuple):
    node: int
    first: int
    last: int
    """Its tokens, with those of its object or its figures."""
    value: float
    weight: float
    is_negated: bool
    rule: int
