"""A term's lineage, asked for in the Launchpad and read in the run's log."""

from dagster import (
    Config,
    Failure,
    JobDefinition,
    MetadataValue,
    OpExecutionContext,
    Output,
    in_process_executor,
    job,
    op,
)
from pydantic import Field

from polarity_assets.errors import PolarityError
from polarity_assets.orchestration.markdown import markdown_table
from polarity_assets.orchestration.on_demand import reading_month
from polarity_assets.orchestration.pipeline import Pipeline
from polarity_assets.queries.account_text import account_lines
from polarity_assets.queries.accounts import Account, Row
from polarity_assets.queries.explanation import Explanation
from polarity_assets.queries.snippets import marked
from polarity_assets.safe_text import terminal_text

_PARTS_SHOWN = 20


class Question(Config):
    term: str = Field(description="A word or phrase, in any inflection or case.")
    as_of: str = Field("", pattern=r"^(\d{4}-\d{2})?$", description="YYYY-MM. Empty: the newest month.")
    top: int = Field(12, ge=0, description="How many news items to show. 0: all of them.")


def explain_term_job(pipeline: Pipeline) -> JobDefinition:
    @op(name=pipeline.name("lineage"), description="Shows the news behind a term's polarity.")
    def lineage(context: OpExecutionContext, config: Question) -> Output[None]:
        return _lineage(context, pipeline, config)

    @job(
        name=pipeline.name("explain_term"),
        executor_def=in_process_executor,
        config={"ops": {lineage.name: {"config": {"term": "recall"}}}},
        description="Why a term has its polarity. Type the term in the Launchpad.",
    )
    def explain_term() -> None:
        lineage()

    return explain_term


def _lineage(context: OpExecutionContext, pipeline: Pipeline, config: Question) -> Output[None]:
    try:
        with reading_month(pipeline.home, config.as_of or None) as (con, month):
            explanation = Explanation.of(pipeline.home, con, month, config.term)
            account = explanation.account(config.top or None)
            breakdowns = {
                f"by_{by}": markdown_table(
                    (by, "news items", "contribution"),
                    explanation.breakdown(by, _PARTS_SHOWN, account.wording),
                )
                for by in ("source", "stock", "month")
            }
    except PolarityError as error:
        raise Failure(str(error), allow_retries=False) from None
    heading = [account.entry.summary(), account.support]
    context.log.info(
        "\n".join(map(terminal_text, [*heading, *(line.text for line in account_lines(account))]))
    )
    summary = " ".join(filter(None, [*heading, account.borrowing_sentence]))
    shown = {"summary": MetadataValue.text(summary), "news": _account_table(account)}
    return Output(None, metadata=shown | breakdowns)


def _account_table(account: Account) -> MetadataValue:
    """Its rows add up to the last one."""
    columns = ("share", "headline", "in its text", "stock", "time", "reaction", "link")
    blanks = [None] * (len(columns) - 2)
    rows: list[tuple[str | None, ...]] = []
    for item in account.news:
        texts = marked(item.headline), marked(item.excerpt)
        rows.append((account.written(item.share), *texts, item.ticker, item.time, item.reaction, item.link))
    borrowed = [
        Row(f"borrowed from “{each.text}”: {each.detail}", each.share) for each in account.shown_sources
    ]
    for name, share in (*account.more_news, *borrowed, *account.other_borrowing, *account.prior):
        rows.append((account.written(share), name, *blanks))
    rows.append((account.written_total, "in all: the polarity", *blanks))
    return markdown_table(columns, rows)
