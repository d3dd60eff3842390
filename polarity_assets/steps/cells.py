"""Runs a step by month and stock: finds its stale cells, and replaces cells in batches."""

from collections.abc import Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.progress import progress_bar
from polarity_assets.steps.context import Build
from polarity_assets.steps.step import StockStep
from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.fingerprints import content_sql, fingerprint
from polarity_assets.warehouse.sql import run_model, single_value, stage_model

# One transaction makes about this many items' rows, which bounds memory and the work that a kill loses.
_BATCH_ITEMS = 100_000
_IN_SCOPE = "(month, ticker) IN (SELECT month, ticker FROM scope)"


class Cells(NamedTuple):
    """Each of some months, of each of some stocks. The bounds are included, and the default is all."""

    first_month: str = ""
    last_month: str = "9999-12"
    first_ticker: str = ""
    last_ticker: str = chr(0x10FFFF)

    @classmethod
    def covering(cls, cells: Sequence[tuple[str, str]]) -> Cells:
        """Given pairs of a month and a ticker. An empty ticker stands for all stocks."""
        months, tickers = zip(*cells, strict=True)
        return cls(min(months), max(months), *((min(tickers), max(tickers)) if all(tickers) else ()))


IN_CELLS = "month BETWEEN $first_month AND $last_month AND ticker BETWEEN $first_ticker AND $last_ticker"
ALL_CELLS = Cells()


def stale_cells(build: Build, step: StockStep, cells: Cells = ALL_CELLS) -> list[tuple[str, str]]:
    """Those that are missing, were made from other inputs, or should no longer have rows."""
    parameters = {"asset": step.name, "wanted": _wanted(build, step), **cells._asdict()}
    return run_model(build.con, "inputs/stale_cells", **parameters).fetchall()


def make_cells(build: Build, step: StockStep, cells: Cells = ALL_CELLS, only_stale: bool = True) -> int:
    """Computes the step for these cells. Returns the number of cells that it was computed for."""
    con, parameters = build.con, {"asset": step.name, "wanted": _wanted(build, step), **cells._asdict()}
    # A cell whose month or stock has left the home can be in no range, so these go wherever they are.
    stage_model(con, "inputs/unwanted_cells", "scope", **parameters)
    if single_value(con.execute("SELECT count(*) FROM scope")):
        with transaction(con):
            con.execute(f"DELETE FROM {step.name} WHERE {_IN_SCOPE}")
            _forget_scope(build, step)

    stage_model(
        con, "inputs/cell_batches", "to_make", only_stale=only_stale, batch_rows=_BATCH_ITEMS, **parameters
    )
    batches = con.sql("SELECT batch, sum(row_count) FROM to_make GROUP BY batch ORDER BY batch").fetchall()
    with progress_bar(step.name, sum(items for _, items in batches), "items") as bar:
        for batch, items in batches:
            con.execute("CREATE OR REPLACE TEMP TABLE scope AS FROM to_make WHERE batch = ?", [batch])
            with transaction(con):
                if not (only_stale and step.reuses_rows):
                    con.execute(f"DELETE FROM {step.name} WHERE {_IN_SCOPE}")
                step.compute(build)
                _forget_scope(build, step)
                _record_scope(con, step.name)
            bar.update(items)
    return single_value(con.execute("SELECT count(*) FROM to_make"))


def require_current(build: Build, steps: Sequence[StockStep], cells: Cells) -> None:
    """Refuses to go on from inputs that are missing or out of date. The steps are in the graph's order."""
    for step in steps:
        if stale := stale_cells(build, step, cells):
            month, ticker = stale[0]
            others = f" and {len(stale) - 1:,} more" if len(stale) > 1 else ""
            raise PolarityError(
                f"An input is missing or out of date: {step.name} for {ticker} in {month}{others}. "
                "Materialize that first, or run `polarity build`."
            )


def code_fingerprint(step: StockStep) -> int:
    """What a cell's `inputs` are combined with, by exclusive or, before they are stored."""
    return fingerprint(step.name, step.code_version)


def _wanted(build: Build, step: StockStep) -> str:
    table = f"wanted_{step.name}"
    if table not in build.staged:
        step.stage_wanted(build)
        build.con.execute(
            f"""CREATE OR REPLACE TEMP TABLE {table} AS
            SELECT month, ticker, row_count, xor(inputs, ?::UBIGINT) AS inputs FROM wanted""",
            [code_fingerprint(step)],
        )
        build.staged[table] = step.reads
    return table


def _forget_scope(build: Build, step: StockStep) -> None:
    build.note_change(step.name)
    if step.is_evidence:
        # The store no longer holds what the last build published.
        build.con.execute("DELETE FROM last_build")
    build.con.execute(f"DELETE FROM partitions WHERE asset = ? AND {_IN_SCOPE}", [step.name])


def _record_scope(con: DuckDBPyConnection, asset: str) -> None:
    con.execute(
        f"""INSERT INTO partitions
        WITH made AS (
            SELECT month, ticker, {content_sql(asset)} AS content, count(*) AS row_count
            FROM {asset} SEMI JOIN scope USING (month, ticker) GROUP BY month, ticker
        )
        SELECT ?, month, ticker, scope.inputs, coalesce(made.content, 0), coalesce(made.row_count, 0)
        FROM scope LEFT JOIN made USING (month, ticker)""",
        [asset],
    )
