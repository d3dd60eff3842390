"""Scores the stored news items, a month at a time."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from polarity_assets.scoring.scored_rows import Scorer
from polarity_assets.scoring.signal.weights import COPY_DAYS, novelties, relevance
from polarity_assets.text.companies import company_names
from polarity_assets.warehouse.sql import run_model


class NamedScorer(NamedTuple):
    scorer: Scorer
    name: str | None
    """For the column dictionary_month."""

    @classmethod
    def of_starter(cls, starter: Scorer | None) -> NamedScorer | None:
        # The month comes first, so that the names sort by time.
        return None if starter is None else cls(starter, f"{starter.last_month} starter")


ScorerOfMonth = Callable[[str], NamedScorer | None]
"""What scores the news of a month. None leaves that month out."""


def scored_items(con: DuckDBPyConnection, scorer_of: ScorerOfMonth) -> Iterator[pa.Table]:
    """Rows of scored_news for the months and stocks in the temporary table `scope`, oldest month first."""
    listed = con.execute("SELECT name, aliases, ticker FROM listings WHERE name != '' OR aliases != []")
    company_of = {row[2]: company_names(*row) for row in listed.fetchall()}
    for (month,) in con.execute("SELECT DISTINCT month FROM scope ORDER BY month").fetchall():
        if named := scorer_of(month):
            yield _scored(_month_items(con, month), company_of, named)


def _month_items(con: DuckDBPyConnection, month: str) -> pa.Table:
    first_day = date.fromisoformat(f"{month}-01")
    items = run_model(
        con, "signal/month_items", month=month, first_day=first_day, copy_days=COPY_DAYS, dated_delay=1
    ).to_arrow_table()
    items = items.append_column("novelty", pa.array(novelties(items), pa.float64()))
    return items.filter(pc.field("month") == month)


def _scored(items: pa.Table, company_of: dict[str, str], named: NamedScorer) -> pa.Table:
    companies = [company_of.get(ticker, "") for ticker in items["ticker"].to_pylist()]
    scores, terms = named.scorer.score_and_count(items["text"], pa.array(companies, pa.string()))
    relevances = map(relevance, items["title"].to_pylist(), items["lead"].to_pylist(), companies, strict=True)
    return pa.table(
        {
            **{name: items[name] for name in ("month", "ticker", "item_id", "day", "novelty")},
            "score": pa.array(scores, pa.float64()),
            "terms": pa.array(terms, pa.int32()),
            "relevance": pa.array(relevances, pa.float64()),
            "dictionary_month": pa.repeat(pa.scalar(named.name, pa.string()), len(items)),
        }
    )
