"""Finds runs whose process was killed. Dagster would count them as running for ever.

A run holds an operating-system lock, which dies with its process.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dagster import DagsterInstance, DagsterRunStatus, RunsFilter
from filelock import FileLock, Timeout

from polarity_assets.home_folder import HomeFolder

UNDER_WAY = [DagsterRunStatus.STARTING, DagsterRunStatus.STARTED, DagsterRunStatus.CANCELING]
START_UP_SECONDS = 600


@contextmanager
def alive(home: HomeFolder, run_id: str) -> Iterator[None]:
    lock = FileLock(_sign_of_life(home, run_id).with_suffix(".lock"), thread_local=False)
    with lock:
        # filelock may delete its own file, so a second one says that the run got this far.
        _sign_of_life(home, run_id).touch()
        try:
            yield
        finally:
            _sign_of_life(home, run_id).unlink(missing_ok=True)
    Path(lock.lock_file).unlink(missing_ok=True)


def fail_dead_runs(home: HomeFolder, instance: DagsterInstance) -> None:
    for record in instance.get_run_records(RunsFilter(statuses=UNDER_WAY)):
        run = record.dagster_run
        sign = _sign_of_life(home, run.run_id)
        is_young = time.time() - record.update_timestamp.timestamp() < START_UP_SECONDS
        if is_young and not sign.exists():
            continue
        with suppress(Timeout):
            with FileLock(sign.with_suffix(".lock"), blocking=False):
                # A run that has just ended well has let go of its lock too, but took its sign away first.
                if sign.exists() or not is_young:
                    instance.report_run_failed(run, "Its process was killed. The next run carries on.")
            for file in (sign, sign.with_suffix(".lock")):
                file.unlink(missing_ok=True)


def _sign_of_life(home: HomeFolder, run_id: str) -> Path:
    return home.dagster_folder / "running" / run_id
