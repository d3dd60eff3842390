"""What a source hands to the store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

Bookmark = Mapping[str, Any]
"""Plain JSON that a source is given back the next time, to carry on from."""


class Item(NamedTuple):
    published_on: date
    published_at: datetime | None
    """In UTC, without a zone. None where only the date is known."""
    title: str
    body: str
    link: str | None
    source: str | None

    @property
    def moment(self) -> datetime:
        return self.published_at or start_of(self.published_on)


class Bar(NamedTuple):
    date: date
    close: float
    adj_close: float


class Days(NamedTuple):
    first: date
    last: date


class Shape(NamedTuple):
    """How many entries a reply held, and how many of them had each field."""

    entries: int
    fields: Mapping[str, int]


@dataclass(frozen=True)
class Fetched:
    """One reply's worth. It is stored whole or not at all, so a bookmark never runs ahead of the data."""

    news: Sequence[tuple[str, Item]] = ()
    """Each item with its stock's ticker."""
    bars: Sequence[Bar] = ()
    bookmark: Bookmark | None = None
    completed: Days | None = None
    unfinished: Days | None = None
    """Days whose reply cannot be trusted to be whole."""
    gap: tuple[datetime, datetime] | None = None
    note: str | None = None
    is_old_note: bool = False
    """Whether an earlier harvest gave the note, so that only `status` need show it."""
    is_unlisted: bool = False
    """Whether the source says that it has no such stock."""
    error: str | None = None
    shape: Shape | None = None


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def start_of(day: date) -> datetime:
    return datetime(day.year, day.month, day.day)
