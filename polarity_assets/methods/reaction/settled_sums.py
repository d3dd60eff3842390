"""Keeps each term's sums over the months that new news no longer reaches, for a daily build to add to."""

from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.fingerprints import fingerprint, known_by
from polarity_assets.warehouse.sql import insert_model, single_value

# Feeds bring news that is some weeks old.
_UNSETTLED_MONTHS = 2


def refresh_settled_sums(con: DuckDBPyConnection) -> None:
    month = single_value(
        con.execute(
            """SELECT strftime((max(month) || '-01')::DATE - to_months(?), '%Y-%m')
            FROM partitions WHERE asset = 'binned_corpus'""",
            [_UNSETTLED_MONTHS],
        )
    )
    if not month or settled_month(con, month) == month:
        return
    with transaction(con):
        con.execute("DELETE FROM settled_sums; DELETE FROM partitions WHERE asset = 'settled_sums'")
        insert_model(con, "reaction/term_sums", "settled_sums", after="", month=month)
        con.execute(
            "INSERT INTO partitions VALUES ('settled_sums', $month, '', $inputs, $inputs, 0)",
            {"month": month, "inputs": _inputs(con, month)},
        )


def settled_month(con: DuckDBPyConnection, by: str) -> str:
    """The last month in the stored sums, or "" if they reach past `by` or binned_corpus has changed."""
    stored = con.execute("SELECT month, inputs FROM partitions WHERE asset = 'settled_sums'").fetchall()
    return next((month for month, inputs in stored if month <= by and inputs == _inputs(con, month)), "")


def _inputs(con: DuckDBPyConnection, month: str) -> int:
    return fingerprint(known_by(con, ["binned_corpus"], month))
