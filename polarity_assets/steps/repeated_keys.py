"""Finds the keys that an asset holds twice. A month that has passed is left alone until it changes."""

from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.sql import insert_model, run_model, single_value, stage_model
from polarity_assets.warehouse.tables import TABLES

_MODEL = "checks/keys_are_unique"


def stage_repeated_keys(con: DuckDBPyConnection, asset: str, table: str) -> None:
    key, check = list(TABLES[asset].key), f"keys of {asset}"
    if "month" not in key:
        stage_model(con, _MODEL, table, asset=asset, key=key, month=None)
        return
    stage_model(con, _MODEL, table, asset=asset, key=key, month="")
    months = run_model(con, "inputs/unchecked_months", asset=asset, check=check).fetchall()
    with transaction(con):
        for month, inputs in months:
            insert_model(con, _MODEL, table, asset=asset, key=key, month=month)
            con.execute("DELETE FROM partitions WHERE asset = ? AND month = ?", [check, month])
            if not single_value(con.execute(f"SELECT count(*) FROM {table} WHERE month = ?", [month])):
                con.execute("INSERT INTO partitions VALUES (?, ?, '', ?, 0, 0)", [check, month, inputs])
