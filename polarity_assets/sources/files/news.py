"""Reads news."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from polarity_assets.sources.files.columns import find_columns, missing_column, names_of, other_columns
from polarity_assets.sources.files.language import LanguageTally
from polarity_assets.sources.files.names import NEWS
from polarity_assets.sources.files.news_times import NewsTimes
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.table import Table, matches
from polarity_assets.sources.files.tickers import Tickers

_TEXTS = ("title", "body", "link", "source", "company")


def read_news(
    table: Table, options: ReadOptions, in_name: str | None
) -> tuple[dict[str, str], Iterator[pa.Table]]:
    """With no source of tickers they are empty, and the importer matches company names or headlines."""
    columns = _columns(table, options)
    tickers, origin = None, "company names" if "company" in columns else "headlines"
    if "ticker" in columns or options.ticker is not None or in_name:
        tickers = Tickers(table, columns.get("ticker"), options.ticker, in_name)
        origin = tickers.origin
    times, languages = NewsTimes(table, columns, options), LanguageTally()

    def parts() -> Iterator[pa.RecordBatch]:
        for batch in table.scan():
            texts = {role: batch.text(columns.get(role)) for role in _TEXTS}
            languages.add(texts["title"], texts["body"])
            fields = times.read(batch, texts["title" if "title" in columns else "body"]) | texts
            items = pa.record_batch(fields | {"extra": other_columns(table, batch, columns.values())})
            ticker, of_item = (
                tickers.several_a_row(batch) if tickers else (batch.text(None), np.arange(len(items)))
            )
            if len(ticker) == len(items) and batch.is_readable.all():
                yield items.add_column(0, "ticker", ticker)
                continue
            ticker, of_item = ticker.filter(batch.is_readable[of_item]), of_item[batch.is_readable[of_item]]
            # An item's text is repeated for each of its stocks, so a batch could grow many times over.
            step = max(len(items), 20)
            for at in range(0, len(ticker), step):
                yield items.take(of_item[at : at + step]).add_column(0, "ticker", ticker[at : at + step])
        languages.check(table.name)

    return {"ticker": origin} | names_of(table, columns), times.settled(parts())


def _columns(table: Table, options: ReadOptions) -> dict[str, int]:
    columns = find_columns(table, NEWS, options.columns)
    # A column named `time` may hold whole dates, which say more than a column of days does.
    if "time" in columns and "time" not in options.columns:
        times = table.first_batch().text(columns["time"])
        if "date" not in columns or matches(times, r"^\d+[-/.]\d+[-/.]\d|^\d{8}|[A-Za-z]{3}.* \d{4}").any():
            whole = columns.pop("time")
            columns["date"] = columns.get("date", whole) if "date" in options.columns else whole
    if "date" not in columns:
        raise missing_column(table, "date")
    if "title" not in columns and "body" not in columns:
        raise missing_column(table, "title")
    return columns
