"""A grid as Dagster's partitions, and the tags that ask for a range of them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from dagster import (
    MonthlyPartitionsDefinition,
    MultiPartitionsDefinition,
    PartitionKeyRange,
    PartitionsDefinition,
    StaticPartitionsDefinition,
)

from polarity_assets.orchestration.grid import Grid, add_months


class _Cells(MultiPartitionsDefinition):
    """Remembers its keys, which Dagster would make again several times in every step."""

    def get_tags_for_partition_key(self, partition_key: str) -> dict[str, str]:
        """With no tag for the month or the stock, which would cut a job's backfill to its first cell."""
        return {"dagster/partition": partition_key}

    @cached_property
    def _keys_by_range(self) -> dict[PartitionKeyRange, Sequence[str]]:
        return {}

    def get_partition_keys_in_range(
        self, partition_key_range: PartitionKeyRange, *args: Any, **kwargs: Any
    ) -> Any:
        if partition_key_range not in self._keys_by_range:
            keys = super().get_partition_keys_in_range(partition_key_range, *args, **kwargs)
            self._keys_by_range[partition_key_range] = keys
        return list(self._keys_by_range[partition_key_range])

    def get_partition_keys(self, *args: Any, **kwargs: Any) -> Any:
        months, stocks = (
            each.partitions_def.get_partition_keys(*args, **kwargs) for each in self.partitions_defs
        )
        if not months:
            return []
        return self.get_partition_keys_in_range(
            PartitionKeyRange(f"{months[0]}|{stocks[0]}", f"{months[-1]}|{stocks[-1]}")
        )


def by_month(months: Sequence[str], open_ended: bool) -> MonthlyPartitionsDefinition:
    """Open-ended months run to the current one, for a home whose data keeps coming."""
    end = None if open_ended else add_months(months[-1], 1)
    return MonthlyPartitionsDefinition(start_date=months[0], end_date=end, fmt="%Y-%m", end_offset=1)


def by_month_and_stock(grid: Grid, open_ended: bool) -> PartitionsDefinition:
    months = by_month(grid.months, open_ended)
    if not grid.shows_stocks:
        return months
    return _Cells({"month": months, "stock": StaticPartitionsDefinition(grid.tickers)})


def range_tags(first_key: str, last_key: str) -> dict[str, str]:
    """Over months and stocks, a range is each of its months of each of its stocks."""
    return {
        "dagster/asset_partition_range_start": first_key,
        "dagster/asset_partition_range_end": last_key,
    }
