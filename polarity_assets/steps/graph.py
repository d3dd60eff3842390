"""The asset graph: the one place where the steps are ordered."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from polarity_assets.steps import by_month, by_stock
from polarity_assets.steps.context import Build

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True)
class Step:
    name: str
    """Of the asset and of its table."""
    group: str
    upstream: tuple[str, ...]


@dataclass(frozen=True)
class StockStep(Step):
    """Partitioned by month and stock. Brings all of its stale partitions up to date at once."""

    refresh: Callable[[Build], None]


@dataclass(frozen=True)
class MonthStep(Step):
    """Partitioned by month."""

    inputs: Callable[[Build, str], int]
    make: Callable[[Build, str], "pa.Table"]


# Each step comes after those that it reads. The groups are the stages of the paper's Figure 1.
_STEPS: tuple[StockStep | MonthStep, ...] = (
    StockStep("prices", "data_gathering", (), by_stock.refresh_prices),
    StockStep("news", "data_gathering", (), by_stock.refresh_news),
    StockStep("weighted_news", "weighted_collection", ("prices", "news"), by_stock.refresh_weighted_news),
    StockStep("analysed_news", "term_importance", ("news",), by_stock.refresh_analysed_news),
    StockStep(
        "binned_corpus", "term_importance", ("weighted_news", "analysed_news"), by_stock.refresh_binned_corpus
    ),
    MonthStep(
        "guiding_polarity",
        "term_importance",
        ("binned_corpus",),
        by_month.guiding_inputs,
        by_month.guiding_polarity,
    ),
    MonthStep(
        "glove_vectors", "dissemination", ("analysed_news",), by_month.vector_inputs, by_month.glove_vectors
    ),
    MonthStep(
        "disseminated",
        "dissemination",
        ("glove_vectors", "guiding_polarity"),
        by_month.disseminated_inputs,
        by_month.disseminated,
    ),
    MonthStep(
        "fuzzy_dictionary",
        "fuzzy_mapping",
        ("disseminated", "guiding_polarity"),
        by_month.dictionary_inputs,
        by_month.fuzzy_dictionary,
    ),
)
STEPS = {step.name: step for step in _STEPS}
STOCK_STEPS = [step for step in _STEPS if isinstance(step, StockStep)]
MONTH_STEPS = [step for step in _STEPS if isinstance(step, MonthStep)]


def refresh(build: Build, name: str, month: str | None = None) -> None:
    """Brings an asset up to date, after all that it is made from. The default month is the newest."""
    step = STEPS[name]
    month = (month or newest_month(build)) if isinstance(step, MonthStep) else None
    if (name, month) in build.done:
        return
    for upstream in step.upstream:
        refresh(build, upstream, month)
    if isinstance(step, StockStep):
        step.refresh(build)
    elif month:
        by_month.refresh_month(build, name, month, step.inputs(build, month), lambda: step.make(build, month))
    build.done.add((name, month))


def newest_month(build: Build) -> str:
    """The newest month in which a window closed."""
    refresh(build, "weighted_news")
    return by_stock.newest_closed_month(build)
