"""Looks terms up in a month's dictionary, as a user would type them."""

from typing import TYPE_CHECKING, NamedTuple

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.warehouse.last_build import require_last_build
from polarity_assets.warehouse.sql import run_model
from polarity_assets.wording import signed

if TYPE_CHECKING:
    from polarity_assets.steps.context import Build

MAX_TERM_LENGTH = 200


class Entry(NamedTuple):
    """A row of the dictionary."""

    month: str
    term: str
    text: str
    polarity: float
    low: float | None
    high: float | None
    label: str
    translation: float
    support: float
    support_label: str
    origin: str
    documents: int
    mean_move: float | None
    reports_move: bool
    prior: float

    def summary(self) -> str:
        interval = ""
        if self.low is not None and self.high is not None:
            interval = f", 95% interval {signed(self.low)} to {signed(self.high)}"
        return (
            f"{self.text}: ({self.label}, {signed(self.translation, 2)}): polarity {signed(self.polarity)}"
            f"{interval}. Origin: {self.origin}. As of {self.month}."
        )


def read_entries(rows: DuckDBPyRelation) -> list[Entry]:
    return [Entry(*row) for row in rows.fetchall()]


def read_entry(con: DuckDBPyConnection, month: str, term: str) -> Entry | None:
    return next(iter(read_entries(run_model(con, "explain/entries", month=month, term=term))), None)


def term_key(home: HomeFolder, con: DuckDBPyConnection, month: str, text: str) -> str:
    """The key that a word or phrase has, or would have, in any inflection or case or as listings word it."""
    typed = " ".join(text.lower().split())
    if not 0 < len(typed) <= MAX_TERM_LENGTH:
        raise PolarityError(f"Name a word or phrase of up to {MAX_TERM_LENGTH} characters.")
    query = "SELECT term FROM fuzzy_dictionary WHERE month = $1 AND $2 IN (term, lower(text))"
    listed = con.execute(f"{query} ORDER BY term <> $2, term", [month, typed]).fetchall()
    return listed[0][0] if listed else repeated_build(home, con).method.term_for(typed) or typed


def find_entry(home: HomeFolder, con: DuckDBPyConnection, month: str, text: str) -> Entry:
    """A term that is not in the dictionary is an error, which gives the reason and near spellings."""
    term = term_key(home, con, month, text)
    if entry := read_entry(con, month, term):
        return entry
    build = repeated_build(home, con)
    reason = build.method.why_absent(build.as_of(month), term)
    near = [row[0] for row in run_model(con, "explain/near_spellings", month=month, term=term).fetchall()]
    advice = f"Did you mean: {', '.join(near)}?" if near else "`polarity terms` lists those that are."
    raise PolarityError(f"{text.strip()!r} is not in the dictionary of {month}: {reason}. {advice}")


def repeated_build(home: HomeFolder, con: DuckDBPyConnection) -> Build:
    """The published build. Its method takes longer to load than most answers take to find."""
    from polarity_assets.steps.context import Build
    from polarity_assets.steps.request import Request

    return Build(home, con, Request.repeating(require_last_build(con)))
