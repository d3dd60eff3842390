"""Times the real commands on a home."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.measure import POLARITY, Measured, time_process
from polarity_assets.home_folder import HomeFolder

FILES = {"stocks": "stocks.csv", "prices": "prices.parquet", "news": "news.parquet"}


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def run(home: HomeFolder, *arguments: str | Path) -> Measured:
    return time_process([*POLARITY, *arguments, "--home", home.path])


def import_corpus(home: HomeFolder, data: Path) -> Measured:
    commands = [["init"], *(["import", kind, data / name] for kind, name in FILES.items())]
    return total([run(home, *command) for command in commands])


def build(home: HomeFolder, *options: str) -> tuple[Measured, Measured]:
    """Until the dictionary is published, and until the command ends."""
    command = [*POLARITY, "build", *options, "--home", home.path]
    before, start = _stamp(home), time.perf_counter()
    published: list[float] = []

    def note_publishing() -> None:
        if not published and _stamp(home) != before:
            published.append(time.perf_counter() - start)

    whole = time_process(command, meanwhile=note_publishing)
    return Measured(published[0]), whole


def copy_of(home: HomeFolder, path: Path) -> HomeFolder:
    return HomeFolder(Path(shutil.copytree(home.path, path)))


def total(runs: list[Measured]) -> Measured:
    return Measured(sum(each.seconds for each in runs), max(each.peak_mb or 0 for each in runs))


def _stamp(home: HomeFolder) -> int | None:
    return home.published_file.stat().st_mtime_ns if home.published_file.exists() else None
