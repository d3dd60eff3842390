"""Times `polarity import` on each format, small and large, and the reader alone beside pandas.

python -m benchmarks.importing [--huge]     --huge adds 8 million news items, which needs 10 GB of disk
python -m benchmarks.importing --reader     only the reader, on two large CSV files

The reader parses on several threads, as pandas does from version 3.1. A large CSV gets wall and CPU time.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duckdb
import pandas as pd

from benchmarks.measure import (
    POLARITY,
    Measured,
    data_path,
    hardware,
    print_row,
    skippable,
    time_call,
    time_process,
)
from polarity_assets.ingest.creation import create_home
from polarity_assets.sources.files.names import NEWS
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
            _time_records(kind, file)


def _time_records(kind: str, file: Path) -> None:
    """Both parse dates and numbers. Ours also checks rows, spells tickers and finds placeholder times."""

    def ours() -> int:
        with open_records(kind, file) as contents:
            return sum(map(len, contents.parts))

    def peer() -> int:
        return len(pd.to_datetime(pd.read_csv(file)["date"], format="ISO8601", utc=True))

    assert ours() == peer()
    for clock, our_time, peer_time in zip(
        ("wall", "CPU"), _wall_and_cpu(ours), _wall_and_cpu(peer), strict=True
    ):
        print_row(f"  read with dates parsed, {clock} time", our_time, "pandas", peer_time)


def _wall_and_cpu(work: Callable[[], int], repeats: int = 3) -> list[Measured]:
    runs = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        runs.append((time.perf_counter() - wall, time.process_time() - cpu))
    return [Measured(min(seconds)) for seconds in zip(*runs, strict=True)]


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
        with open_table(file, NEWS) as table:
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
