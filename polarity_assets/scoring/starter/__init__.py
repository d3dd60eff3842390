"""The dictionaries that ship with the package, one for each year: terms and numbers, and no news text."""

import csv
import gzip
import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from polarity_assets.errors import PolarityError

if TYPE_CHECKING:
    from polarity_assets.scoring.dictionary import Dictionary

RECORD_FILE = Path(__file__).with_name("record.json")
_NUMBERS = ("polarity", "low", "high", "translation", "support", "support_translation", "direction", "slope")
_TYPES: dict[str, Any] = dict.fromkeys(_NUMBERS, float) | {
    "documents": int,
    "mean_move": float,
    "reports_move": "True".__eq__,
}


@cache
def starter_months() -> list[str]:
    """The last month whose news or prices reached each starter, oldest first."""
    return sorted(json.loads(RECORD_FILE.read_text(encoding="utf-8"))["items"])


def starter_month(as_of: str | None) -> str:
    months = starter_months()
    if as_of and as_of < months[0]:
        raise PolarityError(
            f"No starter is as old as {as_of}: the first is of {months[0]}. Give a later month."
        )
    return max(month for month in months if as_of is None or month <= as_of)


def starter_month_before(month: str) -> str | None:
    """Of the newest that ended before the month, and so may be its prior, or score its news in a backtest."""
    return max((each for each in starter_months() if each < month), default=None)


def starter_before(month: str) -> Dictionary | None:
    from polarity_assets.scoring.dictionary import Dictionary

    earlier = starter_month_before(month)
    return Dictionary.starter(earlier) if earlier else None


def starter_file(month: str) -> Path:
    return RECORD_FILE.with_name(f"{month}.csv.gz")


def starter_columns(month: str) -> dict[str, list[Any]]:
    """The columns of an exported dictionary."""
    with gzip.open(starter_file(month), "rt", encoding="utf-8", newline="") as file:
        columns = zip(*csv.reader(file), strict=True)
        return {name: list(map(_TYPES.get(name, str), values)) for name, *values in columns}
