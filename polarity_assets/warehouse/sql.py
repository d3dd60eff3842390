"""Loads and runs the models in dbt_like_sql/."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from duckdb import DuckDBPyConnection

_REF = re.compile(r"\{\{ ref\('([\w/]+)'\) \}\}")
_PARAMETER = re.compile(r"\$([a-z_]+)")


@cache
def model_sql(name: str) -> str:
    """The SELECT in dbt_like_sql/NAME.sql, with each {{ ref('other') }} written out as a subquery."""
    text = files("dbt_like_sql").joinpath(f"{name}.sql").read_text(encoding="utf-8")
    return _REF.sub(lambda ref: f"(\n{model_sql(ref[1])}\n)", text.strip())


def run_model(con: DuckDBPyConnection, name: str, /, **parameters: Any) -> DuckDBPyConnection:
    """Runs a model. Fetch its rows from the connection that is returned."""
    return _execute(con, model_sql(name), parameters)


def stage_model(con: DuckDBPyConnection, name: str, table: str, /, **parameters: Any) -> None:
    """Keeps a model's rows in a temporary table."""
    _execute(con, f"CREATE OR REPLACE TEMP TABLE {table} AS\n{model_sql(name)}", parameters)


def insert_model(con: DuckDBPyConnection, name: str, table: str, /, **parameters: Any) -> None:
    _execute(con, f"INSERT INTO {table} BY NAME\n{model_sql(name)}", parameters)


def single_row(result: DuckDBPyConnection) -> tuple[Any, ...]:
    (row,) = result.fetchall()
    return row


def single_value(result: DuckDBPyConnection) -> Any:
    return single_row(result)[0]


def column_names(result: DuckDBPyConnection) -> list[str]:
    return [column[0] for column in result.description]


def _execute(con: DuckDBPyConnection, sql: str, parameters: dict[str, Any]) -> DuckDBPyConnection:
    # DuckDB refuses parameters that a statement does not use.
    used = set(_PARAMETER.findall(sql))
    return con.execute(sql, {name: value for name, value in parameters.items() if name in used})
