"""The point-in-time signal: each item's score, and the daily series."""

from bisect import bisect_left
from functools import partial

from polarity_assets.errors import PolarityError
from polarity_assets.fuzzy import POLARITY
from polarity_assets.steps.by_stock import closed_months
from polarity_assets.steps.context import Build
from polarity_assets.steps.step import StockStep
from polarity_assets.warehouse.fingerprints import fingerprint
from polarity_assets.warehouse.last_build import dictionary_months
from polarity_assets.warehouse.sql import insert_rows, registered, run_model, stage_model


def _month_before(months: list[str], month: str) -> str | None:
    """The last of the sorted `months` that ended before `month` began."""
    at = bisect_left(months, month)
    return months[at - 1] if at else None


def _stage_wanted_scores(build: Build) -> None:
    import pyarrow as pa

    from polarity_assets.scoring.starter import starter_before

    con, closed = build.con, closed_months(build)
    made = "SELECT month, content FROM partitions WHERE asset = 'fuzzy_dictionary'"
    contents, scorers = dict(con.execute(made).fetchall()), {}
    for (month,) in con.execute("SELECT DISTINCT month FROM partitions WHERE asset = 'news'").fetchall():
        if known := _month_before(closed, month):
            scorers[month] = fingerprint(known, contents.get(known))
        elif (starter := starter_before(month)) is not None:
            scorers[month] = fingerprint(starter.last_month, starter.columns["polarity"])
    rows = {"month": pa.array(scorers, pa.string()), "content": pa.array(scorers.values(), pa.uint64())}
    with registered(con, "scorers", pa.table(rows)):
        stage_model(con, "signal/scored_news_inputs", "wanted")


def _score_news(build: Build) -> None:
    from polarity_assets.scoring.dictionary import Dictionary
    from polarity_assets.scoring.signal.items import NamedScorer, scored_items
    from polarity_assets.scoring.starter import starter_before

    def scorer_of(closed: list[str], month: str) -> NamedScorer | None:
        known = _month_before(closed, month)
        if known is None:
            return NamedScorer.of_starter(starter_before(month))
        if known not in dictionary_months(build.con):
            raise PolarityError(
                f"The news of {month} is scored by the dictionary of {known}, which has not been made. "
                "Materialize that partition of fuzzy_dictionary, or run `polarity score --by stock,day`."
            )
        terms = run_model(build.con, "scoring/dictionary_terms", month=known).to_arrow_table()
        return NamedScorer(Dictionary(terms), known)

    for rows in scored_items(build.con, partial(scorer_of, closed_months(build))):
        insert_rows(build.con, "scored_news", rows)


def _stage_wanted_days(build: Build) -> None:
    stage_model(
        build.con, "signal/daily_sentiment_inputs", "wanted", labels=build.request.settings.labels.polarity
    )


def _average_days(build: Build) -> None:
    import pyarrow.compute as pc

    from polarity_assets.scoring.signal.series import Grouping, series

    stage_model(build.con, "signal/sessions_in_scope", "items_in_scope")
    levels = POLARITY.level(build.request.settings.labels.polarity)
    days = series(build.con, "items_in_scope", Grouping(by_stock=True, unit="day"), levels)
    days = days.append_column("month", pc.strftime(days["day"], "%Y-%m"))
    insert_rows(build.con, "daily_sentiment", days.rename_columns({"stock": "ticker"}))


SCORED_NEWS = StockStep(
    name="scored_news",
    code_version=3,
    reads=("news", "fuzzy_dictionary"),
    stage_wanted=_stage_wanted_scores,
    compute=_score_news,
)
DAILY_SENTIMENT = StockStep(
    name="daily_sentiment",
    code_version=1,
    reads=("scored_news",),
    stage_wanted=_stage_wanted_days,
    compute=_average_days,
)
