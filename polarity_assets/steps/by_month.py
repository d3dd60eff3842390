"""The assets that pool all stocks, each as it was known at the end of a month."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import TYPE_CHECKING

from polarity_assets.steps.context import Build
from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.fingerprints import content_sql, fingerprint, known_by
from polarity_assets.warehouse.sql import registered

if TYPE_CHECKING:
    import pyarrow as pa

_EVIDENCE = ["weighted_news", "analysed_news", "binned_corpus"]


def guiding_inputs(build: Build, month: str) -> int:
    content, _ = known_by(build.con, _EVIDENCE, month)
    method = build.request.method_name, build.method.learning_settings
    return fingerprint(content, build.as_of(month).cutoff, method)


def disseminated_inputs(build: Build, month: str) -> int:
    return fingerprint(guiding_inputs(build, month), vector_inputs(build, month))


def dictionary_inputs(build: Build, month: str) -> int:
    return fingerprint(disseminated_inputs(build, month), build.request.settings.labels)


def vector_inputs(build: Build, month: str) -> int:
    cutoff = _vector_cutoff(build, month)
    content, _ = known_by(build.con, ["analysed_news"], f"{cutoff:%Y-%m}")
    return fingerprint(content, cutoff, build.request.settings.vectors)


def guiding_polarity(build: Build, month: str) -> "pa.Table":
    return build.method.guiding_polarity(build.as_of(month))


def glove_vectors(build: Build, month: str) -> "pa.Table":
    from polarity_assets.methods.glove.vectors import word_vectors

    return word_vectors(build.con, _vector_cutoff(build, month), build.request.settings.vectors)


def disseminated(build: Build, month: str) -> "pa.Table":
    return build.method.disseminated(build.as_of(month))


def fuzzy_dictionary(build: Build, month: str) -> "pa.Table":
    from polarity_assets.steps.labelling import with_labels

    return with_labels(build.method.dictionary(build.as_of(month)), build.request.settings.labels)


def refresh_month(build: Build, asset: str, month: str, inputs: int, make: Callable[[], "pa.Table"]) -> None:
    """Replaces an asset's month with what `make` returns, unless it was made from these inputs."""
    con, key = build.con, {"asset": asset, "month": month, "inputs": inputs}
    made = "FROM partitions WHERE asset = $asset AND month = $month AND inputs = $inputs"
    if con.execute(made, key).fetchall():
        return
    rows = make()
    with transaction(con), registered(con, "new_rows", rows):
        drop_month(build, asset, month)
        con.execute("DELETE FROM last_build WHERE month = ?", [month])
        con.execute(f"INSERT INTO {asset} BY NAME SELECT ? AS month, * FROM new_rows", [month])
        con.execute(
            f"""INSERT INTO partitions
            SELECT $asset, $month, '', $inputs, {content_sql(asset)}, count(*)
            FROM {asset} WHERE month = $month""",
            key,
        )


def drop_month(build: Build, asset: str, month: str) -> None:
    build.con.execute(f"DELETE FROM {asset} WHERE month = ?", [month])
    build.con.execute("DELETE FROM partitions WHERE asset = ? AND month = ?", [asset, month])


def _vector_cutoff(build: Build, month: str) -> date:
    previous_month_end = date.fromisoformat(f"{month}-01") - timedelta(days=1)
    _, earlier_items = known_by(build.con, ["analysed_news"], f"{previous_month_end:%Y-%m}")
    cutoff = build.as_of(month).cutoff
    if earlier_items >= build.request.settings.vectors.monthly_refit_from:
        return min(previous_month_end, cutoff)
    return cutoff
