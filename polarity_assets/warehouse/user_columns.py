"""The columns that came with the user's stocks and news, and that have no role of their own."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.sql import run_model


def user_columns(con: DuckDBPyConnection) -> list[tuple[str, bool]]:
    """Each one's name, and whether it came with the stocks."""
    return run_model(con, "signal/user_columns").fetchall()


def column_named(key: str, names: Sequence[str]) -> str | None:
    """The name that is `key` in any case, or else the only one that ends in it, as "GICS Sector" does."""
    same = [name for name in names if name.strip().lower() == key]
    ending = {name for name in names if name.lower().replace("_", " ").endswith(f" {key}")}
    return same[0] if same else ending.pop() if len(ending) == 1 else None
