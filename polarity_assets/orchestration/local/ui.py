"""Runs Dagster's web server and daemon on a home, and keeps their definitions in step with its data."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from types import FrameType

from dagster import DagsterInstance
from dagster_graphql import DagsterGraphQLClient, DagsterGraphQLClientError
from filelock import FileLock, Timeout

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HOME_VARIABLE, HomeFolder
from polarity_assets.orchestration.dead_runs import fail_dead_runs
from polarity_assets.orchestration.grid import Grid
from polarity_assets.orchestration.local import services
from polarity_assets.orchestration.local.instance import open_instance
from polarity_assets.progress import log
from polarity_assets.settings.file import read_settings
from polarity_assets.steps.request import Request

LOOPBACK = "127.0.0.1"
LOCATION = "polarity"
WATCH_SECONDS = 3


def serve(home: HomeFolder, port: int) -> None:
    """Returns after Ctrl-C or SIGTERM, once every service has stopped."""
    has_sources = read_settings(home.settings_file).sources.has_sources
    with open_instance(home) as instance:
        lock = FileLock(home.dagster_folder / "ui.lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise PolarityError(f"`polarity ui` is already running on {home.path}. Use that one.") from None
        _check_port(port)
        fail_dead_runs(home, instance)
        loaded = None
        with suppress(PolarityError):
            loaded = _definitions_depend_on(home)
        schedules = "on" if has_sources else "off, since polarity.toml names no sources"
        log.info(f"Starting at http://{LOOPBACK}:{port}. The schedules are {schedules}. Stop with Ctrl-C.")
        stopping = _interrupted_by_signals()
        threading.Thread(target=_watch, args=(home, instance, port, loaded, stopping), daemon=True).start()
        _run_services(home, port)
    if not stopping.is_set():
        raise PolarityError("One of Dagster's services stopped, for the reason above. Start it again.")


def _run_services(home: HomeFolder, port: int) -> None:
    options = {"host": LOOPBACK, "port": port, "workspace": _workspace_file(home), "log-level": "warning"}
    dagster_dev = [sys.executable, "-W", "ignore:Function `dev_command`", "-m", "dagster", "dev"]
    dagster_dev += [f"--{name}={value}" for name, value in options.items()]
    with (
        subprocess.Popen(
            [sys.executable, "-m", services.__name__, *dagster_dev],
            stdin=subprocess.PIPE,
            # Dagster's processes import from the current folder and read its .env, so they get their own.
            cwd=home.dagster_folder,
            env={**os.environ, HOME_VARIABLE: str(home.path), "DAGSTER_HOME": str(home.dagster_folder)},
            start_new_session=True,
        ) as supervisor,
        suppress(KeyboardInterrupt),
    ):
        supervisor.wait()


def _workspace_file(home: HomeFolder) -> str:
    """The checkout's workspace.yaml is not part of an installed package."""
    module = {"module_name": "polarity_assets.orchestration.code_location", "location_name": LOCATION}
    file = home.dagster_folder / "workspace.yaml"
    file.write_text(json.dumps({"load_from": [{"python_module": module}]}), encoding="utf-8")
    return str(file)


def _check_port(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        raise PolarityError(
            f"Cannot use port {port}: {error.strerror}. Choose another with --port."
        ) from None


def _interrupted_by_signals() -> threading.Event:
    stopping = threading.Event()

    def stop(_number: int, _frame: FrameType | None) -> None:
        # Only once: a second interruption would cut the shutdown short and leave services running.
        if not stopping.is_set():
            stopping.set()
            raise KeyboardInterrupt

    for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
        # Under nohup, closing the terminal is meant to stop nothing.
        if name != "SIGHUP" or signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), stop)
    return stopping


def _watch(
    home: HomeFolder, instance: DagsterInstance, port: int, loaded: object, stopping: threading.Event
) -> None:
    """The partitions and schedules are part of the definitions, so a new month or setting needs a reload."""
    seen = None
    while not stopping.wait(WATCH_SECONDS):
        # The server may be starting, the store busy or a file half edited. The next round tries again.
        with suppress(PolarityError, OSError, DagsterGraphQLClientError):
            fail_dead_runs(home, instance)
            if (written := _last_written(home)) != seen:
                if (current := _definitions_depend_on(home)) != loaded:
                    DagsterGraphQLClient(LOOPBACK, port).reload_repository_location(LOCATION)
                loaded, seen = current, written


def _definitions_depend_on(home: HomeFolder) -> object:
    request = Request.continuing(home)
    return Grid.of_store(home, request), request.settings, request.method_name


def _last_written(home: HomeFolder) -> list[int]:
    files = (home.settings_file, home.store_file, home.published_file)
    return [file.stat().st_mtime_ns for file in files if file.exists()]
