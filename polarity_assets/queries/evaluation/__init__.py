"""Walk-forward evaluation: how a dictionary does on news that came after all that it learned from."""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from polarity_assets.home_folder import HomeFolder
from polarity_assets.queries.evaluation.walking import Evaluation, evaluate
from polarity_assets.steps.context import Build
from polarity_assets.steps.request import Request
from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.last_build import require_last_build
from polarity_assets.warehouse.sql import insert_rows


def published_evaluation(home: HomeFolder, con: DuckDBPyConnection) -> Evaluation:
    """Of the last build. `con` reads the published copy, so no build waits for this, nor this for one."""
    last = require_last_build(con)
    return evaluate(Build(home, con, Request.repeating(last)))


def refresh_evaluation(build: Build, only_stale: bool = True) -> Evaluation:
    """Brings the table up to date, for the build in `last_build`."""
    con, result = build.con, evaluate(build, only_stale)
    stored = dict(
        con.execute("SELECT DISTINCT period, inputs FROM evaluation WHERE inputs IS NOT NULL").fetchall()
    )
    if stored != result.inputs or not only_stale:
        with transaction(con):
            con.execute("DELETE FROM evaluation")
            if result.rows:
                inputs = pa.array([result.inputs.get(row.period) for row in result.rows], pa.uint64())
                rows = pa.Table.from_pylist([row._asdict() for row in result.rows])
                insert_rows(con, "evaluation", rows.append_column("inputs", inputs))
    return result
