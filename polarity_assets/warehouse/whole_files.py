"""Replaces a DuckDB file in one step, so that a kill leaves the old one or the new one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Thread


def replace_with_copy(target: Path, source: Path) -> None:
    with _partial(target) as partial:
        _copy(source, partial)
        _replace(target, partial)


def replace_with_link(target: Path, source: Path) -> bool:
    """Makes the target a second name of the source, at once. False where that cannot be done."""
    # Windows could not replace either name while a reader has the file open.
    if os.name != "posix":
        return False
    with _partial(target) as partial, ExitStack() as old:
        try:
            os.link(source.resolve(), partial)
        except OSError:
            return False
        if target.exists():
            old.enter_context(target.open("rb"))
        _replace(target, partial)
        # Freeing a large file takes a while, and happens when it is last closed.
        Thread(target=old.pop_all().close).start()
    return True


def unshare(file: Path) -> None:
    """Gives a file that has other names a copy of its own, so that writing to it changes none of those."""
    file = file.resolve()
    if file.stat().st_nlink > 1:
        with _partial(file) as partial:
            _copy(file, partial)
            partial.replace(file)


@contextmanager
def _partial(target: Path) -> Iterator[Path]:
    partial = target.with_name(f".{target.name}.partial")
    # What a kill left here may be a link to the store, which must not be written over.
    partial.unlink(missing_ok=True)
    try:
        yield partial
    finally:
        partial.unlink(missing_ok=True)


def _copy(source: Path, target: Path) -> None:
    shutil.copyfile(source, target)
    with target.open("rb+") as file:
        os.fsync(file.fileno())


def _replace(target: Path, partial: Path) -> None:
    # A log left by someone who wrote to the old copy must not be replayed onto the new one.
    target.with_name(f"{target.name}.wal").unlink(missing_ok=True)
    partial.replace(target)
