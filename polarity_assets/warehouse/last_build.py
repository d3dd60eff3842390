"""The record of the last finished build."""

from datetime import date, datetime
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.warehouse.connections import reading
from polarity_assets.warehouse.sql import single_row


class LastBuild(NamedTuple):
    month: str
    method: str
    until: date | None
    settings: str
    fingerprint: str
    built_at: datetime


def read_last_build(con: DuckDBPyConnection) -> LastBuild | None:
    rows = con.execute("FROM last_build").fetchall()
    return LastBuild(*rows[0]) if rows else None


def require_last_build(con: DuckDBPyConnection) -> LastBuild:
    return LastBuild(*single_row(con.execute("FROM last_build")))


def dictionary_months(con: DuckDBPyConnection) -> set[str]:
    """The months whose dictionary is stored."""
    rows = con.execute("SELECT month FROM partitions WHERE asset = 'fuzzy_dictionary'").fetchall()
    return {month for (month,) in rows}


def no_dictionary_error(month: str, first: str, newest: str) -> PolarityError:
    return PolarityError(f"There is no dictionary for {month}. Choose a month from {first} to {newest}.")


def published_build(home: HomeFolder) -> LastBuild | None:
    return require_published_build(home) if home.published_file.exists() else None


def require_published_build(home: HomeFolder) -> LastBuild:
    with reading(home) as con:
        return require_last_build(con)
