"""Whether a home keeps the point-in-time signal, and whether it belongs to the last build."""

from duckdb import DuckDBPyConnection

from polarity_assets.steps.cells import stale_cells
from polarity_assets.steps.context import Build
from polarity_assets.steps.signal import DAILY_SENTIMENT, SCORED_NEWS
from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.fingerprints import fingerprint
from polarity_assets.warehouse.last_build import read_last_build

SIGNAL_STEPS = (SCORED_NEWS, DAILY_SENTIMENT)


def keeps_signal(con: DuckDBPyConnection) -> bool:
    """Once it has been asked for, every build keeps it up to date."""
    return bool(con.execute("FROM partitions WHERE asset = ? LIMIT 1", [SCORED_NEWS.name]).fetchall())


def has_current_signal(con: DuckDBPyConnection) -> bool:
    marks = con.execute("SELECT inputs FROM partitions WHERE asset = 'signal'").fetchall()
    return marks == [(_mark(con),)]


def mark_signal(build: Build) -> bool:
    """Notes that the signal is whole and up to date, if it is. Readers then need not work that out."""
    if any(stale_cells(build, step) for step in SIGNAL_STEPS):
        return False
    with transaction(build.con):
        build.con.execute("DELETE FROM partitions WHERE asset = 'signal'")
        build.con.execute("INSERT INTO partitions VALUES ('signal', '', '', ?, 0, 0)", [_mark(build.con)])
    return True


def _mark(con: DuckDBPyConnection) -> int:
    last = read_last_build(con)
    return fingerprint(last and last.fingerprint, [step.code_version for step in SIGNAL_STEPS])
