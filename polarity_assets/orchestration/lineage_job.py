"""A term's lineage, asked for in the Launchpad and read in the run's log."""

from dagster import Config, Failure, MetadataValue, OpExecutionContext, Output, in_process_executor, job, op
from pydantic import Field

from polarity_assets.errors import PolarityError
from polarity_assets.orchestration.markdown import markdown_table
from polarity_assets.orchestration.on_demand import reading_month
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.queries.explanation import Explanation
from polarity_assets.safe_text import terminal_text

_SHOWN = """
    contribution, coalesce(headline, '(prior)') AS headline, ticker, time,
    start_price, end_price, move, via, link
"""


class Question(Config):
    term: str = Field(description="A word or phrase, in any inflection or case.")
    as_of: str = Field("", pattern=r"^(\d{4}-\d{2})?$", description="YYYY-MM. Empty: the newest month.")
    top: int = Field(12, ge=1, le=1000, description="How many news items to show.")


@op(description="Shows the news behind a term's polarity.")
def lineage(context: OpExecutionContext, warehouse: Warehouse, config: Question) -> Output[None]:
    try:
        with reading_month(warehouse.home, config.as_of or None) as (con, month):
            explanation = Explanation.of(warehouse.home, con, month, config.term)
            result = explanation.shares(config.top).select(_SHOWN)
            columns, shares = result.columns, result.fetchall()
            breakdowns = {
                f"by_{by}": markdown_table((by, "news items", "contribution"), explanation.breakdown(by)[:20])
                for by in ("source", "stock", "month")
            }
    except PolarityError as error:
        raise Failure(str(error), allow_retries=False) from None
    entry = explanation.entry
    news = [dict(zip(columns, share, strict=True)) for share in shares]
    lines = [
        "{contribution:+.4f}  {ticker}  {time}  {move:+.1%}  {headline}".format(**item)
        for item in news
        if item["ticker"]
    ]
    context.log.info("\n".join(map(terminal_text, [f"{entry.term}: {entry.summary()}", *lines])))
    summary = {"summary": MetadataValue.text(entry.summary()), "news": markdown_table(columns, shares)}
    return Output(None, metadata=summary | breakdowns)


@job(
    executor_def=in_process_executor,
    config={"ops": {"lineage": {"config": {"term": "recall"}}}},
    description="Why a term has its polarity. Type the term in the Launchpad.",
)
def explain_term() -> None:
    lineage()
