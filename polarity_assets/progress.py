"""Messages and progress bars, which go to standard error."""

import logging
from typing import Any

log = logging.getLogger("polarity")


def progress_bar(description: str, total: int | None, unit: str) -> Any:
    """A tqdm bar that shows only on a terminal, and only once the work has taken a moment."""
    from tqdm import tqdm

    return tqdm(desc=description, total=total, unit=f" {unit}", disable=None, leave=False, delay=0.5)
