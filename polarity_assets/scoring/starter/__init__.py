"""The dictionary that ships with the package: terms and numbers, and no news text."""

import csv
import json
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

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


def starter_columns() -> dict[str, list[Any]]:
    """The columns of an exported dictionary."""
    with TERMS_FILE.open(encoding="utf-8", newline="") as file:
        columns = zip(*csv.reader(file), strict=True)
        types = _NUMBERS | {"documents": int}
        return {name: list(map(types.get(name, str), values)) for name, *values in columns}
