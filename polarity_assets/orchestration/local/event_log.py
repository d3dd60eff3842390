"""Dagster's SQLite event log, made fast enough for a record of every month and stock.

Dagster opens an engine and two transactions for each event, which costs more than making the partition.
Only this module uses private parts of Dagster, so pyproject.toml bounds its version. For that reason it also
holds what a home's daemon does differently.
"""

import json
import logging
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

import sqlalchemy as db
from dagster import AssetKey, AssetMaterialization, DagsterEventType, EventLogEntry, PartitionKeyRange
from dagster._core.definitions.partitions.subset import DefaultPartitionsSubset
from dagster._core.instance.ref import InstanceRef
from dagster._core.storage.event_log import ConsolidatedSqliteEventLogStorage
from dagster._core.storage.event_log.schema import AssetEventTagsTable, SqlEventLogStorageTable
from dagster._core.storage.legacy_storage import CompositeStorage
from dagster._core.storage.sql import create_engine
from dagster._daemon import backfill, controller

ROW_COUNT = "dagster/partition_row_count"
_DATA_VERSION = "dagster/data_version"
_EVENTS = SqlEventLogStorageTable
_MATERIALIZED = _EVENTS.c.dagster_event_type == DagsterEventType.ASSET_MATERIALIZATION.value
_BUSY_SECONDS = 120


class PartitionFacts(NamedTuple):
    rows: int
    data_version: str


class BatchingEventLog(ConsolidatedSqliteEventLogStorage):
    """Stores a step's materializations in one transaction, and can forget partitions and old events."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._waiting: list[tuple[AssetMaterialization, EventLogEntry]] = []
        self._facts: Mapping[str, PartitionFacts] = {}
        super().__init__(*args, **kwargs)

    @cached_property
    def _engine(self) -> db.Engine:
        engine = create_engine(self._conn_string, max_overflow=-1, connect_args={"timeout": _BUSY_SECONDS})
        # With a write-ahead log, a power cut can then lose the last events but cannot damage the file.
        db.event.listen(engine, "connect", lambda con, _: con.execute("PRAGMA synchronous = NORMAL"))
        return engine

    @contextmanager
    def _connect(self) -> Iterator[db.Connection]:
        with self._engine.begin() as connection:
            yield connection

    def has_table(self, table_name: str) -> bool:
        with self._connect() as connection:
            return self._engine.dialect.has_table(connection, table_name)

    def dispose(self) -> None:
        super().dispose()
        self._engine.dispose()

    @property
    def supports_partition_subset_in_asset_materialization_planned_events(self) -> bool:
        """One event plans a whole range, in place of one for each partition."""
        return True

    def expect_partitions(self, step_log: logging.Logger, facts: Mapping[str, PartitionFacts]) -> None:
        """For the running step's records. Dagster gives all the partitions of a range one data version."""
        self._facts = facts
        step_log.addFilter(self._is_unlike_the_last)

    def _is_unlike_the_last(self, record: logging.LogRecord) -> bool:
        """A materialization like the one before it joins that one here, and skips the slow log handlers."""
        event = getattr(record, "dagster_event", None)
        if self._waiting and event and event.is_step_materialization:
            materialization, (last, entry) = event.event_specific_data.materialization, self._waiting[-1]
            if materialization.metadata == last.metadata:
                self._waiting.append((materialization, entry))
                return False
        return True

    def store_event(self, event: EventLogEntry) -> None:
        """A step's materializations wait for its next event, which comes when all have been made."""
        materialization = event.asset_materialization if self._facts else None
        if materialization and materialization.partition in self._facts:
            self._waiting.append((materialization, event))
            return
        if self._waiting:
            waiting, facts, self._waiting, self._facts = self._waiting, self._facts, [], {}
            self._store_materializations(waiting, facts)
        super().store_event(event)

    def _store_materializations(
        self, waiting: list[tuple[AssetMaterialization, EventLogEntry]], facts: Mapping[str, PartitionFacts]
    ) -> None:
        """They differ in a few values, so one is serialized by Dagster and then edited as JSON."""
        # An asset's page shows its latest record, which should be the one with the details.
        waiting.sort(key=lambda each: (len(each[0].metadata), each[0].partition))
        now = datetime.now(UTC)
        rows, shown = [], None
        for materialization, event in waiting:
            if materialization.metadata != shown:
                shown, row = materialization.metadata, self._event_to_row(event)
                row["timestamp"] = now.replace(tzinfo=None)
                entry = json.loads(row["event"]) | {"timestamp": now.timestamp()}
                entry["dagster_event"] |= {"logging_tags": {}, "solid_handle": None, "step_handle": None}
                record = entry["dagster_event"]["event_specific_data"]["materialization"]
                (count,) = (each for each in record["metadata_entries"] if each["label"] == ROW_COUNT)
            key = record["partition"] = str(materialization.partition)
            count["entry_data"]["value"], version = facts[key]
            record["tags"] = {**(materialization.tags or {}), _DATA_VERSION: version}
            rows.append(row | {"partition": key, "event": json.dumps(entry, separators=(",", ":"))})
        with self._connect() as connection:
            connection.execute(_EVENTS.insert(), rows)
            # The transaction holds SQLite's write lock, so the ids are the newest and consecutive.
            last_id = connection.execute(db.select(db.func.max(_EVENTS.c.id))).scalar_one()
            # Dagster searches by this tag alone, and reads the others from the event.
            tag = {"asset_key": row["asset_key"], "event_timestamp": row["timestamp"], "key": _DATA_VERSION}
            versions = [
                tag | {"event_id": event_id, "value": facts[each["partition"]].data_version}
                for event_id, each in enumerate(rows, last_id - len(rows) + 1)
            ]
            connection.execute(AssetEventTagsTable.insert(), versions)
            self._store_asset_event(connection, EventLogEntry.from_json(rows[-1]["event"]), last_id)

    def wipe_asset_partitions(self, asset_key: AssetKey, partition_keys: Sequence[str]) -> None:
        self._delete((_EVENTS.c.asset_key == asset_key.to_string()) & _EVENTS.c.partition.in_(partition_keys))
        self.wipe_asset_cached_status(asset_key)

    def forget_before(self, moment: datetime) -> None:
        """Deletes older events, except the latest materialization of each partition."""
        latest = (
            db.select(db.func.max(_EVENTS.c.id))
            .where(_MATERIALIZED)
            .group_by(_EVENTS.c.asset_key, _EVENTS.c.partition)
        )
        self._delete((_EVENTS.c.timestamp < moment) & _EVENTS.c.id.not_in(latest))

    def _delete(self, condition: db.ColumnElement[bool]) -> None:
        doomed = db.select(_EVENTS.c.id).where(condition)
        with self._connect() as connection:
            connection.execute(AssetEventTagsTable.delete().where(AssetEventTagsTable.c.event_id.in_(doomed)))
            connection.execute(_EVENTS.delete().where(condition))


class ServedHomeStorage(CompositeStorage):
    """For the checkout's dagster.yaml: this log and the other databases of the home that is served."""

    @classmethod
    def config_type(cls) -> dict[str, Any]:
        return {}

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> ServedHomeStorage:
        from polarity_assets.orchestration.local.instance import open_instance, served_home

        with open_instance(served_home()) as instance:
            home: Any = InstanceRef.from_dir(instance.root_directory).storage
        return cls(home.run_storage, home.event_log_storage, home.schedule_storage, inst_data)


def _adjust_backfills() -> None:
    """Changes three things that the daemon has no setting for."""
    key_ranges, execute_backfills = (
        DefaultPartitionsSubset.get_partition_key_ranges,
        backfill.execute_backfill_jobs,
    )
    seen: set[str] = set()

    def fewest_ranges(subset: Any, partitions: Any) -> Sequence[PartitionKeyRange]:
        """A block of months and stocks is one range and so one run, and not one for each month."""
        ranges = key_ranges(subset, partitions)
        if len(ranges) > 1:
            keys = set(subset.get_partition_keys())
            block = PartitionKeyRange(min(each.start for each in ranges), max(each.end for each in ranges))
            if keys == set(partitions.get_partition_keys_in_range(block)):
                return [block]
        return ranges

    def with_current_definitions(workspace: Any, logger: Any, backfills: Any, **options: Any) -> Any:
        """The web server can know of a new partition before the daemon, which would fail its backfill."""
        if new := {each.backfill_id for each in backfills} - seen:
            for name in workspace.code_location_names:
                workspace.refresh_code_location(name)
            seen.update(new)
        return execute_backfills(workspace, logger, backfills, **options)

    DefaultPartitionsSubset.get_partition_key_ranges = fewest_ranges  # type: ignore[method-assign,assignment]
    backfill.execute_backfill_jobs = with_current_definitions  # type: ignore[assignment]
    # It would wait up to 30 seconds before each stage of a backfill.
    controller.DEFAULT_DAEMON_INTERVAL_SECONDS = 1


# The event log is all of ours that a home's daemon loads. A team's daemon never loads it.
if getattr(sys.modules["__main__"], "__package__", None) == "dagster._daemon":
    _adjust_backfills()
