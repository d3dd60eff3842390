"""What every benchmark shares: the data folder, timing, peak memory, and the printed table."""

import os
import platform
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

import psutil

CHECKOUT = Path(__file__).resolve().parents[1]
POLARITY = [sys.executable, "-c", "from polarity_assets.cli.main import main; main()"]
_POLL_SECONDS = 0.01


class Skipped(Exception):
    """A peer or a data set cannot be had here. The message says why."""


class Measured(NamedTuple):
    seconds: float
    peak_mb: float | None = None
    result: Any = None

    def scaled(self, factor: float) -> Measured:
        """The time for the whole of the work, when 1 / factor of it was timed."""
        return self._replace(seconds=self.seconds * factor)


def data_path(*parts: str) -> Path:
    """A path under the folder in POLARITY_DATA, or else under ../shared/data."""
    path = Path(os.environ.get("POLARITY_DATA") or CHECKOUT.parent / "shared" / "data", *parts).resolve()
    if not path.exists():
        raise Skipped(f"{path} is missing; set POLARITY_DATA to the folder of data sets")
    return path


def time_call(work: Callable[[], Any], repeats: int = 1) -> Measured:
    """The best time of a call and what it returned. The peak is that of this whole process meanwhile."""
    finished = Event()
    with ThreadPoolExecutor(1) as pool:
        # Polled slowly, since the watcher takes the GIL from the work.
        peak = pool.submit(_peak_mb, psutil.Process(), lambda: finished.wait(10 * _POLL_SECONDS))
        try:
            times = []
            for _ in range(repeats):
                start = time.perf_counter()
                result = work()
                times.append(time.perf_counter() - start)
        finally:
            finished.set()
    return Measured(min(times), peak.result(), result)


def time_process(
    command: Sequence[str | Path],
    *,
    env: Mapping[str, str] | None = None,
    until: Callable[[], bool] | None = None,
    meanwhile: Callable[[], None] = lambda: None,
) -> Measured:
    """The wall time of a command, its peak resident memory, and its standard output as `result`.

    With `until`, the clock stops as soon as that is true, and the command is then ended.
    """
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = psutil.Popen(
            command, stdout=output, stderr=errors, cwd=CHECKOUT, env={**os.environ, **(env or {})}
        )

        def is_done() -> bool:
            time.sleep(_POLL_SECONDS)
            meanwhile()
            return process.poll() is not None or bool(until and until())

        try:
            peak = _peak_mb(process, is_done)
            seconds = time.perf_counter() - start
        finally:
            if process.poll() is None:
                process.kill()
            process.communicate()
        output.seek(0)
        errors.seek(0)
        if not (until() if until else process.returncode == 0):
            raise RuntimeError(f"{command} failed:\n{errors.read().decode(errors='replace')[-2000:]}")
        return Measured(seconds, peak, output.read().decode(errors="replace"))


def _peak_mb(process: psutil.Process, is_done: Callable[[], bool]) -> float:
    peak = 0
    while True:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        if is_done():
            return peak / 1e6


def hardware() -> str:
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().splitlines() if cpu_info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (
        f"{names[0] if names else platform.processor() or platform.machine()}, {cores} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}"
    )


def print_row(work: str, ours: Measured, peer_name: str = "", peer: Measured | None = None) -> None:
    """One line: ours, and where there is a peer, its figures and the ratio."""
    cells = [f"{work:<52}", f"ours {_figures(ours)}"]
    if peer:
        cells += [f"{peer_name} {_figures(peer)}", f"{peer.seconds / ours.seconds:.2f}x"]
    print(" | ".join(cells), flush=True)


def _figures(measured: Measured) -> str:
    seconds = measured.seconds
    duration = f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"
    return duration + (f", {measured.peak_mb:,.0f} MB" if measured.peak_mb else "")


@contextmanager
def skippable(work: str) -> Iterator[None]:
    """Prints why the enclosed work was skipped, if it was, and carries on. Also works as a decorator."""
    try:
        yield
    except Skipped as reason:
        print(f"{work:<52} | skipped: {reason}", flush=True)
