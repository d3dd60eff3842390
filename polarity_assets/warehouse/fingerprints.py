"""Fingerprints of settings, files and rows, by which a build tells what has changed."""

import hashlib
import json
from functools import cache
from pathlib import Path

from duckdb import DuckDBPyConnection
from pydantic_core import to_jsonable_python

from polarity_assets.warehouse.sql import run_model, single_row
from polarity_assets.warehouse.tables import TABLES

# Nothing is computed from these columns. An item's id already stands for its text and time.
_NOT_CONTENT = {
    "news": {"title", "body", "first_seen"},
    "weighted_news": {"start_price", "end_price"},
}


def fingerprint(*values: object) -> int:
    """64 bits that change with the values."""
    text = json.dumps(to_jsonable_python(values), sort_keys=True)
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])


@cache
def file_digest(file: Path) -> str:
    """Of a file that ships with the package, and so does not change while the program runs."""
    return hashlib.sha256(file.read_bytes()).hexdigest()


def known_by(con: DuckDBPyConnection, assets: list[str], month: str) -> tuple[int, ...]:
    """A fingerprint and the row count of some assets' partitions up to a month."""
    return single_row(run_model(con, "inputs/known_by_month", assets=assets, month=month))


def content_sql(table: str) -> str:
    """An aggregate over a table's rows that does not depend on their order."""
    skipped = _NOT_CONTENT.get(table, set())
    columns = ", ".join(f'{table}."{c.name}"' for c in TABLES[table].columns if c.name not in skipped)
    return f"md5_number_lower(coalesce(sum(hash(hash({columns}))), 0)::VARCHAR)"


def stage_survey(con: DuckDBPyConnection, table: str, name: str, joins: str = "") -> None:
    """Fingerprints the partitions of a table that import and harvest write, as rows for `partitions`."""
    con.execute(
        f"""CREATE OR REPLACE TEMP TABLE {name} AS
        SELECT
            '{table}' AS asset, month, ticker, 0 AS inputs, {content_sql(table)} AS content,
            count(*) AS row_count
        FROM {table} {joins} GROUP BY month, ticker"""
    )
