"""A term's account: the news that holds it, what it borrowed and its prior, in rows that sum to its polarity.

The terminal, Dagster and the report all show these rows and these sentences.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from polarity_assets.queries.entries import Entry, read_entries
from polarity_assets.queries.priors import Priors
from polarity_assets.queries.snippets import Snippet, snippets
from polarity_assets.warehouse.sql import run_model, stage_model
from polarity_assets.wording import counted, listed, percent, signed

# Each route in a sentence, and in a list.
_ROUTES = {
    "meaning": ("which pretrained models read in a similar way", "read similarly"),
    "words": ("which it is made of", "one of its words"),
    "neighbour": ("which this news uses in similar contexts", "a neighbour in this news"),
}
_SOURCES_NAMED = 3
# Terms are read from no further into a body than this.
_BODY_CHARACTERS = 20_000
_STAGES = {
    "explained_terms": "explain/entries",
    "explained_sources": "explain/sources",
    "explained_uses": "explain/uses",
    "explained_news": "explain/holding_news",
}


class Item(NamedTuple):
    """A news item that holds the term."""

    headline: Snippet
    excerpt: Snippet
    ticker: str
    time: str
    link: str | None
    start_price: float
    end_price: float
    move: float
    abnormal_move: float | None
    share: float
    """All that the item gives, through the term and through any of its sources."""
    is_against: bool

    @property
    def reaction(self) -> str:
        """The move that the method used."""
        if self.abnormal_move is None:
            return f"move {percent(self.move)}"
        return f"abnormal move {percent(self.abnormal_move)}"


class Source(NamedTuple):
    """Another term, whose news is credited to this one in part."""

    term: str
    text: str
    is_listed: bool
    route: str
    items: int
    share: float

    @property
    def detail(self) -> str:
        return f"{_ROUTES[self.route][1]}, in {counted(self.items, 'news item')}"


class Row(NamedTuple):
    name: str
    share: float


class Holding(NamedTuple):
    """Totals of all the news that holds a term."""

    items: int = 0
    share: float = 0
    borrowed: float = 0
    mean_move: float | None = None


@dataclass(frozen=True)
class Account:
    """share of `news` + `more_news` + `shown_sources` + `other_borrowing` + `prior` = `total`."""

    entry: Entry
    support: str
    """A sentence on the evidence."""
    news: list[Item]
    holding: Holding
    sources: list[Source]
    shown_sources: list[Source]
    prior: list[Row]

    @property
    def more_news(self) -> list[Row]:
        rest = self.holding.items - len(self.news)
        share = self.holding.share - sum(item.share for item in self.news)
        return [Row(counted(rest, "more news item"), share)] if rest else []

    @property
    def other_borrowing(self) -> list[Row]:
        rows = more_row([source.share for source in self.sources[len(self.shown_sources) :]], "term")
        if round(self.holding.borrowed, self.decimals):
            rows.append(Row("less what is counted above, in news that holds both", -self.holding.borrowed))
        return rows

    @property
    def total(self) -> float:
        own = self.holding.share - self.holding.borrowed
        return own + sum(part.share for part in self.sources) + sum(part.share for part in self.prior)

    def wording(self, term: str) -> str:
        """Of the term itself or one of its sources."""
        return self._wordings.get(term, term)

    @cached_property
    def _wordings(self) -> dict[str, str]:
        return {source.term: source.text for source in self.sources} | {self.entry.term: self.entry.text}

    @property
    def written_total(self) -> str:
        return signed(self.total, self.decimals)

    @property
    def news_sentence(self) -> str:
        if not self.holding.items:
            return "No news item here that has prices holds it."
        news = counted(self.holding.items, "news item")
        if not self.holding.share:
            return f"It is in {news} here, with no share in its polarity."
        return f"It is in {news}, with a share of {self.written(self.holding.share)} in all."

    @property
    def borrowing_sentence(self) -> str:
        """What it borrowed, from which terms and by which route. Empty if it borrowed nothing."""
        if not self.sources:
            return ""
        by_route = defaultdict(list)
        for source in self.sources[:_SOURCES_NAMED]:
            by_route[source.route].append(f"“{source.text}”")
        chief = [f"{listed(names)}, {_ROUTES[route][0]}" for route, names in by_route.items()]
        borrowed = self.written(sum(source.share for source in self.sources))
        lead = ", chiefly" if len(self.sources) > _SOURCES_NAMED else ":"
        return (
            f"It borrowed {borrowed} from {counted(len(self.sources), 'other term')}{lead} "
            f"{'; and '.join(chief)}. That news need not hold “{self.entry.text}”."
        )

    @cached_property
    def decimals(self) -> int:
        """Enough for two digits of the largest item's share."""
        largest = max((abs(item.share) for item in self.news), default=0) or 1
        return min(7, max(4, 1 - math.floor(math.log10(largest))))

    def written(self, share: float) -> str:
        """Blank for news that has no share at all."""
        return signed(share, self.decimals) if share or self.holding.share else ""


def more_row(shares: Sequence[float], noun: str) -> list[Row]:
    """The row that ends a list from which these were cut, if any were."""
    return [Row(counted(len(shares), f"more {noun}"), math.fsum(shares))] if shares else []


def stage_accounts(con: DuckDBPyConnection, month: str, term: str | None, since: str | None = None) -> None:
    """Gathers the evidence of one term or, given None, of all. With `since`, only that of later months."""
    for table, model in _STAGES.items():
        stage_model(con, model, table, month=month, term=term, since=since)


def staged_accounts(
    con: DuckDBPyConnection,
    month: str,
    top: int | None,
    top_sources: int | None,
    leading: int | None = None,
    fewer: int | None = None,
    is_whole: bool = True,
) -> list[Account]:
    """Strongest first. Each lists `top` items, or `fewer` if it is not among the `leading` terms.

    An account of later months' news alone is not whole, and has no prior.
    """
    news, sources = defaultdict(list), defaultdict(list)
    shown = run_model(
        con, "explain/shown_news", top=top, leading=leading, fewer=fewer, body_characters=_BODY_CHARACTERS
    )
    for term, title, body, *rest in shown.fetchall():
        news[term].append(Item(*snippets(title, body, term), *rest))
    for term, *source in run_model(con, "explain/source_totals", month=month).fetchall():
        sources[term].append(Source(*source))
    totals = con.sql(
        "SELECT term, count(*), fsum(share), fsum(borrowed), favg(move) FROM explained_news GROUP BY term"
    )
    holding = {term: Holding(*sums) for term, *sums in totals.fetchall()}
    priors = Priors(con, month)
    entries = read_entries(con.sql("FROM explained_terms ORDER BY abs(polarity) DESC, term"))
    if is_whole:
        entries = [_with_its_news(entry, holding.get(entry.term)) for entry in entries]
    return [
        Account(
            entry,
            priors.support_sentence(entry),
            news[entry.term],
            holding.get(entry.term, Holding()),
            sources[entry.term],
            sources[entry.term][:top_sources],
            [Row(priors.name(entry), entry.prior)] if entry.prior and is_whole else [],
        )
        for entry in entries
    ]


def _with_its_news(entry: Entry, holding: Holding | None) -> Entry:
    """The dictionary counts no news for a term that is in too little of it to guide."""
    if entry.documents or not holding:
        return entry
    return entry._replace(documents=holding.items, mean_move=holding.mean_move)
