"""A home's own Dagster instance."""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dagster import DagsterInstance, RunsFilter
from filelock import FileLock
from sqlalchemy.exc import DatabaseError

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HOME_VARIABLE, HomeFolder
from polarity_assets.orchestration.local.event_log import BatchingEventLog

_HISTORY_KEPT = timedelta(days=30)
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def served_home() -> HomeFolder:
    """The home in POLARITY_HOME or the current folder, or else the demo's."""
    if named := os.environ.get(HOME_VARIABLE):
        return HomeFolder.open(named)
    if HomeFolder(Path()).exists():
        return HomeFolder.open(".")
    from polarity_assets.ingest.demo import DEMO_FOLDER, demo_home

    return HomeFolder.open(DEMO_FOLDER) if HomeFolder(DEMO_FOLDER).exists() else demo_home(DEMO_FOLDER)


@contextmanager
def open_instance(home: HomeFolder) -> Iterator[DagsterInstance]:
    try:
        with _instance(home) as instance:
            yield instance
    except DatabaseError as error:
        folder = home.dagster_folder
        if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
            raise PolarityError(
                f"A database of Dagster's in {folder} is damaged: {error.orig}. Delete that folder and run "
                "`polarity build`. It holds only the history of runs, and no news, prices or dictionary."
            ) from None
        raise PolarityError(
            f"Could not use Dagster's records in {folder}: {error.orig}. Check the disk's free space and the "
            "folder's permissions, and run the command again. It can be deleted: a build makes it again."
        ) from None


def forget_old_history(instance: DagsterInstance) -> None:
    """Keeps a home's own logs from growing without bound. The latest record of each partition stays."""
    storage = instance.event_log_storage
    if isinstance(storage, BatchingEventLog):
        moment = datetime.now(UTC) - _HISTORY_KEPT
        if old_runs := instance.get_run_ids(RunsFilter(created_before=moment)):
            storage.forget_before(moment.replace(tzinfo=None))
            for run_id in old_runs:
                instance.run_storage.delete_run(run_id)


def _instance(home: HomeFolder) -> DagsterInstance:
    """Writes dagster.yaml anew each time, since it holds the home's path and a home can be moved."""
    folder = home.dagster_folder
    folder.mkdir(exist_ok=True)
    config = {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},
        "event_log_storage": {
            "module": BatchingEventLog.__module__,
            "class": BatchingEventLog.__name__,
            "config": {"base_dir": str(folder / "history")},
        },
        "compute_logs": {
            "module": "dagster._core.storage.noop_compute_log_manager",
            "class": "NoOpComputeLogManager",
        },
        # Without it, each run prints every one of its events in the terminal of `polarity ui`.
        "python_logs": {"python_log_level": "INFO"},
        # Runs take turns on the store, so more at once would only wait.
        "run_queue": {"max_concurrent_runs": 4, "dequeue_interval_seconds": 1},
        "retention": {"schedule": {"purge_after_days": 30}, "sensor": {"purge_after_days": 1}},
    }
    # Two processes that create Dagster's databases at once would trip over each other's tables.
    with FileLock(folder / "instance.lock"):
        # JSON is YAML.
        text, file = json.dumps(config, indent=2), folder / "dagster.yaml"
        if not file.exists() or file.read_text(encoding="utf-8") != text:
            file.write_text(text, encoding="utf-8")
        # Dagster takes a database that it was killed in the middle of creating for a whole one.
        whole = folder / "history" / "created"
        if not whole.exists():
            home.records_done_file.unlink(missing_ok=True)
            for databases in ("history", "schedules"):
                shutil.rmtree(folder / databases, ignore_errors=True)
        instance = DagsterInstance.from_config(str(folder))
        # Dagster creates each storage on first use.
        _ = instance.event_log_storage, instance.run_storage, instance.schedule_storage
        whole.touch()
    return instance
