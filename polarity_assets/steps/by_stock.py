"""The assets that are partitioned by month and stock. Only partitions whose inputs changed are made."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

from polarity_assets.errors import PolarityError
from polarity_assets.methods.reaction.settled_sums import refresh_settled_sums
from polarity_assets.progress import progress_bar
from polarity_assets.steps.context import Build
from polarity_assets.steps.listings import refresh_listings
from polarity_assets.warehouse.connections import transaction
from polarity_assets.warehouse.fingerprints import content_sql, fingerprint, stage_survey
from polarity_assets.warehouse.sql import insert_model, insert_rows, run_model, single_value, stage_model

if TYPE_CHECKING:
    import pyarrow as pa

# One transaction makes about this many items' rows, which bounds memory and the work that a kill loses.
_BATCH_ITEMS = 100_000
_ANALYSED_AT_ONCE = 10_000
_IN_SCOPE = "(month, ticker) IN (SELECT month, ticker FROM scope)"


def refresh_prices(build: Build) -> None:
    _record_survey(build, "prices")


def refresh_news(build: Build) -> None:
    _record_survey(build, "news")
    refresh_listings(build.con)


def refresh_weighted_news(build: Build) -> None:
    weighting, model = build.method.weighting, f"{build.request.method_name}/weighted_news"
    _refresh(
        build.con,
        "weighted_news",
        lambda: _replace_scope(build.con, "weighted_news", model, **weighting.parameters),
        settings=fingerprint(model, weighting),
        uses_market=weighting.uses_market,
        further_sessions=weighting.parameters["further_sessions"],
        price_months_before=weighting.price_months_before,
        news_months_before=weighting.news_months_before,
    )


def refresh_analysed_news(build: Build) -> None:
    def analyse() -> None:
        missing = _unanalysed_items(build.con, settings)
        # A second cursor streams the texts while the first one writes. It sees no temporary tables.
        with build.con.cursor() as cursor, ThreadPoolExecutor(1) as writer:
            cursor.register("scope", missing)
            written = writer.submit(lambda: None)
            for items in run_model(cursor, "evidence/news_to_analyse").to_arrow_reader(_ANALYSED_AT_ONCE):
                rows = build.method.analyse(items)
                for name in ("month", "ticker", "item_id", "published_on"):
                    rows = rows.append_column(name, items[name])
                # One batch is written while the next is analysed.
                written.result()
                written = writer.submit(insert_rows, build.con, "analysed_news", rows)
            written.result()

    settings = fingerprint(build.request.method_name, build.method.analysis_settings)
    _refresh(build.con, "analysed_news", analyse, settings=settings, survey="partitions")


def refresh_binned_corpus(build: Build) -> None:
    until = build.request.until
    _refresh(
        build.con,
        "binned_corpus",
        lambda: _replace_scope(build.con, "binned_corpus", "evidence/binned_corpus", until=until),
        settings=fingerprint(),
        until=until,
    )
    if build.request.method_name == "reaction":
        refresh_settled_sums(build.con)


def closed_months(build: Build) -> list[str]:
    return [
        month
        for (month,) in run_model(build.con, "evidence/closed_months", until=build.request.until).fetchall()
    ]


def newest_closed_month(build: Build) -> str:
    if months := closed_months(build):
        return months[-1]
    reasons = run_model(build.con, "status/news_outcomes", until=build.request.until).fetchall()
    if not reasons:
        raise PolarityError(
            "There is no news yet. Add some with `polarity import news` or `polarity harvest`."
        )
    counts = "; ".join(f"{outcome}: {items:,}" for outcome, items in reasons)
    raise PolarityError(
        f"No news item has a price reaction to learn from ({counts}). Add prices that cover the days "
        "around the news, under the same tickers, with `polarity import prices` or `polarity harvest`."
    )


def _unanalysed_items(con: DuckDBPyConnection, settings: int) -> "pa.Table":
    """Of the scope. A partition that has only gained items keeps its rows, and any other loses them."""
    items = "SEMI JOIN scope USING (month, ticker) {} JOIN analysed_news USING (month, ticker, item_id)"
    stage_survey(con, "news", "surveyed", items.format("SEMI"))
    stage_model(con, "inputs/analysed_news", "as_analysed", settings=settings, survey="surveyed")
    con.execute(
        """DELETE FROM analysed_news WHERE (month, ticker) IN (
            SELECT month, ticker FROM scope
            EXCEPT SELECT month, ticker FROM as_analysed SEMI JOIN partitions USING (month, ticker, inputs)
        )"""
    )
    return con.sql(f"SELECT month, ticker, item_id FROM news {items.format('ANTI')}").to_arrow_table()


def _record_survey(build: Build, table: str) -> None:
    con, survey = build.con, build.survey(table)
    current = f"SELECT rowid FROM partitions SEMI JOIN {survey} USING (asset, month, ticker, content)"
    with transaction(con):
        con.execute(f"DELETE FROM partitions WHERE asset = ? AND rowid NOT IN ({current})", [table])
        con.execute(f"INSERT INTO partitions FROM {survey} ANTI JOIN partitions USING (asset, month, ticker)")


def _refresh(con: DuckDBPyConnection, asset: str, remake: Callable[[], None], **inputs: Any) -> None:
    """Replaces the stale partitions. `remake` renews the rows of those in the temporary table `scope`."""
    stage_model(con, f"inputs/{asset}", "wanted", **inputs)
    con.execute(
        """CREATE OR REPLACE TEMP TABLE scope AS
        SELECT month, ticker FROM partitions ANTI JOIN wanted USING (month, ticker) WHERE asset = ?""",
        [asset],
    )
    if single_value(con.execute("SELECT count(*) FROM scope")):
        with transaction(con):
            con.execute(f"DELETE FROM {asset} WHERE {_IN_SCOPE}")
            _forget_scope(con, asset)

    stage_model(con, "inputs/stale_partitions", "stale", asset=asset, batch_rows=_BATCH_ITEMS)
    batches = con.execute("SELECT batch, sum(row_count) FROM stale GROUP BY batch ORDER BY batch").fetchall()
    with progress_bar(asset, sum(items for _, items in batches), "items") as bar:
        for batch, items in batches:
            con.execute("CREATE OR REPLACE TEMP TABLE scope AS FROM stale WHERE batch = ?", [batch])
            with transaction(con):
                remake()
                _forget_scope(con, asset)
                _record_scope(con, asset)
            bar.update(items)


def _replace_scope(con: DuckDBPyConnection, asset: str, model: str, **parameters: Any) -> None:
    con.execute(f"DELETE FROM {asset} WHERE {_IN_SCOPE}")
    insert_model(con, model, asset, **parameters)


def _forget_scope(con: DuckDBPyConnection, asset: str) -> None:
    con.execute("DELETE FROM last_build")
    con.execute(f"DELETE FROM partitions WHERE asset = ? AND {_IN_SCOPE}", [asset])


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
