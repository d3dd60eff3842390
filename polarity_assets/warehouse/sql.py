"""Loads and runs the models in dbt_like_sql/."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

import dbt_like_sql

_REF = re.compile(r"\{\{ ref\('([\w/]+)'\) \}\}")
_PARAMETER = re.compile(r"\$([a-z_]+)")


@cache
def model_sql(name: str) -> str:
    """The SELECT in dbt_like_sql/NAME.sql, with each {{ ref('other') }} written out as a subquery."""
    text = _file(name).read_text(encoding="utf-8")
    return _REF.sub(lambda ref: f"(\n{model_sql(ref[1])}\n)", text.strip())


def has_model(name: str) -> bool:
    return _file(name).is_file()


def run_model(con: DuckDBPyConnection, name: str, /, **parameters: Any) -> DuckDBPyRelation:
    """A model's rows, which are computed when they are fetched."""
    sql = model_sql(name)
    return con.sql(sql, params=_used_in(sql, parameters))


def stage_model(con: DuckDBPyConnection, name: str, table: str, /, **parameters: Any) -> None:
    """Keeps a model's rows in a temporary table."""
    _execute(con, f"CREATE OR REPLACE TEMP TABLE {table} AS\n{model_sql(name)}", parameters)


def insert_model(con: DuckDBPyConnection, name: str, table: str, /, **parameters: Any) -> None:
    _execute(con, f"INSERT INTO {table} BY NAME\n{model_sql(name)}", parameters)


def insert_rows(con: DuckDBPyConnection, table: str, rows: Any) -> None:
    """Adds an Arrow table's or a DataFrame's rows, by column name."""
    with registered(con, "new_rows", rows):
        con.execute(f"INSERT INTO {table} BY NAME FROM new_rows")


@contextmanager
def registered(con: DuckDBPyConnection, name: str, rows: Any) -> Iterator[None]:
    """Lets SQL read an Arrow table or a DataFrame under a name."""
    con.register(name, rows)
    try:
        yield
    finally:
        # In a failed transaction this fails too, and would hide the first error.
        with suppress(duckdb.Error):
            con.unregister(name)


def single_row(result: DuckDBPyConnection | DuckDBPyRelation) -> tuple[Any, ...]:
    (row,) = result.fetchall()
    return row


def single_value(result: DuckDBPyConnection | DuckDBPyRelation) -> Any:
    return single_row(result)[0]


def column_names(result: DuckDBPyConnection | DuckDBPyRelation) -> list[str]:
    return [column[0] for column in result.description]


def _file(name: str) -> Path:
    return Path(dbt_like_sql.__file__).parent / f"{name}.sql"


def _execute(con: DuckDBPyConnection, sql: str, parameters: dict[str, Any]) -> DuckDBPyConnection:
    return con.execute(sql, _used_in(sql, parameters))


def _used_in(sql: str, parameters: dict[str, Any]) -> dict[str, Any]:
    """DuckDB refuses parameters that a statement does not use."""
    used = set(_PARAMETER.findall(sql))
    return {name: value for name, value in parameters.items() if name in used}
