"""Imports files: all of them in one transaction, so that a bad row leaves the store as it was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.loading import PriceError, Stored, store_news, store_prices, store_stocks
from polarity_assets.ingest.splicing import SMALLEST_DIVIDEND
from polarity_assets.ingest.undoing import forget_import, rehearsal
from polarity_assets.progress import progress_bar
from polarity_assets.sources.files.columns import header_names
from polarity_assets.sources.files.language import LanguageTally
from polarity_assets.sources.files.limits import MAX_ROWS_HELD, MB, check_count
from polarity_assets.sources.files.news import NEWS
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.paths import display_name, find_files
from polarity_assets.sources.files.prices import PRICES
from polarity_assets.sources.files.reader import open_table
from polarity_assets.sources.files.stocks import STOCKS
from polarity_assets.sources.files.tickers import ticker_in_name
from polarity_assets.warehouse.connections import transaction, writing
from polarity_assets.warehouse.sql import model_sql, registered, single_row, single_value

KINDS = {"news": NEWS, "prices": PRICES, "stocks": STOCKS}
NEWS_PART_BYTES = 60 * MB


@dataclass
class ImportSummary:
    name: str
    rows: int = 0
    """A news item or a row of prices counts once for each of its stocks."""
    tickers: list[str] = field(default_factory=list)
    dates: tuple[date, date] | None = None
    columns_used: list[dict[str, str]] = field(default_factory=list)
    """One entry for each different layout among the files."""
    stored: Stored = field(default_factory=lambda: Stored(0, 0, {}))


def import_files(
    home: HomeFolder,
    kind: str,
    arguments: Sequence[str | Path],
    options: ReadOptions,
    *,
    dry_run: bool = False,
) -> ImportSummary:
    files = find_files(arguments)
    more = f" and {len(files) - 1:,} more" if len(files) > 1 else ""
    summary = ImportSummary(display_name(files[0]) + more)
    parts = _read_files(kind, files, options, summary)
    # Other writers should not have to wait for a slow pipe, or for a file whose header is wrong.
    parts = chain([next(parts)], parts)
    with writing(home) as con, (rehearsal if dry_run else transaction)(con):
        import_id = single_value(con.execute("SELECT coalesce(max(import_id), 0) + 1 FROM imports"))
        if kind == "news":
            summary.stored = store_news(con, _english_news(parts, summary.name), import_id)
        elif kind == "prices":
            summary.stored = _store_price_files(con, parts, files, import_id)
        else:
            summary.stored = store_stocks(con, pa.concat_tables(part for _, part in parts), import_id)
        tickers, first, last = single_row(
            con.execute(
                "SELECT list(DISTINCT ticker), min(date), max(date) FROM offered_rows WHERE reason IS NULL"
            )
        )
        summary.tickers, summary.dates = sorted(tickers or []), first and (first, last)
        _record_import(con, import_id, kind, summary)
    return summary


def _read_files(
    kind: str, files: list[Path], options: ReadOptions, summary: ImportSummary
) -> Iterator[tuple[int, pa.Table]]:
    """Each part of each file, with the file's number."""
    roles, read = KINDS[kind]
    with progress_bar(f"Reading {kind}", None, "rows") as bar:
        for number, file in enumerate(files):
            with open_table(file, header_names(roles, options.columns)) as table:
                contents = read(table, options, ticker_in_name(file, len(files) > 1))
                if contents.columns_used not in summary.columns_used:
                    summary.columns_used.append(contents.columns_used)
                for part in contents.parts:
                    summary.rows += len(part)
                    if kind != "news":
                        check_count(summary.name, summary.rows, MAX_ROWS_HELD, "rows")
                    bar.update(len(part))
                    yield number, part
    if not summary.rows:
        raise PolarityError(f"{summary.name} has no rows below its header. Check that it is the right file.")


def _english_news(parts: Iterator[tuple[int, pa.Table]], name: str) -> Iterator[pa.Table]:
    """Gathers small parts into large ones, since each costs the store a pass over its news."""
    languages = LanguageTally()
    while True:
        gathered, size = [], 0
        while size < NEWS_PART_BYTES and (following := next(parts, None)):
            gathered.append(following[1])
            size += following[1].nbytes
        if not gathered:
            return languages.check(name)
        news = pa.concat_tables(gathered)
        languages.add(news)
        yield news


def _store_price_files(
    con: DuckDBPyConnection, parts: Iterator[tuple[int, pa.Table]], files: list[Path], import_id: int
) -> Stored:
    read = pa.concat_tables(part.append_column("file", pa.repeat(file, len(part))) for file, part in parts)
    prices = read
    if len(files) > 1 or read["split"].null_count < len(read):
        with registered(con, "prices_read", read):
            parameters = {"smallest_dividend": SMALLEST_DIVIDEND}
            prices = con.sql(model_sql("loading/file_prices"), params=parameters).to_arrow_table()
    try:
        return store_prices(con, prices, import_id)
    except PriceError as error:
        rows = read.filter((pc.field("ticker") == error.ticker) & (pc.field("date") == error.day))[
            :5
        ].to_pylist()
        places = "; ".join(f"{display_name(files[row['file']])}, row {row['row']}" for row in rows)
        raise PolarityError(
            f"{places}: {error.cause}. Keep one row a day, or import the files in turn, the right one last."
        ) from None


def _record_import(con: DuckDBPyConnection, import_id: int, kind: str, summary: ImportSummary) -> None:
    """A repeat that changed nothing leaves no trace, so one undo takes back a file imported twice."""
    fingerprint = single_value(
        con.execute("SELECT bit_xor(hash(ticker, row_id)) FROM (SELECT DISTINCT * FROM offered_rows)")
    )
    repeats = con.execute("FROM imports WHERE kind = ? AND fingerprint = ?", [kind, fingerprint]).fetchall()
    if repeats and not summary.stored.added and not summary.stored.changed:
        forget_import(con, import_id)
    else:
        values = [import_id, kind, summary.name.encode(errors="replace").decode(), fingerprint]
        con.execute("INSERT INTO imports VALUES (?, ?, ?, ?, timezone('UTC', now()))", values)
