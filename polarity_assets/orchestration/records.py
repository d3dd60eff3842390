"""Makes Dagster's record of partitions agree with the store's.

Each record carries its partition's fingerprint as its data version. So only what changed is recorded,
and a run that was stopped is carried on by the next, with no state of its own.
"""

import time
from collections.abc import Collection, Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import NamedTuple

from dagster import (
    AssetKey,
    AssetMaterialization,
    DagsterEvent,
    DagsterEventType,
    DagsterInstance,
    EventLogEntry,
    MetadataValue,
    OpExecutionContext,
    RunsFilter,
)
from dagster._core.definitions.data_version import DATA_VERSION_TAG
from dagster._core.events import StepMaterializationData

from polarity_assets.orchestration.event_log import BatchingEventLog
from polarity_assets.orchestration.metadata import materialization_metadata
from polarity_assets.orchestration.partitions import Grid, key_text, partition_key
from polarity_assets.progress import progress_bar
from polarity_assets.steps.context import Build
from polarity_assets.steps.graph import STEPS
from polarity_assets.warehouse.sql import run_model

NO_VERSION = "none"
"""Of a partition that was asked for and holds nothing, or that was made as one of a range."""

_BATCH = 2_000
_HISTORY_KEPT = timedelta(days=30)


class Partition(NamedTuple):
    month: str
    ticker: str
    version: str
    rows: int


def stored_partitions(build: Build, asset: str, by_stock: bool) -> dict[str, Partition]:
    rows = run_model(build.con, "inputs/partition_versions", asset=asset, by_stock=by_stock).fetchall()
    return {key_text(row[0], row[1]): Partition(*row) for row in rows}


def record_partitions(
    context: OpExecutionContext,
    build: Build,
    assets: Collection[str] = STEPS,
    left_to_dagster: Collection[tuple[str, str]] = (),
) -> int:
    """Returns the number of records made. `left_to_dagster` has pairs of asset and partition key."""
    by_stock = Grid.read(build.con).shows_stocks
    # Upstream first: Dagster calls an asset stale when one of its inputs has a later record.
    pending = {
        asset: [
            partition
            for key, partition in _reconcile(
                context.instance, asset, stored_partitions(build, asset, by_stock)
            )
            if (asset, key) not in left_to_dagster
        ]
        for asset in STEPS
        if asset in assets
    }
    total = sum(map(len, pending.values()))
    with progress_bar("recording partitions", total, "partitions") as bar:
        for asset, partitions in pending.items():
            events = _events(context, build, asset, partitions)
            while batch := list(islice(events, _BATCH)):
                context.instance.event_log_storage.store_event_batch(batch)
                bar.update(len(batch))
    return total


def forget_old_history(instance: DagsterInstance) -> None:
    """Keeps Dagster's logs from growing without bound. The latest record of each partition stays."""
    storage = instance.event_log_storage
    if isinstance(storage, BatchingEventLog):
        moment = datetime.now(UTC) - _HISTORY_KEPT
        if old_runs := instance.get_run_ids(RunsFilter(created_before=moment)):
            storage.forget_before(moment.replace(tzinfo=None))
            for run_id in old_runs:
                instance.run_storage.delete_run(run_id)


def _reconcile(
    instance: DagsterInstance, asset: str, stored: dict[str, Partition]
) -> list[tuple[str, Partition]]:
    """Removes the records of partitions that the store no longer has, and returns those that lack one."""
    storage, key = instance.event_log_storage, AssetKey(asset)
    tags = storage.get_latest_tags_by_partition(
        key, DagsterEventType.ASSET_MATERIALIZATION, [DATA_VERSION_TAG]
    )
    recorded = {name: tag[DATA_VERSION_TAG] for name, tag in tags.items()}
    gone = [name for name, version in recorded.items() if name not in stored and version != NO_VERSION]
    if gone and isinstance(storage, BatchingEventLog):
        storage.wipe_asset_partitions(key, gone)
    return [
        (name, partition) for name, partition in stored.items() if recorded.get(name) != partition.version
    ]


def _events(
    context: OpExecutionContext, build: Build, asset: str, partitions: list[Partition]
) -> Iterator[EventLogEntry]:
    key, run_id, job_name, step_key = AssetKey(asset), context.run_id, context.job_name, context.op.name
    for number, (month, ticker, version, rows) in enumerate(partitions, 1):
        metadata: dict[str, MetadataValue] = {"dagster/partition_row_count": MetadataValue.int(rows)}
        # An asset's page shows its latest record. Describing every stock's month would take minutes.
        if number == len(partitions):
            metadata |= materialization_metadata(build, asset, month, ticker)
        materialization = AssetMaterialization(
            key, partition=partition_key(month, ticker), metadata=metadata, tags={DATA_VERSION_TAG: version}
        )
        event = DagsterEvent(
            DagsterEventType.ASSET_MATERIALIZATION.value,
            job_name,
            step_key=step_key,
            event_specific_data=StepMaterializationData(materialization),
        )
        yield EventLogEntry(None, "debug", "", run_id, time.time(), step_key, job_name, event)
