"""Sums each term's evidence. The sums of earlier months are kept, so that a new day only adds to them."""

from duckdb import DuckDBPyConnection

from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.fingerprints import fingerprint, known_by
from polarity_assets.warehouse.sql import insert_model, single_row, stage_model

# Feeds bring news that is some weeks old.
_UNSETTLED_MONTHS = 2
# Phrases this much too rare are kept too. One that was rarer must then gain more than one item to count.
_MARGIN = 1.0
_NOTE = "earlier sums"
_VERSION = 1
"""Raise it when term_sums.sql would give other rows."""


def stage_monthly_sums(con: DuckDBPyConnection, first_month: str, least_weight: float) -> None:
    """Makes the temporary table `monthly_sums`, with every word, and every phrase that weighs this much."""
    newest, settled = single_row(
        con.execute(
            """SELECT max(month), strftime((max(month) || '-01')::DATE - to_months(?), '%Y-%m')
            FROM partitions WHERE asset = 'binned_corpus' AND row_count > 0""",
            [_UNSETTLED_MONTHS],
        )
    )
    inputs = fingerprint(known_by(con, ["binned_corpus"], settled), settled, least_weight, _VERSION)
    is_kept = bool(con.execute("FROM partitions WHERE asset = ? AND inputs = ?", [_NOTE, inputs]).fetchall())
    # Only the newest month's step writes them: an evaluation learns older months from a read-only store.
    if newest and first_month >= newest and not is_kept:
        _keep_earlier_sums(con, settled, least_weight - _MARGIN, inputs)
        is_kept = True
    if is_kept and first_month >= settled:
        bounds = {"first_month": first_month, "settled_month": settled, "margin": _MARGIN}
        stage_model(con, "reaction/recent_sums", "monthly_sums", **bounds)
        con.execute("INSERT INTO monthly_sums BY NAME FROM earlier_sums")
    else:
        bounds = {"first_month": first_month, "last_month": "9999-12", "least_weight": least_weight}
        stage_model(con, "reaction/monthly_sums", "monthly_sums", **bounds)


def _keep_earlier_sums(con: DuckDBPyConnection, month: str, least_weight: float, inputs: int) -> None:
    with transaction(con):
        con.execute("DELETE FROM earlier_sums; DELETE FROM partitions WHERE asset = ?", [_NOTE])
        bounds = {"first_month": month, "last_month": month, "least_weight": least_weight}
        insert_model(con, "reaction/monthly_sums", "earlier_sums", **bounds)
        con.execute("INSERT INTO partitions VALUES (?, ?, '', ?, 0, 0)", [_NOTE, month, inputs])
