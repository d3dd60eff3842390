"""The evidence: each item's price reaction, its terms, and their sums, by month and stock."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from importlib.metadata import version
from typing import TYPE_CHECKING, NamedTuple

from polarity_assets.errors import PolarityError
from polarity_assets.methods.method import Method
from polarity_assets.steps.cells import code_fingerprint
from polarity_assets.steps.context import Build
from polarity_assets.steps.sources import fingerprint_sources
from polarity_assets.steps.step import StockStep
from polarity_assets.warehouse.fingerprints import fingerprint, stage_survey
from polarity_assets.warehouse.sql import insert_model, insert_rows, run_model, stage_model

if TYPE_CHECKING:
    import pyarrow as pa

_BINNED_CORPUS_VERSION = 1
_ANALYSED_AT_ONCE = 10_000
_library_version = cache(version)


class EvidenceSteps(NamedTuple):
    weighted_news: StockStep
    analysed_news: StockStep
    binned_corpus: StockStep


def evidence_steps(method: Method) -> EvidenceSteps:
    versions = method.code_versions
    step = partial(StockStep, is_evidence=True)
    return EvidenceSteps(
        step("weighted_news", versions["weighted_news"], ("news", "prices"), _want_weights, _weigh),
        step("analysed_news", versions["analysed_news"], ("news",), _want_terms, _analyse, reuses_rows=True),
        step("binned_corpus", _BINNED_CORPUS_VERSION, ("weighted_news", "analysed_news"), _want_sums, _sum),
    )


def closed_months(build: Build) -> list[str]:
    """The months in which a news item's price window closed, oldest first."""
    rows = run_model(build.con, "evidence/closed_months", until=build.request.until).fetchall()
    return [month for (month,) in rows]


def require_closed_months(build: Build) -> list[str]:
    if months := closed_months(build):
        return months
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


def _want_weights(build: Build) -> None:
    fingerprint_sources(build)
    weighting = build.method.weighting
    stage_model(
        build.con,
        "inputs/weighted_news",
        "wanted",
        settings=fingerprint(build.request.method_name, weighting, _library_version("exchange_calendars")),
        uses_market=weighting.uses_market,
        further_sessions=weighting.parameters["further_sessions"],
        price_months_before=weighting.price_months_before,
        news_months_before=weighting.news_months_before,
    )


def _weigh(build: Build) -> None:
    model = f"{build.request.method_name}/weighted_news"
    insert_model(build.con, model, "weighted_news", **build.method.weighting.parameters)


def _want_terms(build: Build, survey: str = "partitions", table: str = "wanted") -> None:
    fingerprint_sources(build)
    method = build.request.method_name, build.method.analysis_settings
    settings = fingerprint(method, _library_version("lemminflect"))
    stage_model(build.con, "inputs/analysed_news", table, settings=settings, survey=survey)


def _analyse(build: Build) -> None:
    missing = _unanalysed_items(build)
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


def _unanalysed_items(build: Build) -> pa.Table:
    """Of the scope. A cell that has only gained items keeps its rows, and any other loses them."""
    con = build.con
    items = "SEMI JOIN scope USING (month, ticker) {} JOIN analysed_news USING (month, ticker, item_id)"
    stage_survey(con, "news", "surveyed", items.format("SEMI"))
    _want_terms(build, survey="surveyed", table="as_analysed")
    con.execute(
        """DELETE FROM analysed_news WHERE (month, ticker) IN (
            SELECT month, ticker FROM scope
            EXCEPT
            SELECT month, ticker FROM as_analysed INNER JOIN partitions AS made USING (month, ticker)
            WHERE made.asset = 'analysed_news' AND made.inputs = xor(as_analysed.inputs, ?::UBIGINT)
        )""",
        [code_fingerprint(evidence_steps(build.method).analysed_news)],
    )
    return con.sql(f"SELECT month, ticker, item_id FROM news {items.format('ANTI')}").to_arrow_table()


def _want_sums(build: Build) -> None:
    stage_model(build.con, "inputs/binned_corpus", "wanted", until=build.request.until)


def _sum(build: Build) -> None:
    insert_model(build.con, "evidence/binned_corpus", "binned_corpus", until=build.request.until)
