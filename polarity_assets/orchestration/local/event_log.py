"""Dagster's SQLite event log, made fast enough for a record of every month and stock.

Dagster opens an engine and two transactions for each event, which costs more than making the partition.
This leans on private methods, so pyproject.toml bounds Dagster's version.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from itertools import groupby

import sqlalchemy as db
from dagster import AssetKey, DagsterEventType, EventLogEntry
from dagster._core.storage.event_log import ConsolidatedSqliteEventLogStorage
from dagster._core.storage.event_log.schema import AssetEventTagsTable, SqlEventLogStorageTable
from dagster._core.storage.sql import create_engine
from sqlalchemy.pool import NullPool

_EVENTS = SqlEventLogStorageTable
_MATERIALIZED = _EVENTS.c.dagster_event_type == DagsterEventType.ASSET_MATERIALIZATION.value
_BUSY_SECONDS = 120
_BATCH = 5_000


class BatchingEventLog(ConsolidatedSqliteEventLogStorage):
    """Stores a batch of materializations in one transaction, and can forget old events."""

    @cached_property
    def _engine(self) -> db.Engine:
        return create_engine(self._conn_string, poolclass=NullPool, connect_args={"timeout": _BUSY_SECONDS})

    @contextmanager
    def _connect(self) -> Iterator[db.Connection]:
        with self._engine.begin() as connection:
            yield connection

    @cached_property
    def _waiting(self) -> list[EventLogEntry]:
        return []

    @property
    def supports_partition_subset_in_asset_materialization_planned_events(self) -> bool:
        """One event plans a whole range, in place of one for each partition."""
        return True

    def store_event(self, event: EventLogEntry) -> None:
        """A step's materializations wait for the event that ends the step, and are stored together."""
        materialization = event.asset_materialization
        is_batched = bool(materialization and materialization.partition and event.step_key)
        if self._waiting and not (is_batched and len(self._waiting) < _BATCH):
            self._store_waiting()
        if is_batched:
            self._waiting.append(event)
        else:
            super().store_event(event)

    def _store_waiting(self) -> None:
        events = self._waiting.copy()
        self._waiting.clear()
        for _, group in groupby(events, lambda event: event.get_dagster_event().asset_key):
            batch = list(group)
            rows = [self._event_to_row(event) for event in batch]
            with self._connect() as connection:
                connection.execute(_EVENTS.insert(), rows)
                # The transaction holds SQLite's write lock, so the ids are the newest and consecutive.
                last_id = connection.execute(db.select(db.func.max(_EVENTS.c.id))).scalar_one()
                ids = range(last_id - len(batch) + 1, last_id + 1)
                self._store_asset_event_tags(connection, batch, ids)
                self._store_asset_event(connection, batch[-1], last_id)

    def wipe_asset_partitions(self, asset_key: AssetKey, partition_keys: Sequence[str]) -> None:
        of_asset = _EVENTS.c.asset_key == asset_key.to_string()
        for start in range(0, len(partition_keys), 10_000):
            self._delete(of_asset & _EVENTS.c.partition.in_(partition_keys[start : start + 10_000]))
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
