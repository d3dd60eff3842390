"""Runs tasks side by side, and hands their replies to one thread in batches."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from queue import SimpleQueue

from polarity_assets.progress import progress_bar
from polarity_assets.sources.catalogue import Origin, Task
from polarity_assets.sources.fetched import Fetched
from polarity_assets.sources.web import Hosts, SourceError

SAVE_EVERY_SECONDS = 3.0
Replies = list[tuple[Origin, Fetched]]


def described(error: Exception) -> str:
    # Libraries raise all sorts over a stranger's bytes, and their messages may hold an address.
    return str(error) if isinstance(error, SourceError) else f"unexpected {type(error).__name__}"


def fetch_all(label: str, tasks: Sequence[Task], hosts: Hosts, save: Callable[[Replies], None]) -> None:
    """Each source has its own threads, so a slow one holds up no other. A failure is a reply too."""
    replies: SimpleQueue[tuple[Origin, Fetched]] = SimpleQueue()

    def run(task: Task) -> None:
        try:
            for fetched in task.fetch():
                replies.put((task.origin, fetched))
        except Exception as error:
            if not hosts.stopped.is_set():
                replies.put((task.origin, Fetched(error=described(error))))

    def save_replies() -> None:
        if batch := [replies.get() for _ in range(replies.qsize())]:
            save(batch)

    pools: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(hosts.limits.connections))
    try:
        pending = {pools[task.origin.source].submit(run, task) for task in tasks}
        with progress_bar(label, len(tasks), "tasks") as bar:
            saved_at = time.monotonic()
            while pending:
                done, pending = wait(pending, timeout=0.25)
                bar.update(len(done))
                if not pending or time.monotonic() - saved_at >= SAVE_EVERY_SECONDS:
                    save_replies()
                    saved_at = time.monotonic()
    except BaseException as error:
        hosts.stopped.set()
        if isinstance(error, KeyboardInterrupt):
            save_replies()
        raise
    finally:
        for pool in pools.values():
            pool.shutdown(wait=not hosts.stopped.is_set(), cancel_futures=True)
