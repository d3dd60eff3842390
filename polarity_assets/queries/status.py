"""What a home holds, how fresh it is, and what was left out and why."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.harvest_status import source_status
from polarity_assets.ingest.stock_notes import listed
from polarity_assets.sources.exchanges import exchange_title
from polarity_assets.steps.context import Build
from polarity_assets.steps.listings import settled_exchanges
from polarity_assets.steps.publishing import unchanged_build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import latest_state, reading
from polarity_assets.warehouse.last_build import LastBuild, published_build
from polarity_assets.warehouse.sql import run_model

_JUMPS_LISTED = 25


class Fact(NamedTuple):
    section: str
    item: str
    number: int | None
    detail: str | None = None


def home_status(home: HomeFolder) -> list[Fact]:
    last = published_build(home)
    with latest_state(home) as con:
        facts = [Fact("stored", *row) for row in run_model(con, "status/coverage").fetchall()]
        facts += _exchanges(con)
        outcomes = run_model(con, "status/news_outcomes", until=last.until if last else None).fetchall()
        facts += [Fact("news", *row) for row in outcomes]
        for kind, reason, count in run_model(con, "status/import_left_out").fetchall():
            facts.append(Fact("left out at import", f"{kind}: {reason}", count))
        facts += _split_like_jumps(con)
        facts += _sources(con)
        facts.append(_freshness(home, con, last))
    if last:
        with reading(home) as con:
            origins = run_model(con, "dictionary/term_origins", month=last.month).fetchall()
        facts += [Fact("dictionary", f"terms: {origin}", terms) for origin, terms in origins]
    return facts


def _exchanges(con: DuckDBPyConnection) -> Iterator[Fact]:
    stocks = defaultdict(list)
    for ticker, exchange in settled_exchanges(con).items():
        stocks[exchange_title(exchange) if exchange else "unknown"].append(ticker)
    for title, tickers in sorted(stocks.items()):
        yield Fact("exchanges", title, len(tickers), listed(tickers))


def _freshness(home: HomeFolder, con: DuckDBPyConnection, last: LastBuild | None) -> Fact:
    if last is None:
        return Fact("dictionary", "not built yet", None, "run `polarity build`")
    try:
        state = "up to date" if unchanged_build(Build(home, con, Request.continuing(home))) else None
    except PolarityError as error:
        state = f"cannot be built again: {error}"
    until = f", until {last.until}" if last.until else ""
    built = f"{last.method} method{until}, built {last.built_at:%Y-%m-%d %H:%M} UTC"
    return Fact(
        "dictionary", f"as of {last.month}", None, f"{built}; {state or 'run `polarity build` to update'}"
    )


def _split_like_jumps(con: DuckDBPyConnection) -> Iterator[Fact]:
    jumps = run_model(con, "status/split_like_jumps").fetchall()
    if jumps:
        advice = "a real move, or a split that needs adjusted closes"
        shown = f"; the newest {_JUMPS_LISTED} follow" if len(jumps) > _JUMPS_LISTED else ""
        yield Fact("split-like jumps", "all", len(jumps), advice + shown)
    for ticker, day, before, after in jumps[:_JUMPS_LISTED]:
        yield Fact("split-like jumps", f"{ticker} {day}", None, f"{before:.6g} to {after:.6g}")


def _sources(con: DuckDBPyConnection) -> Iterator[Fact]:
    for source, stocks, failing, last_success, gaps, problem in source_status(con):
        parts = [
            f"last success {last_success:%Y-%m-%d %H:%M} UTC" if last_success else "no success yet",
            failing and f"{failing} failing",
            gaps and f"{gaps} recent gaps",
            problem,
        ]
        yield Fact("sources", source, stocks, "; ".join(filter(None, parts)))
