"""Reads a month's dictionary from a store."""

import json
from typing import Any

from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.sql import run_model, single_value


def stored_terms(con: DuckDBPyConnection, month: str) -> tuple[dict[str, list[Any]], int]:
    """The arguments of `Dictionary`: its columns, and the number of labels. Loads no pyarrow."""
    result = run_model(con, "scoring/dictionary_terms", month=month)
    rows = result.fetchall()
    settings = json.loads(single_value(con.execute("SELECT settings FROM last_build")))
    columns = {name: [row[at] for row in rows] for at, name in enumerate(result.columns)}
    return columns, settings["labels"]["polarity"]
