"""How much the page holds, so that it can be mailed. The page states each limit where it applies."""

from typing import NamedTuple


class Limits(NamedTuple):
    news_per_term: int = 8
    """For each of the `leading_terms` strongest. The others share what is left of `news_rows`."""
    leading_terms: int = 1500
    news_rows: int = 28_000
    sources_per_term: int = 5
    neighbours: int = 8
    history_months: int = 60
    events: int = 8
    changes: int = 6
    top_terms: int = 10
    terms_per_bin: int = 25
    price_months: int = 48
    closes: int = 1_000_000
    moves_per_stock: int = 15
    link_characters: int = 1000

    def news_per_other_term(self, terms: int) -> int:
        """Given the number of terms that some news holds."""
        rows = self.news_rows - self.leading_terms * self.news_per_term
        return max(1, min(self.news_per_term, rows // max(1, terms - self.leading_terms)))


LIMITS = Limits()
