"""Reads news."""

from collections.abc import Iterator

import pyarrow as pa

from polarity_assets.sources.files.arrays import matches
from polarity_assets.sources.files.columns import find_columns, other_columns, require
from polarity_assets.sources.files.language import LanguageTally
from polarity_assets.sources.files.names import NEWS
from polarity_assets.sources.files.news_times import NewsTimes
from polarity_assets.sources.files.table import Field, Table
from polarity_assets.sources.files.tickers import Tickers

_TEXTS = ("title", "body", "link", "source", "company")


def read_news(table: Table, in_name: str | None) -> Iterator[pa.Table]:
    """With no source of tickers they are empty, and the importer matches company names or headlines."""
    _find_roles(table)
    if table.options.ticker is None and not in_name:
        table.roles.setdefault("ticker", Field("company names" if "company" in table.roles else "headlines"))
    tickers, times = Tickers(table, table.options.ticker, in_name), NewsTimes(table)
    return times.settled(_items(table, tickers, times))


def _items(table: Table, tickers: Tickers, times: NewsTimes) -> Iterator[pa.RecordBatch]:
    languages = LanguageTally()
    for batch in table.scan():
        texts = {role: batch[role].text for role in _TEXTS}
        languages.add(texts["title"], texts["body"])
        fields = times.read(batch, texts["title" if "title" in table.roles else "body"]) | texts
        items = pa.record_batch(fields | {"extra": other_columns(table, batch)})
        ticker, of_item = tickers.several_a_row(batch["ticker"])
        if len(ticker) == len(items) and batch.is_readable.all():
            yield items.add_column(0, "ticker", ticker)
            continue
        ticker, of_item = ticker.filter(batch.is_readable[of_item]), of_item[batch.is_readable[of_item]]
        # An item's text is repeated for each of its stocks, so a batch could grow many times over.
        step = max(len(items), 20)
        for at in range(0, len(ticker), step):
            yield items.take(of_item[at : at + step]).add_column(0, "ticker", ticker[at : at + step])
    languages.check(table.name)


def _find_roles(table: Table) -> None:
    roles, chosen = table.roles, table.options.columns
    roles |= find_columns(table, NEWS, chosen)
    # A column named `time` may hold whole dates, which say more than a column of days does.
    if "time" in roles and "time" not in chosen:
        times = table.first["time"].text
        if "date" not in roles or matches(times, r"^\d+[-/.]\d+[-/.]\d|^\d{8}|[A-Za-z]{3}.* \d{4}").any():
            whole = roles.pop("time")
            roles["date"] = roles.get("date", whole) if "date" in chosen else whole
    require(table, "date")
    require(table, "title", "body")
