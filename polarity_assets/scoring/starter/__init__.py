"""The dictionary that ships with the package: terms and numbers, and no news text."""

import csv
import json
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from polarity_assets.errors import PolarityError

if TYPE_CHECKING:
    from polarity_assets.scoring.dictionary import Dictionary

TERMS_FILE = Path(__file__).with_name("terms.csv")
RECORD_FILE = Path(__file__).with_name("record.json")
_NUMBERS = dict.fromkeys(("polarity", "low", "high", "translation", "support", "support_translation"), float)


class StarterRecord(NamedTuple):
    sources: list[str]
    last_date: date
    """No later news or price reached it."""
    items: int


def starter_record() -> StarterRecord:
    record = json.loads(RECORD_FILE.read_text(encoding="utf-8"))
    return StarterRecord(record["sources"], date.fromisoformat(record["last_date"]), record["items"])


def starter_months() -> list[str]:
    """The last month that each starter saw, oldest first."""
    return [f"{starter_record().last_date:%Y-%m}"]


def starter_month(as_of: str | None) -> str:
    months = starter_months()
    if as_of and as_of < months[0]:
        raise PolarityError(
            f"No starter is as old as {as_of}: the first is of {months[0]}. Give a later month."
        )
    return max(month for month in months if as_of is None or month <= as_of)


def starter_before(month: str) -> "Dictionary | None":
    """The newest that ended before the month, and so may score its news in a backtest."""
    from polarity_assets.scoring.dictionary import Dictionary

    earlier = [each for each in starter_months() if each < month]
    return Dictionary.starter(earlier[-1]) if earlier else None


def starter_columns() -> dict[str, list[Any]]:
    """The columns of an exported dictionary."""
    with TERMS_FILE.open(encoding="utf-8", newline="") as file:
        columns = zip(*csv.reader(file), strict=True)
        types = _NUMBERS | {"documents": int}
        return {name: list(map(types.get(name, str), values)) for name, *values in columns}
