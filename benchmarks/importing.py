"""Times `polarity import` on each format, small and large, and the reader alone beside pandas.

python -m benchmarks.importing [--huge]     --huge adds 8 million news items, which needs 10 GB of disk
python -m benchmarks.importing --reader     only the reader, on two large CSV files

The reader parses on up to three threads. pandas runs with its defaults.
"""

import sys
import tempfile
from pathlib import Path

import duckdb
import pandas as pd

from benchmarks.measure import POLARITY, data_path, hardware, print_row, skippable, time_call, time_process
from polarity_assets.ingest.creation import create_home
from polarity_assets.sources.files.reader import open_table
from polarity_assets.sources.files.records import open_records

PANDAS_READERS = {
    "parquet": pd.read_parquet,
    "csv": pd.read_csv,
    "csv.gz": pd.read_csv,
    "jsonl": lambda path: pd.read_json(path, lines=True),
    "xlsx": pd.read_excel,
}
SMALL_ROWS = 1000
MOST_XLSX_ROWS = 80_000
HUGE_COPIES = 100
LARGE_CSV_ROWS = 3_000_000


def main(huge: bool = False) -> None:
    large_csv()
    with skippable("importing"), tempfile.TemporaryDirectory() as scratch:
        for kind in ("news", "prices"):
            rows = duckdb.read_parquet(str(data_path("reuters-headlines", f"{kind}.parquet")))
            for suffix in PANDAS_READERS:
                large = rows.limit(MOST_XLSX_ROWS) if suffix == "xlsx" else rows
                _time_import(kind, rows.limit(SMALL_ROWS), Path(scratch, f"small-{kind}.{suffix}"))
                _time_import(kind, large, file := Path(scratch, f"large-{kind}.{suffix}"))
                _time_reader(file, suffix)
        for suffix in ("parquet", "csv") if huge else ():
            _time_import("news", _many_news(), Path(scratch, f"huge.{suffix}"))


def large_csv() -> None:
    with skippable("reading a large CSV"), tempfile.TemporaryDirectory() as scratch:
        for kind in ("prices", "news"):
            rows = duckdb.read_parquet(str(data_path("reuters-archive", f"{kind}.parquet")))
            rows = rows.filter("isfinite(adj_close)") if kind == "prices" else rows
            rows.limit(LARGE_CSV_ROWS).write_csv(str(file := Path(scratch, f"{kind}.csv")))
            print(f"{kind}, {file.stat().st_size / 1e6:.0f} MB of CSV")
            _time_reader(file, "csv")
            _time_records(kind, file)


def _time_records(kind: str, file: Path) -> None:
    """Ours also checks every row, spells the tickers, and reads news twice to find placeholder times."""

    def read() -> int:
        with open_records(kind, file) as contents:
            return sum(map(len, contents.parts))

    ours = time_call(read, 3)
    peer = time_call(lambda: len(pd.to_datetime(pd.read_csv(file)["date"], format="ISO8601", utc=True)), 3)
    assert ours.result == peer.result
    print_row("  with dates and numbers", ours._replace(peak_mb=None), "pandas", peer._replace(peak_mb=None))


def _many_news() -> duckdb.DuckDBPyRelation:
    """Each copy of an item has its own time and title."""
    query = f"""
        SELECT ticker, timezone('UTC', date + to_minutes(copy + 1)) AS published_at,
            title || ' ' || copy AS title, body
        FROM range({HUGE_COPIES}) AS copies (copy), corpus
    """
    return duckdb.read_parquet(str(data_path("reuters-headlines", "news.parquet"))).query("corpus", query)


def _time_import(kind: str, rows: duckdb.DuckDBPyRelation, file: Path) -> None:
    if file.suffix == ".xlsx":
        rows.df().to_excel(file, index=False, engine="xlsxwriter")
    else:
        rows.query("written", "COPY written TO '{}'".format(str(file).replace("'", "''")))
    with tempfile.TemporaryDirectory() as folder:
        home = create_home(Path(folder))
        measured = time_process([*POLARITY, "import", kind, file, "--home", home.path])
    print_row(f"import {len(rows):,} {kind}, {''.join(file.suffixes)}", measured)


def _time_reader(file: Path, suffix: str) -> None:
    def read() -> int:
        with open_table(file, ["ticker", "date"]) as table:
            return sum(len(batch.rows) for batch in table.scan())

    repeats = 1 if suffix == "xlsx" else 3
    ours, peer = time_call(read, repeats), time_call(lambda: len(PANDAS_READERS[suffix](file)), repeats)
    assert ours.result == peer.result
    print_row("  the table reader alone", ours._replace(peak_mb=None), "pandas", peer._replace(peak_mb=None))


if __name__ == "__main__":
    print(hardware())
    if "--reader" in sys.argv:
        large_csv()
    else:
        main(huge="--huge" in sys.argv)
