"""How much the page holds, so that it can be mailed. The page states each of these."""

from typing import NamedTuple


class Limits(NamedTuple):
    strongest_terms: int = 1000
    strongest_for: int = 8
    strongest_against: int = 4
    others_for: int = 3
    others_against: int = 1
    sources_per_term: int = 5
    neighbours: int = 8
    months: int = 48
    terms_per_bin: int = 25
    charted_stocks: int = 50
    moves_per_stock: int = 60
    headline_characters: int = 200
    link_characters: int = 1000


LIMITS = Limits()
