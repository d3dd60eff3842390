"""A home that the release wrote opens whole, and older programs can read today's files."""

import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from polarity_assets.ingest.undoing import undo_import
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets.warehouse.schema import FORMAT_VERSION, VIEWS
from polarity_assets.warehouse.tables import TABLES

OLD_DUCKDB = Path(sys.prefix) / "duckdb-1.4"
READ_EVERYTHING = """
import json, sys, duckdb
con = duckdb.connect(sys.argv[1], read_only=True)
names = [name for (name,) in con.sql("SHOW TABLES").fetchall()]
print(json.dumps([duckdb.__version__, {name: len(con.sql(f"FROM {name}").fetchall()) for name in names}]))
"""


def rows_as_released(con, columns):
    """Without the tickers, since the migration merges spellings."""
    return {
        table: con.sql(f"SELECT {names} FROM {table} ORDER BY ALL").fetchall() for table, names in columns
    }


def test_reading_a_released_home_changes_nothing(released_home, polarity):
    files = released_home.published_file, released_home.store_file
    before = [file.read_bytes() for file in files]
    assert "13" in polarity("status", "--home", released_home.path).output
    assert "polarity" in polarity("terms", "--home", released_home.path).output
    with reading(released_home) as con:
        assert con.sql("SELECT count(*), count(extra) FROM news").fetchall() == [(14, 0)]
        assert con.sql("FROM term_lineage").fetchall()
    assert [file.read_bytes() for file in files] == before


def test_the_first_writer_migrates_every_row(released_home):
    with duckdb.connect(released_home.store_file, read_only=True) as con:
        stored = con.sql("SELECT name, column_names FROM (SHOW ALL TABLES)").fetchall()
        columns = [
            (name, ", ".join(f'"{c.name}"' for c in TABLES[name].columns if c.name in {*names} - {"ticker"}))
            for name, names in stored
            if name in TABLES and name not in ("store_format", "configured_stocks")
        ]
        before = rows_as_released(con, columns)
    with writing(released_home) as con:
        assert con.sql("FROM store_format").fetchall() == [(FORMAT_VERSION,)]
        assert rows_as_released(con, columns) == before
    assert undo_import(released_home).removed == 13


def test_a_released_homes_news_meets_its_prices_on_the_right_exchange(released_home, build_home):
    build_home(released_home)
    with reading(released_home) as con:
        outcomes = con.sql(
            """SELECT ticker, exchange, coalesce(reason, 'used'), count(*)
            FROM weighted_news JOIN listings USING (ticker) GROUP BY ALL ORDER BY ALL"""
        )
        assert outcomes.fetchall() == [
            ("NRVK", "XNYS", "used", 3),
            ("NRVK.US", "XNYS", "stock has no prices", 1),
            ("SEAM", "XNYS", "price jumps as in a split", 1),
            ("SEAM", "XNYS", "used", 2),
            ("TLM.B", "XNYS", "used", 3),
            ("VOD LN EQUITY", "XLON", "used", 3),
        ]


def test_new_rows_join_a_released_homes_own_spelling(released_home, polarity):
    news = "ticker,date,title\nLSE:VOD,2024-06-05,More news\nTLM.B,2024-06-05,More news"
    polarity("import", "news", "-", "--home", released_home.path, input=news)
    with writing(released_home) as con:
        added = con.sql("SELECT ticker FROM news WHERE title = 'More news' ORDER BY ALL").fetchall()
    assert added == [("TLM-B",), ("VOD LN EQUITY",)]


@pytest.mark.skipif(not OLD_DUCKDB.is_dir(), reason="`make test` installs DuckDB 1.4 for this")
@pytest.mark.parametrize("origin", [pytest.param("market_home", marks=pytest.mark.slow), "released_home"])
def test_duckdb_1_4_reads_every_table_and_view(origin, request, build_home):
    home = request.getfixturevalue(origin)
    build_home(home)
    command = [sys.executable, "-c", READ_EVERYTHING, home.published_file]
    read = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(OLD_DUCKDB)}, capture_output=True)
    assert not read.returncode, read.stderr.decode()
    version, counts = json.loads(read.stdout)
    with reading(home) as con:
        assert counts == {name: len(con.sql(f"FROM {name}").fetchall()) for name in (*TABLES, *VIEWS)}
    assert version.startswith("1.4.") and counts["term_lineage"]
