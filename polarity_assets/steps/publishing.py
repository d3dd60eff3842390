"""Ends a build: publishes a consistent store, and knows whether another build would change anything."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from importlib import import_module

from duckdb import DuckDBPyConnection

from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log, progress_bar
from polarity_assets.steps.by_month import drop_month
from polarity_assets.steps.by_stock import closed_months
from polarity_assets.steps.context import Build
from polarity_assets.steps.graph import MONTH_STEPS, STOCK_STEPS, newest_month, refresh
from polarity_assets.text.lemmas import look_up
from polarity_assets.warehouse.connections import publish, reading, transaction
from polarity_assets.warehouse.fingerprints import fingerprint
from polarity_assets.warehouse.last_build import (
    LastBuild,
    dictionary_months,
    published_build,
    read_last_build,
    require_last_build,
)
from polarity_assets.warehouse.sql import insert_rows, single_value


def finish(build: Build, meanwhile: Callable[[], object] = lambda: None) -> LastBuild:
    """Brings the newest dictionary up to date and publishes it. `meanwhile` is called once it can be read."""
    with ThreadPoolExecutor(1) as other_core:
        # The first steps are SQL alone, so what the later ones need is loaded beside them.
        other_core.map(import_module, ("pandas", "scipy.sparse"))
        other_core.submit(look_up, "news")
        newest = newest_month(build)
    refresh(build, "fuzzy_dictionary", newest)
    con, request = build.con, build.request
    if request.every_month:
        months = closed_months(build)
        with progress_bar("older months", len(months), "months") as bar:
            for month in months:
                refresh(build, "fuzzy_dictionary", month)
                bar.update()
    record = LastBuild(
        month=newest,
        method=request.method_name,
        until=request.until,
        settings=request.settings_json,
        fingerprint=_build_fingerprint(build),
        built_at=datetime.now(UTC).replace(tzinfo=None),
    )
    with transaction(con):
        _drop_stale_months(build)
        _keep_previous_terms(build, record.month)
        con.execute("DELETE FROM last_build")
        con.execute("INSERT INTO last_build VALUES (?, ?, ?, ?, ?, ?)", record)
    terms = single_value(con.execute("SELECT count(*) FROM fuzzy_dictionary WHERE month = ?", [record.month]))

    def announce() -> None:
        log.info(
            f"Published the dictionary of {record.month}: {terms:,} terms, by the {record.method} method."
        )
        meanwhile()

    publish(con, build.home, announce)
    return record


def add_month(build: Build, month: str) -> None:
    """Publishes an older month beside the last build's, from the same evidence where that is still whole."""
    if _is_published(build.con, build.home):
        build.done.update((step.name, None) for step in STOCK_STEPS)
        refresh(build, "fuzzy_dictionary", month)
        publish(build.con, build.home)
    else:
        refresh(build, "fuzzy_dictionary", month)
        finish(build)


def unchanged_build(build: Build) -> LastBuild | None:
    """The last build, if it is published and neither data nor settings have changed since."""
    last = read_last_build(build.con)
    if not (last and last.fingerprint == _build_fingerprint(build) and _is_published(build.con, build.home)):
        return None
    if build.request.every_month and not dictionary_months(build.con) >= set(closed_months(build)):
        return None
    return last


def _is_published(con: DuckDBPyConnection, home: HomeFolder) -> bool:
    last = read_last_build(con)
    return last is not None and last == published_build(home)


def _build_fingerprint(build: Build) -> str:
    request = build.request.settings_json, build.request.method_name, build.request.until
    return f"{fingerprint(build.stored_inputs, request, build.method.learning_settings):016x}"


def _keep_previous_terms(build: Build, month: str) -> None:
    if not build.home.published_file.exists():
        return
    terms = "SELECT term, polarity FROM fuzzy_dictionary WHERE month = ? ORDER BY term"
    with reading(build.home) as published:
        before = published.sql(terms, params=[require_last_build(published).month]).to_arrow_table()
    if before != build.con.sql(terms, params=[month]).to_arrow_table():
        build.con.execute("DELETE FROM previous_terms")
        insert_rows(build.con, "previous_terms", before)


def _drop_stale_months(build: Build) -> None:
    """An older month that no longer agrees with the evidence goes. It is made again when asked for."""
    for step in MONTH_STEPS:
        made = build.con.execute("SELECT month, inputs FROM partitions WHERE asset = ?", [step.name])
        for month, inputs in made.fetchall():
            if (step.name, month) not in build.done and inputs != step.inputs(build, month):
                drop_month(build, step.name, month)
