"""A home's Dagster instance."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from dagster import DagsterInstance
from filelock import FileLock
from sqlalchemy.exc import OperationalError

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder


@contextmanager
def open_instance(home: HomeFolder) -> Iterator[DagsterInstance]:
    try:
        with _instance(home) as instance:
            yield instance
    except OperationalError as error:
        raise PolarityError(
            f"Could not use Dagster's records in {home.dagster_folder}: {error.orig}. Check the disk's free "
            "space and run the command again. That folder can be deleted: a build makes it again."
        ) from None


def _instance(home: HomeFolder) -> DagsterInstance:
    """Writes dagster.yaml anew each time, since it holds the home's path and a home can be moved."""
    folder = home.dagster_folder
    folder.mkdir(exist_ok=True)
    config = {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},
        "event_log_storage": {
            "module": "polarity_assets.orchestration.event_log",
            "class": "BatchingEventLog",
            "config": {"base_dir": str(folder / "history")},
        },
        "compute_logs": {
            "module": "dagster._core.storage.noop_compute_log_manager",
            "class": "NoOpComputeLogManager",
        },
        "retention": {"schedule": {"purge_after_days": 30}, "sensor": {"purge_after_days": 30}},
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
