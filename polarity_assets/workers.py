"""Compiled kernels, and the threads that run them.

Plain threads over kernels that release the GIL compile much sooner than numba's own parallel loops,
and are safe in a process that forks.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
from numba.core import event

from polarity_assets.progress import log


def kernel(function: Callable[..., Any], exact: bool = False) -> Callable[..., Any]:
    """Compiles on first use. numba caches beside the source or, if that is read-only, in the user's cache."""
    options: dict[str, Any] = {"nogil": True, "fastmath": not exact, "error_model": "numpy"}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # Neither place can be written to.
        return numba.njit(**options)(function)


def announce_compiling(compiled: Callable[..., Any]) -> None:
    """Explains the wait, if the kernel is not in the cache."""

    class Notice(event.Listener):
        def on_start(self, started: event.Event) -> None:
            if started.data["dispatcher"] is compiled:
                log.info("Compiling the code that reads many texts. This is done once, in under a minute.")

        def on_end(self, ended: event.Event) -> None:
            pass

    event.register("numba:compile", Notice())


class Workers(ThreadPoolExecutor):
    """A thread for each core that this process may use, or as many as NUMBA_NUM_THREADS says."""

    count: int = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]

    def __init__(self) -> None:
        super().__init__(self.count, thread_name_prefix="glove")
