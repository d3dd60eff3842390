"""Messages and progress bars, which go to standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

log = logging.getLogger("polarity")


def progress_bar(description: str, total: int | None, unit: str) -> Any:
    """A tqdm bar that shows only on a terminal or in a notebook, once the work has taken a moment."""
    from tqdm import tqdm

    disable = False if "ipykernel" in sys.modules else None
    return tqdm(desc=description, total=total, unit=f" {unit}", disable=disable, leave=False, delay=0.5)


@contextmanager
def shown_messages() -> Iterator[None]:
    """Prints the messages as the command does, unless the program has set up logging of its own."""
    handler, level = logging.StreamHandler(sys.stderr), log.level
    if not log.hasHandlers():
        log.addHandler(handler)
        log.setLevel(level or logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
