"""Reads news."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.files.columns import (
    COMPANY_NAMES,
    TICKER_NAMES,
    TITLE_NAMES,
    find_columns,
    missing_column,
)
from polarity_assets.sources.files.contents import EXTRA, Contents, Kind, names_of, other_columns
from polarity_assets.sources.files.dates import NO_TIME, Dates, to_utc
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.table import Batch, Table, flags
from polarity_assets.sources.files.tickers import Tickers
from polarity_assets.sources.records import NEWS_SCHEMA

ROLES = {
    "ticker": f"{TICKER_NAMES} related relatedtickers",
    "date": (
        "publishedat publishedutc publishedtime publishtime timepublished providerpublishtime "
        "> published pubdate publisheddate publishdate publicationdate datepublished publishedon "
        "> datetime timestamp > createdat created > date day datum newsdate releasedate"
    ),
    "time": "time timeofday uhrzeit zeit",
    "title": TITLE_NAMES,
    "body": (
        "body content article articletext fulltext story > text newstext "
        "> summary > description > lead snippet teaser abstract > news"
    ),
    "link": "link url articleurl newsurl weburl",
    "source": "publisher > source sourcename > provider site",
    "company": COMPANY_NAMES,
}
SCHEMA = pa.schema([*NEWS_SCHEMA, ("company", pa.string()), EXTRA])


def _read(table: Table, options: ReadOptions, in_name: str | None) -> Contents:
    columns = find_columns(table, ROLES, options.columns)
    _settle_time_column(table, columns, options)
    _pass_over_empty_body(table, columns, options)
    if "date" not in columns:
        raise missing_column(table, "date")
    if "title" not in columns and "body" not in columns:
        raise missing_column(table, "title")
    tickers, origin = None, "company names" if "company" in columns else "headlines"
    if "ticker" in columns or options.ticker is not None or in_name:
        tickers = Tickers(table, columns.get("ticker"), options.ticker, in_name)
        origin = tickers.origin
    dates = Dates(table, columns["date"], options, columns.get("time"))

    def parts() -> Iterator[pa.Table]:
        for batch in table.batches():
            fields = [
                *_published(dates, batch),
                *(batch.text(columns.get(role)) for role in SCHEMA.names[3:-1]),
                other_columns(table, batch, columns),
            ]
            ticker, of_item = (
                tickers.several_a_row(batch) if tickers else (batch.text(None), np.arange(len(batch.rows)))
            )
            ticker, of_item = ticker.filter(batch.is_readable[of_item]), of_item[batch.is_readable[of_item]]
            if len(ticker) == len(batch.rows) and batch.is_readable.all():
                yield pa.table([ticker, *fields], schema=SCHEMA)
                continue
            # An item's text is repeated for each of its stocks, so a batch could grow many times over.
            step = max(len(batch.rows), 20)
            for start in range(0, len(ticker), step):
                copies = (field.take(of_item[start : start + step]) for field in fields)
                yield pa.table([ticker.slice(start, step), *copies], schema=SCHEMA)

    return Contents({"ticker": origin} | names_of(table, columns), parts())


def _settle_time_column(table: Table, columns: dict[str, int], options: ReadOptions) -> None:
    """A column named `time` may hold whole dates, which say more than a column of days does."""
    if "time" not in columns or "time" in options.columns:
        return
    times = table.first_batch().text(columns["time"])
    has_dates = pc.any(
        pc.match_substring_regex(times, r"^\d+[-/.]\d+[-/.]\d|^\d{8}|[A-Za-z]{3}.* \d{4}")
    ).as_py()
    if has_dates or "date" not in columns:
        whole = columns.pop("time")
        if "date" not in options.columns:
            columns["date"] = whole


def _pass_over_empty_body(table: Table, columns: dict[str, int], options: ReadOptions) -> None:
    """Some APIs fill only the summary, and leave the column for the whole article empty."""
    if "body" not in columns or "body" in options.columns:
        return
    if not any(flags(pc.not_equal(batch.text(columns["body"]), "")).any() for batch in table.batches()):
        header = ["" if at in columns.values() else name for at, name in enumerate(table.header)]
        columns |= find_columns(replace(table, header=header), {"body": ROLES["body"]}, {})


def _published(dates: Dates, batch: Batch) -> tuple[pa.Array, pa.Array]:
    moments = dates.read(batch)
    instants = np.full(len(batch.rows), NO_TIME)
    for zone in set(moments.zones):
        is_timed = moments.in_zone(zone) & ~np.isnat(moments.clock) & (bool(zone) | ~moments.is_midnight)
        if known := zone or dates.zone:
            instants[is_timed] = to_utc(moments.clock[is_timed], known)
        else:
            problem = (
                "has a time of day but no time zone, which decides whether it came before the close. "
                "Give the zone, as in --timezone UTC or --timezone America/New_York."
            )
            dates.table.refuse(batch, dates.time_column or dates.column, is_timed, problem)
    day = np.where(np.isnat(instants), moments.clock, instants).astype("datetime64[D]")
    return pa.array(day), pa.array(instants)


NEWS = Kind(ROLES, _read)
