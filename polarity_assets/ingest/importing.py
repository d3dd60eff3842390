"""Imports files or a table: all in one transaction, so that a refusal leaves the store as it was."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.loading import (
    PriceError,
    Stored,
    store_news,
    store_prices,
    store_stocks,
    with_stored_tickers,
)
from polarity_assets.ingest.matching import NewsMatcher
from polarity_assets.ingest.seams import LARGE_JUMP
from polarity_assets.ingest.splicing import SMALLEST_DIVIDEND
from polarity_assets.ingest.stock_notes import exchange_notes, price_notes
from polarity_assets.ingest.summary import ImportSummary
from polarity_assets.ingest.undoing import forget_import, rehearsal
from polarity_assets.progress import progress_bar
from polarity_assets.sources.files.limits import MAX_ROWS_HELD, MB, check_count
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.paths import display_name, find_files
from polarity_assets.sources.files.records import open_records
from polarity_assets.warehouse.connections import transaction, writing
from polarity_assets.warehouse.sql import model_sql, registered, single_row, single_value
from polarity_assets.warehouse.stored_spellings import StoredSpellings, merge_spellings

NEWS_PART_BYTES = 60 * MB
Parts = Iterator[tuple[int, pa.Table]]
"""Each part of each source, with the source's number."""


def import_files(
    home: HomeFolder,
    kind: str,
    arguments: Sequence[str | Path],
    options: ReadOptions,
    *,
    dry_run: bool = False,
) -> ImportSummary:
    files = find_files(arguments)
    return _import(home, kind, files, [display_name(file) for file in files], options, dry_run)


def import_table(
    home: HomeFolder,
    kind: str,
    rows: Any,
    options: ReadOptions | None = None,
    *,
    name: str = "a table",
    dry_run: bool = False,
) -> ImportSummary:
    """Imports a DataFrame or an Arrow table as a file would be. `name` stands for it in messages."""
    return _import(home, kind, [rows], [name], options or ReadOptions(), dry_run)


def _import(
    home: HomeFolder, kind: str, sources: list[Any], names: list[str], options: ReadOptions, dry_run: bool
) -> ImportSummary:
    summary = ImportSummary(names[0] + (f" and {len(names) - 1:,} more" if len(names) > 1 else ""))
    parts = _read(kind, sources, options, summary)
    # Other writers should not have to wait for a slow pipe, or for a file whose header is wrong.
    parts = chain([next(parts)], parts)
    with writing(home) as con, (rehearsal if dry_run else transaction)(con):
        import_id = single_value(con.execute("SELECT coalesce(max(import_id), 0) + 1 FROM imports"))
        if kind == "news":
            summary.stored = store_news(con, _gathered(_matched(con, parts, summary)), import_id)
        elif kind == "prices":
            summary.stored = _store_price_files(con, parts, names, import_id)
        else:
            summary.stored = store_stocks(con, pa.concat_tables(part for _, part in parts), import_id)
            # A stated exchange can show that 0700 and 0700.HK are one stock.
            merge_spellings(con)
        tickers, first, last = single_row(
            con.execute(
                "SELECT list(DISTINCT ticker), min(date), max(date) FROM offered_rows WHERE reason IS NULL"
            )
        )
        summary.tickers, summary.dates = sorted(tickers or []), first and (first, last)
        _record_import(con, import_id, kind, summary)
        summary.notes = [*exchange_notes(con, summary.tickers), *price_notes(con)]
    return summary


def _read(kind: str, sources: list[Any], options: ReadOptions, summary: ImportSummary) -> Parts:
    with progress_bar(f"Reading {kind}", None, "rows") as bar:
        for number, source in enumerate(sources):
            with open_records(kind, source, options, len(sources) > 1, summary.name) as contents:
                for part in contents.parts:
                    summary.rows += len(part)
                    if kind != "news":
                        check_count(summary.name, summary.rows, MAX_ROWS_HELD, "rows")
                    bar.update(len(part))
                    yield number, part
            summary.unreadable += sum(fault.rows for fault in contents.table.faults)
            fields = {"ticker": contents.table.roles["ticker"]} | contents.table.roles
            used = {role: field.name.strip() or f"column {field.at + 1}" for role, field in fields.items()}
            if used not in summary.columns_used:
                summary.columns_used.append(used)
    if not summary.rows:
        raise PolarityError(f"{summary.name} has no rows below its header. Check that it is the right file.")


def _matched(con: DuckDBPyConnection, parts: Parts, summary: ImportSummary) -> Iterator[pa.Table]:
    matcher, rows = NewsMatcher(con, summary.matches), 0
    for _, part in parts:
        matched = matcher.with_tickers(part)
        rows += len(part)
        summary.copies += len(matched) - len(part)
        yield matched
    matcher.check(summary.name, rows)


def _gathered(parts: Iterator[pa.Table]) -> Iterator[pa.Table]:
    """Gathers small parts into large ones, since each costs the store a pass over its news."""
    gathered, size = [], 0
    for part in parts:
        gathered.append(part)
        size += part.nbytes
        if size >= NEWS_PART_BYTES:
            yield pa.concat_tables(gathered)
            gathered, size = [], 0
    if gathered:
        yield pa.concat_tables(gathered)


def _store_price_files(con: DuckDBPyConnection, parts: Parts, names: list[str], import_id: int) -> Stored:
    read = pa.concat_tables(part.append_column("file", pa.repeat(file, len(part))) for file, part in parts)
    prices = read = with_stored_tickers(read, StoredSpellings(con))
    if len(names) > 1 or read["split"].null_count < len(read):
        with registered(con, "prices_read", read):
            parameters = {"smallest_dividend": SMALLEST_DIVIDEND, "large_jump": LARGE_JUMP}
            prices = con.sql(model_sql("loading/file_prices"), params=parameters).to_arrow_table()
    try:
        return store_prices(con, prices, import_id)
    except PriceError as error:
        rows = read.filter((pc.field("ticker") == error.ticker) & (pc.field("date") == error.day))[:5]
        places = "; ".join(f"{names[row['file']]}, row {row['row']}" for row in rows.to_pylist())
        raise PolarityError(
            f"{places}: {error.cause}. Keep one row a day for each stock, however its ticker is spelled, "
            "or import the files in turn, the right one last."
        ) from None


def _record_import(con: DuckDBPyConnection, import_id: int, kind: str, summary: ImportSummary) -> None:
    """A repeat that changed nothing leaves no trace, so one undo takes back a file imported twice."""
    fingerprint = single_value(
        con.execute("SELECT bit_xor(hash(ticker, row_id)) FROM (SELECT DISTINCT * FROM offered_rows)")
    )
    repeats = con.execute("FROM imports WHERE kind = ? AND fingerprint = ?", [kind, fingerprint]).fetchall()
    if repeats and not summary.stored.added and not summary.stored.changed:
        forget_import(con, import_id)
        return
    values = [import_id, kind, summary.name.encode(errors="replace").decode(), fingerprint]
    con.execute("INSERT INTO imports VALUES (?, ?, ?, ?, timezone('UTC', now()))", values)
    if summary.unreadable:
        # Such rows have no id, so the import's fingerprint keeps them apart from another file's.
        values = [import_id, kind, fingerprint, summary.unreadable]
        con.execute("INSERT INTO left_out_rows VALUES (?, ?, '', ?, 'unreadable', ?)", values)
