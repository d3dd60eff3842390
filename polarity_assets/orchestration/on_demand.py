"""Starts Dagster as late as it can, and only when there is something to do: loading it takes seconds."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from importlib import import_module

from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets.warehouse.last_build import dictionary_months
from polarity_assets.warehouse.sql import single_value


def build_if_stale(
    home: HomeFolder, method: str | None = None, until: date | None = None, every_month: bool = False
) -> None:
    """Publishes ahead of Dagster's run, which does whatever is then left, and keeps the records."""
    from polarity_assets.steps.context import Build
    from polarity_assets.steps.publishing import finish, unchanged_build
    from polarity_assets.steps.request import Request

    request = Request.of(home, method, until, every_month)
    # The run meets the same error at the step where this stopped, and so shows it in the UI too.
    with suppress(PolarityError), writing(home) as con:
        build = Build(home, con, request)
        last = unchanged_build(build)
        if last and home.records_done_file.exists():
            log.info(f"Nothing has changed. The dictionary of {last.month} is up to date.")
            return
        if not last:
            home.records_done_file.unlink(missing_ok=True)
            finish(build, meanwhile=lambda: import_module("polarity_assets.orchestration.running"))
    from polarity_assets.orchestration.running import run_build

    run_build(home, method, until, every_month)


@contextmanager
def reading_month(home: HomeFolder, as_of: str | None) -> Iterator[tuple[DuckDBPyConnection, str]]:
    """The published store, and the month to read: the newest, or an older one, made now if need be."""
    with reading(home) as con:
        newest = single_value(con.execute("SELECT month FROM last_build"))
        month = as_of or newest
        if month in dictionary_months(con):
            yield con, month
            return
        first = single_value(con.execute("SELECT min(closed_month) FROM binned_corpus")) or newest
    if not first <= month <= newest:
        raise PolarityError(f"There is no dictionary for {month}. Choose a month from {first} to {newest}.")
    from polarity_assets.orchestration.running import run_older_month

    log.info(f"Making the dictionary of {month} ...")
    run_older_month(home, month)
    with reading(home) as con:
        yield con, month
