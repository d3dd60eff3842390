"""How much the page holds, so that it can be mailed. The page states each of these."""

from typing import NamedTuple


class Limits(NamedTuple):
    headlines_for: int = 6
    headlines_against: int = 3
    sources_per_term: int = 5
    neighbours: int = 8
    months: int = 48
    terms_per_bin: int = 25
    charted_stocks: int = 50
    moves_per_stock: int = 60
    headline_characters: int = 200
    link_characters: int = 1000


LIMITS = Limits()
