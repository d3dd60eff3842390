"""Starts Dagster only when there is something to do: loading it takes seconds."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log
from polarity_assets.safe_text import terminal_text
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets.warehouse.last_build import (
    dictionary_months,
    no_dictionary_error,
    require_published_build,
)
from polarity_assets.warehouse.sql import run_model, single_value

if TYPE_CHECKING:
    from polarity_assets.orchestration.running import Runner
    from polarity_assets.steps.context import Build


def build_if_stale(
    home: HomeFolder, method: str | None = None, until: date | None = None, every_month: bool = False
) -> None:
    from polarity_assets.queries.coverage import coverage_notes
    from polarity_assets.steps.context import Build
    from polarity_assets.steps.publishing import unchanged_build
    from polarity_assets.steps.request import Request

    request, done = Request.of(home, method, until, every_month), home.records_done_file
    with writing(home) as con:
        build = Build(home, con, request)
        if done.exists() and (last := unchanged_build(build)):
            log.info(f"Nothing has changed. The dictionary of {last.month} is up to date.")
        else:
            done.unlink(missing_ok=True)
            with _runner(build) as runner:
                try:
                    warnings = runner.build_all()
                except PolarityError:
                    # They may hold the cause, such as news under tickers that have no prices.
                    for note in coverage_notes(con):
                        log.warning("%s", terminal_text(note))
                    raise
            done.write_text(
                "".join(f"{terminal_text(line)}\n" for line in [*coverage_notes(con), *warnings]), "utf-8"
            )
        for line in done.read_text("utf-8").splitlines():
            log.warning("%s", line)


def build_signal(home: HomeFolder) -> None:
    """Publishes the point-in-time signal, with the last build's settings, unless it is published."""
    from polarity_assets.steps.signal_state import has_current_signal

    with reading(home) as con:
        if has_current_signal(con):
            return
    log.info("Making each month's dictionary, and scoring the news with the one before it ...")
    with _repeating_last_build(home) as runner:
        runner.add_signal()


@contextmanager
def reading_month(home: HomeFolder, as_of: str | None) -> Iterator[tuple[DuckDBPyConnection, str]]:
    """The published store, and the month to read: the newest, or an older one, made now if need be."""
    with reading(home) as con:
        newest = single_value(con.execute("SELECT month FROM last_build"))
        month = as_of or newest
        if month in dictionary_months(con):
            yield con, month
            return
        (first,), *_ = run_model(con, "evidence/closed_months", until=None).fetchall()
    if not first <= month <= newest:
        raise no_dictionary_error(month, first, newest)
    log.info(f"Making the dictionary of {month} ...")
    with _repeating_last_build(home) as runner:
        runner.add_months([month])
    with reading(home) as con:
        yield con, month


@contextmanager
def _repeating_last_build(home: HomeFolder) -> Iterator[Runner]:
    from polarity_assets.steps.context import Build
    from polarity_assets.steps.request import Request

    with writing(home) as con:
        request = Request.repeating(require_published_build(home))
        with _runner(Build(home, con, request)) as runner:
            yield runner


@contextmanager
def _runner(build: Build) -> Iterator[Runner]:
    from polarity_assets.orchestration.dead_runs import fail_dead_runs
    from polarity_assets.orchestration.local.instance import forget_old_history, open_instance
    from polarity_assets.orchestration.running import Runner

    with open_instance(build.home) as instance:
        fail_dead_runs(build.home, instance)
        yield Runner.of(instance, build)
        forget_old_history(instance)
