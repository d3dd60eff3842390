"""Shares texts out among many stocks. It would rather miss a text than give it to the wrong stock."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from polarity_assets.text.companies.context import YES, judge
from polarity_assets.text.companies.names import INITIALS, WHOLE, Company, company_names, read_company
from polarity_assets.text.companies.spelling import beginnings, find

_Claim = tuple[str, Company]


class CompanyMatcher:
    def __init__(self, stocks: Iterable[Sequence[Any]]) -> None:
        """Each stock starts with its ticker, its name or None, and its aliases or None."""
        claims: dict[str, list[_Claim]] = defaultdict(list)
        self._tickers: dict[str, set[str]] = defaultdict(set)
        for ticker, name, aliases, *_ in stocks:
            company = read_company(company_names(name, aliases, ticker))
            self._tickers[ticker.upper()].add(ticker)
            for spelling in company.forms:
                claims[spelling].append((ticker, company))
        self._claims = {spelling: _strongest(spelling, each) for spelling, each in claims.items()}
        self._starts = beginnings(self._claims)

    def tickers_in(self, text: str) -> set[str]:
        """The stocks that the text surely names, other than as a broker or a source."""
        found, reached = set(), 0
        for start, end, spelling in find(text, self._claims, self._starts):
            if start < reached:
                continue
            for ticker, company in self._claims[spelling]:
                certainty, name_end, is_source = judge(text, start, end, company.forms[spelling], company)
                if certainty == YES:
                    # The longest name wins, so "Morgan Stanley" is not also Stanley.
                    reached = name_end
                    if not is_source:
                        found.add(ticker)
        return found

    def tickers_named(self, name: str) -> set[str]:
        """The stocks that a company's name or ticker stands for, as in a file's column of companies."""
        if name.strip() in self._tickers:
            return set(self._tickers[name.strip()])
        given = read_company(name)
        for spelling, form in given.forms.items():
            if form.kind == WHOLE and (claims := self._claims.get(spelling)):
                return {ticker for ticker, _ in claims}
        return self.tickers_in(name)


def _strongest(spelling: str, claims: list[_Claim]) -> list[_Claim]:
    """A part of a name stands for nobody if two companies share it. Its share classes all count."""
    by_symbol = [claim for claim in claims if spelling.upper() in claim[1].symbols]
    kind = min(company.forms[spelling].kind for _, company in claims)
    if kind >= INITIALS:
        return by_symbol
    best = [claim for claim in claims if claim[1].forms[spelling].kind == kind]
    if kind != WHOLE and len({company.words for _, company in best}) > 1:
        best = []
    return best + [claim for claim in by_symbol if claim not in best]
