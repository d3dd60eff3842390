"""A grid as Dagster's partitions, and the tags that ask for a range of them."""

from collections.abc import Sequence

from dagster import (
    MonthlyPartitionsDefinition,
    MultiPartitionsDefinition,
    PartitionsDefinition,
    StaticPartitionsDefinition,
)

from polarity_assets.orchestration.grid import Grid, add_months


def by_month(months: Sequence[str], open_ended: bool) -> MonthlyPartitionsDefinition:
    """Open-ended months run to the current one, for a home whose data keeps coming."""
    end = None if open_ended else add_months(months[-1], 1)
    return MonthlyPartitionsDefinition(start_date=months[0], end_date=end, fmt="%Y-%m", end_offset=1)


def by_month_and_stock(grid: Grid, open_ended: bool) -> PartitionsDefinition:
    months = by_month(grid.months, open_ended)
    if not grid.shows_stocks:
        return months
    return MultiPartitionsDefinition({"month": months, "stock": StaticPartitionsDefinition(grid.tickers)})


def range_tags(first_key: str, last_key: str) -> dict[str, str]:
    """Over months and stocks, a range is each of its months of each of its stocks."""
    return {
        "dagster/asset_partition_range_start": first_key,
        "dagster/asset_partition_range_end": last_key,
    }
