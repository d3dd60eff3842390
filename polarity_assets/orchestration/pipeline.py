"""A home as one set of definitions sees it: its names, its partitions and its method."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from dagster import (
    AllPartitionMapping,
    AssetDep,
    AssetKey,
    AssetsDefinition,
    BackfillPolicy,
    BetaWarning,
    PartitionsDefinition,
    asset,
)

from polarity_assets.home_folder import HomeFolder
from polarity_assets.methods.method import Method, load_method
from polarity_assets.orchestration.assets.metadata import definition_metadata
from polarity_assets.orchestration.grid import Grid
from polarity_assets.orchestration.partitions import by_month, by_month_and_stock
from polarity_assets.orchestration.resources import Warehouse
from polarity_assets.steps.by_month import MonthSteps
from polarity_assets.steps.request import Request
from polarity_assets.steps.step import Step
from polarity_assets.warehouse.tables import TABLES

# Without that policy a range of partitions would take a run for each. Dagster itself passes `owners`.
warnings.filterwarnings("ignore", "Parameter `(backfill_policy|owners)`", BetaWarning)

AssetDecorator = Callable[[Callable[..., Any]], AssetsDefinition]


@dataclass(frozen=True)
class Pipeline:
    home: HomeFolder
    request: Request
    grid: Grid
    key_prefix: tuple[str, ...] = ()
    upstream: Mapping[str, AssetKey] = field(default_factory=dict)
    """The team's own assets that hold the news or the prices."""

    @cached_property
    def method(self) -> Method:
        return load_method(self.request.method_name, self.request.settings, self.home)

    @property
    def harvests(self) -> bool:
        return self.request.settings.sources.has_sources

    @cached_property
    def cell_partitions(self) -> PartitionsDefinition:
        return by_month_and_stock(self.grid, open_ended=self.harvests)

    @cached_property
    def month_partitions(self) -> PartitionsDefinition:
        return by_month(self.grid.learned_months, open_ended=self.harvests)

    def key(self, name: str) -> AssetKey:
        return AssetKey([*self.key_prefix, name])

    def name(self, name: str) -> str:
        """Of a job, op, schedule, sensor or resource, so that it collides with none of a team's."""
        return "_".join([*self.key_prefix, name])

    @property
    def group(self) -> str:
        """One group, since the UI draws several as closed boxes."""
        return "_".join(self.key_prefix) or "polarity"

    @property
    def resource_key(self) -> str:
        return self.name("warehouse")

    def warehouse(self, context: Any) -> Warehouse:
        return getattr(context.resources, self.resource_key)

    def step_asset(self, step: Step) -> AssetDecorator:
        return self.table_asset(step.name, step.reads, self.code_version(step))

    def code_version(self, step: Step) -> str:
        return f"{self.request.method_name}-{step.code_version}"

    def asset(self, name: str, description: str, kind: str = "duckdb", **options: Any) -> AssetDecorator:
        return asset(
            key=self.key(name),
            description=description,
            group_name=self.group,
            kinds={kind},
            required_resource_keys={self.resource_key},
            **options,
        )

    def table_asset(self, name: str, reads: Sequence[str], code_version: str) -> AssetDecorator:
        """Declares the function that makes a table of the store. The table's key gives the partitions."""
        partitions = self.partitions(name)
        return self.asset(
            name,
            TABLES[name].description,
            deps=[self._dependency(read, partitions) for read in reads],
            code_version=code_version,
            partitions_def=partitions,
            backfill_policy=BackfillPolicy.single_run() if partitions else None,
            metadata=definition_metadata(name, self.request.method_name, {r: self.key(r) for r in reads}),
        )

    def partitions(self, name: str) -> PartitionsDefinition | None:
        if name in MonthSteps._fields:
            return self.month_partitions
        has_cells = name in TABLES and {"month", "ticker"} <= {column.name for column in TABLES[name].columns}
        return self.cell_partitions if has_cells else None

    def _dependency(self, read: str, partitions: PartitionsDefinition | None) -> AssetDep:
        """Between cells and months the work spans all earlier months, which no narrower mapping covers."""
        upstream = self.partitions(read)
        spans_months = upstream is not None and partitions is not None and upstream is not partitions
        return AssetDep(self.key(read), partition_mapping=AllPartitionMapping() if spans_months else None)
