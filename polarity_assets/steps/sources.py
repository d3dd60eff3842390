"""News and prices, which import and harvest write. A build only fingerprints their cells."""

from polarity_assets.steps.cells import IN_CELLS, Cells
from polarity_assets.steps.context import Build
from polarity_assets.steps.listings import refresh_listings
from polarity_assets.warehouse.connections import transaction

SOURCES = ("news", "prices")


def fingerprint_sources(build: Build) -> None:
    """Brings their rows in `partitions` up to date, and the stocks' exchanges and trading days."""
    if "listings" not in build.staged:
        for source in SOURCES:
            _store_survey(build, source, source, Cells())
        refresh_listings(build.con)
        build.staged["listings"] = ()


def changed_cells(build: Build, source: str) -> list[tuple[str, str]]:
    """Those that have changed since the source's asset was last materialized for them. Writes nothing."""
    return build.con.execute(
        f"""SELECT DISTINCT month, ticker
        FROM {build.survey(source)} AS stored
        FULL JOIN (FROM partitions WHERE asset = ?) AS seen USING (month, ticker)
        WHERE stored.content IS DISTINCT FROM seen.content""",
        [_as_materialized(source)],
    ).fetchall()


def note_materialized(build: Build, source: str, cells: Cells) -> None:
    fingerprint_sources(build)
    _store_survey(build, source, _as_materialized(source), cells)


def _as_materialized(source: str) -> str:
    return f"{source} as materialized"


def _store_survey(build: Build, source: str, name: str, cells: Cells) -> None:
    con, survey, parameters = build.con, build.survey(source), {"asset": name, **cells._asdict()}
    with transaction(con):
        con.execute(
            f"""DELETE FROM partitions WHERE rowid IN (
                SELECT rowid FROM partitions ANTI JOIN {survey} USING (month, ticker, content)
                WHERE asset = $asset
                    AND ({IN_CELLS} OR (month, ticker) NOT IN (SELECT month, ticker FROM {survey}))
            )""",
            parameters,
        )
        con.execute(
            f"""INSERT INTO partitions
            SELECT * REPLACE ($asset AS asset) FROM {survey}
            ANTI JOIN (FROM partitions WHERE asset = $asset) USING (month, ticker)
            WHERE {IN_CELLS}""",
            parameters,
        )
