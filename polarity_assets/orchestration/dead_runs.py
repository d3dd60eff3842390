"""Finds a home's runs whose process was killed. Dagster would count them as running for ever.

A run holds an operating-system lock in the home, which dies with its process.
"""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dagster import DagsterInstance, DagsterRunStatus, RunsFilter
from filelock import FileLock, Timeout

from polarity_assets.home_folder import HomeFolder

UNDER_WAY = [DagsterRunStatus.STARTING, DagsterRunStatus.STARTED, DagsterRunStatus.CANCELING]
START_UP_SECONDS = 600


def home_tags(home: HomeFolder) -> dict[str, str]:
    """On every run of the home's jobs, to tell them from the others on a shared instance."""
    return {"polarity/home": str(home.path)}


@contextmanager
def alive(home: HomeFolder, run_id: str) -> Iterator[None]:
    # An executor may give each step a process of its own.
    marker = _markers_folder(home) / f"{run_id}_{uuid.uuid4().hex}"
    lock = FileLock(marker.with_suffix(".lock"), thread_local=False)
    with lock:
        # filelock may delete its own file, so a second one says that the run got this far.
        marker.touch()
        try:
            yield
        finally:
            marker.unlink(missing_ok=True)
    Path(lock.lock_file).unlink(missing_ok=True)


def fail_dead_runs(home: HomeFolder, instance: DagsterInstance) -> None:
    """Touches only runs that left their marker in this home, or that are of its jobs and never started."""
    markers = [file for file in _markers_folder(home).glob("*") if not file.suffix]
    for marker in markers:
        run = instance.get_run_by_id(_run_id(marker))
        # Otherwise it is a run of another instance on the same home.
        if run is None:
            continue
        with suppress(Timeout):
            with FileLock(marker.with_suffix(".lock"), blocking=False):
                # A run that has just ended well has let go of its lock too, but took its marker away first.
                if marker.exists() and not run.is_finished:
                    instance.report_run_failed(run, "Its process was killed. The next run carries on.")
            for file in (marker, marker.with_suffix(".lock")):
                file.unlink(missing_ok=True)
    for record in instance.get_run_records(RunsFilter(statuses=UNDER_WAY, tags=home_tags(home))):
        is_old = time.time() - record.update_timestamp.timestamp() >= START_UP_SECONDS
        if is_old and record.dagster_run.run_id not in map(_run_id, markers):
            instance.report_run_failed(record.dagster_run, "It never started. The next run carries on.")


def _run_id(marker: Path) -> str:
    return marker.name.partition("_")[0]


def _markers_folder(home: HomeFolder) -> Path:
    return home.dagster_folder / "running"
