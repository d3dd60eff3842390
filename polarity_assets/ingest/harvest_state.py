"""Stores what the sources sent, together with where each of them stopped."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from polarity_assets.ingest.loading import store_news, store_prices
from polarity_assets.sources.catalogue import Origin
from polarity_assets.sources.fetched import Bookmark, Days, utc_now
from polarity_assets.sources.fetching import Replies
from polarity_assets.sources.records import NEWS_SCHEMA, PRICES_SCHEMA
from polarity_assets.warehouse.sql import registered, stage_model
from polarity_assets.warehouse.tables import TABLES

_ORIGINS = pa.schema(dict.fromkeys(Origin._fields, pa.string()))
_STATES = pa.schema(dict.fromkeys((*Origin._fields, "error", "note", "bookmark"), pa.string()))
_MERGE_ANSWERS = """
    MERGE INTO source_state AS known USING answers USING (source, ticker)
    WHEN MATCHED THEN UPDATE SET
        attempted_at = $now,
        succeeded_at = if(answers.error IS NULL, $now, known.succeeded_at),
        error = answers.error,
        note = answers.note,
        bookmark = coalesce(answers.bookmark::JSON, known.bookmark)
    WHEN NOT MATCHED THEN INSERT VALUES (
        answers.source, answers.ticker, $now, if(answers.error IS NULL, $now, NULL),
        answers.error, answers.note, answers.bookmark
    )
"""


@dataclass
class HarvestReport:
    news_added: int = 0
    prices_added: int = 0
    prices_corrected: int = 0
    failures: dict[Origin, str] = field(default_factory=dict)
    notes: dict[Origin, str] = field(default_factory=dict)
    gaps: dict[Origin, str] = field(default_factory=dict)
    unlisted: set[Origin] = field(default_factory=set)

    def summary(self) -> str:
        return (
            f"Harvested {self.news_added:,} new news items and {self.prices_added:,} new prices, "
            f"and corrected {self.prices_corrected:,} prices."
        )

    def warnings(self) -> list[str]:
        return _grouped(self.gaps) + _grouped(self.notes)

    def failure_message(self) -> str | None:
        advice = (
            "The rest is saved. The next harvest tries these again, and `polarity build` works meanwhile."
        )
        return (
            "\n".join(["Some sources failed.", *_grouped(self.failures), advice]) if self.failures else None
        )


def read_bookmarks(con: DuckDBPyConnection) -> dict[Origin, Bookmark]:
    rows = con.execute("SELECT source, ticker, bookmark FROM source_state WHERE bookmark IS NOT NULL")
    return {Origin(source, ticker): json.loads(bookmark) for source, ticker, bookmark in rows.fetchall()}


def read_completed_days(con: DuckDBPyConnection) -> defaultdict[Origin, list[Days]]:
    completed = defaultdict(list)
    for source, ticker, first, last in con.execute("FROM harvested_days").fetchall():
        completed[Origin(source, ticker)].append(Days(first, last))
    return completed


def forget_empty_windows(con: DuckDBPyConnection) -> None:
    stage_model(con, "harvest/days_with_news", "days_with_news")
    con.execute("""
        DELETE FROM harvested_days;
        INSERT INTO harvested_days FROM days_with_news;
        UPDATE source_state SET bookmark = NULL WHERE json_exists(bookmark, '$.unfinished')
    """)


def save_replies(con: DuckDBPyConnection, replies: Replies, report: HarvestReport) -> None:
    """Runs inside the caller's transaction."""
    if news := [(ticker, *item) for _, reply in replies for ticker, item in reply.news]:
        with registered(con, "fetched_news", _table(NEWS_SCHEMA, news)):
            stage_model(con, "harvest/news_not_restamped", "fresh_news")
        report.news_added += store_news(con, con.table("fresh_news").to_arrow_table()).added
    if bars := [(origin.ticker, *bar) for origin, reply in replies for bar in reply.bars]:
        stored = store_prices(con, _table(PRICES_SCHEMA, bars))
        report.prices_added += stored.added
        report.prices_corrected += stored.changed
    _add_rows(
        con, "harvested_days", [(*origin, *reply.completed) for origin, reply in replies if reply.completed]
    )
    _add_rows(con, "news_gaps", [(*origin, *reply.gap) for origin, reply in replies if reply.gap])
    for origin, reply in replies:
        if reply.error:
            report.failures[origin] = reply.error
        if reply.is_unlisted:
            report.unlisted.add(origin)
        if reply.note and not reply.is_old_note:
            report.notes[origin] = reply.note
        if reply.gap:
            report.gaps[origin] = "it had more news than it gives, so some may be missing: see news_gaps"
    _save_states(con, replies, report)


def forget_all_but(con: DuckDBPyConnection, origins: Iterable[Origin]) -> None:
    """A source that is no longer asked should not go on showing as failed or stale."""
    with registered(con, "asked", pa.Table.from_pylist([origin._asdict() for origin in origins], _ORIGINS)):
        con.execute(
            "DELETE FROM source_state WHERE (source, ticker) NOT IN (SELECT source, ticker FROM asked)"
        )


def _save_states(con: DuckDBPyConnection, replies: Replies, report: HarvestReport) -> None:
    bookmarks = {origin: json.dumps(reply.bookmark) for origin, reply in replies if reply.bookmark}
    rows = [
        (*origin, report.failures.get(origin), report.notes.get(origin, reply.note), bookmarks.get(origin))
        for origin, reply in dict(replies).items()
    ]
    with registered(con, "answers", _table(_STATES, rows)):
        con.execute(_MERGE_ANSWERS, {"now": utc_now()})


def _add_rows(con: DuckDBPyConnection, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
    if rows:
        columns = [column.name for column in TABLES[table].columns]
        with registered(con, "offered", pa.table(list(map(list, zip(*rows, strict=True))), names=columns)):
            con.execute(f"INSERT INTO {table} FROM offered EXCEPT FROM {table}")


def _table(schema: pa.Schema, rows: Sequence[tuple[Any, ...]]) -> pa.Table:
    return pa.table(list(map(list, zip(*rows, strict=True))), schema=schema)


def _grouped(messages: dict[Origin, str]) -> list[str]:
    tickers = defaultdict(list)
    for (source, ticker), message in sorted(messages.items()):
        tickers[source, message].append(ticker)
    return [f"{source}{_some(of)}: {message}." for (source, message), of in tickers.items()]


def _some(tickers: list[str]) -> str:
    more = f" and {len(tickers) - 5} more" if len(tickers) > 5 else ""
    return f" ({', '.join(tickers[:5])}{more})" if any(tickers) else ""
