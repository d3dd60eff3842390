"""Publishes the store when its tables agree, and knows whether another build would change anything."""

from datetime import UTC, datetime

from duckdb import DuckDBPyConnection

from polarity_assets.progress import log
from polarity_assets.steps.by_month import method_fingerprint
from polarity_assets.steps.by_stock import closed_months, evidence_steps
from polarity_assets.steps.cells import Cells, require_current, stale_cells
from polarity_assets.steps.context import Build
from polarity_assets.steps.months import current_months, drop_stale_months
from polarity_assets.steps.sources import SOURCES
from polarity_assets.warehouse.connections import publish, reading, transaction
from polarity_assets.warehouse.fingerprints import content_sql, fingerprint
from polarity_assets.warehouse.last_build import (
    LastBuild,
    dictionary_months,
    published_build,
    read_last_build,
    require_last_build,
)
from polarity_assets.warehouse.sql import insert_rows, run_model, single_row, single_value

_NOT_FROM_NEWS = {"starter": "the starter", "lexicon": "the prior's word list", "pinned": "pins"}


def require_evidence(build: Build, last_month: str) -> None:
    """Monthly steps learn from the last build's evidence while it is whole, or else from current evidence."""
    if not holds_last_build(build):
        require_current(build, evidence_steps(build.method), Cells(last_month=last_month))


def holds_last_build(build: Build) -> bool:
    """Whether the evidence is as the last build left it, and that build had this method and settings."""
    last = read_last_build(build.con)
    return last is not None and last.fingerprint.startswith(_request_fingerprint(build))


def settle(build: Build) -> bool:
    """Drops stale months and notes the build in `last_build`. False if the newest dictionary is not made."""
    con, request, last = build.con, build.request, read_last_build(build.con)
    months = closed_months(build)
    if not (months and months[-1] in current_months(build)["fuzzy_dictionary"]):
        return False
    is_new = last is None or last.fingerprint != _build_fingerprint(build)
    if is_new and any(stale_cells(build, step) for step in evidence_steps(build.method)):
        if not holds_last_build(build):
            return False
        # An import has yet to be built. Older months can still join the last build.
        is_new = False
    with transaction(con):
        drop_stale_months(build)
        if is_new:
            _keep_previous_terms(build, months[-1])
            record = LastBuild(
                month=months[-1],
                method=request.method_name,
                until=request.until,
                settings=request.settings_json,
                fingerprint=_build_fingerprint(build),
                built_at=datetime.now(UTC).replace(tzinfo=None),
            )
            con.execute("DELETE FROM last_build")
            con.execute("INSERT INTO last_build VALUES (?, ?, ?, ?, ?, ?)", record)
    return True


def publish_build(build: Build, only_changes: bool = True) -> None:
    """Replaces the readers' copy with a settled store."""
    last, before = require_last_build(build.con), published_build(build.home)
    if only_changes and _is_published(build):
        return
    publish(build.con, build.home)
    if last != before:
        log.info(f"Published the dictionary of {last.month}: {_describe_terms(build.con, last)}")


def unchanged_build(build: Build) -> LastBuild | None:
    """The last build, if it is published and neither data nor settings have changed since."""
    last = read_last_build(build.con)
    if not (last and last.fingerprint == _build_fingerprint(build) and _is_published(build)):
        return None
    if build.request.every_month and not dictionary_months(build.con) >= set(closed_months(build)):
        return None
    return last if last.month in dictionary_months(build.con) else None


def _describe_terms(con: DuckDBPyConnection, last: LastBuild) -> str:
    origins = dict(run_model(con, "dictionary/term_origins", month=last.month).fetchall())
    from_news = sum(terms for origin, terms in origins.items() if origin not in _NOT_FROM_NEWS)
    others = "".join(f", {name} {origins[key]:,}" for key, name in _NOT_FROM_NEWS.items() if key in origins)
    return (
        f"{sum(origins.values()):,} terms, by the {last.method} method. "
        f"This home's news decided {from_news:,} of them{others}."
    )


def _is_published(build: Build) -> bool:
    def state(con: DuckDBPyConnection) -> object:
        return single_row(run_model(con, "inputs/built_state"))

    if not build.home.published_file.exists():
        return False
    with reading(build.home) as published:
        return state(published) == state(build.con)


def _request_fingerprint(build: Build) -> str:
    return f"{fingerprint(method_fingerprint(build), build.request.until):016x}"


def _build_fingerprint(build: Build) -> str:
    """That of the request, followed by that of the tables that import and harvest write."""
    queries = [f"SELECT sum(hash(surveyed)) FROM {build.survey(source)} AS surveyed" for source in SOURCES]
    queries.append(f"SELECT {content_sql('stocks')} FROM stocks")
    stored = [single_value(build.con.execute(query)) for query in queries]
    return f"{_request_fingerprint(build)}-{fingerprint(stored):016x}"


def _keep_previous_terms(build: Build, month: str) -> None:
    if not build.home.published_file.exists():
        return
    terms = "SELECT term, polarity FROM fuzzy_dictionary WHERE month = ? ORDER BY term"
    with reading(build.home) as published:
        before = published.sql(terms, params=[require_last_build(published).month]).to_arrow_table()
    if before != build.con.sql(terms, params=[month]).to_arrow_table():
        build.con.execute("DELETE FROM previous_terms")
        insert_rows(build.con, "previous_terms", before)
