"""Why a term has its polarity."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.warehouse.last_build import require_last_build
from polarity_assets.warehouse.sql import run_model, single_row, stage_model

MAX_TERM_LENGTH = 200


class Entry(NamedTuple):
    """A row of the dictionary."""

    month: str
    term: str
    polarity: float
    low: float | None
    high: float | None
    label: str
    translation: float
    support_label: str
    origin: str
    documents: int

    def summary(self) -> str:
        interval = f", 95% interval {self.low:+.3f} to {self.high:+.3f}" if self.low is not None else ""
        return (
            f"({self.label}, {self.translation:+.2f}): polarity {self.polarity:+.3f}{interval}. "
            f"Support is {self.support_label}: {self.documents:,} news items. "
            f"Origin: {self.origin}. As of {self.month}."
        )


@dataclass(frozen=True)
class Explanation:
    """A term's shares, staged on a connection to the published store."""

    con: DuckDBPyConnection
    entry: Entry

    @classmethod
    def of(
        cls, home: HomeFolder, con: DuckDBPyConnection, month: str, text: str, since: str | None = None
    ) -> "Explanation":
        """`text` is a word or phrase in any inflection or case."""
        entry = _find_entry(home, con, month, text)
        stage_model(con, "explain/shares", "shares", month=month, term=entry.term, since=since)
        return cls(con, entry)

    def shares(self, top: int | None = None) -> DuckDBPyRelation:
        return run_model(self.con, "explain/strongest_shares", top=top, polarity=self.entry.polarity)

    def mentions(self, top: int | None) -> DuckDBPyRelation:
        return run_model(self.con, "explain/mentions", month=self.entry.month, term=self.entry.term, top=top)

    def breakdown(self, by: Literal["stock", "month", "source"]) -> list[tuple[str, int, float]]:
        return run_model(self.con, "explain/breakdown", by=by).fetchall()

    @cached_property
    def totals(self) -> tuple[Any, ...]:
        """The number of news rows, their total contribution, and the prior's."""
        news, prior = "FILTER (kind = 'news')", "FILTER (kind = 'prior')"
        sums = f"coalesce(sum(contribution) {news}, 0), coalesce(sum(contribution) {prior}, 0)"
        return single_row(self.con.execute(f"SELECT count(*) {news}, {sums} FROM shares"))


def read_entry(con: DuckDBPyConnection, month: str, term: str) -> Entry | None:
    query = f"SELECT {', '.join(Entry._fields)} FROM fuzzy_dictionary WHERE month = ? AND term = ?"
    rows = con.execute(query, [month, term]).fetchall()
    return Entry(*rows[0]) if rows else None


def _find_entry(home: HomeFolder, con: DuckDBPyConnection, month: str, text: str) -> Entry:
    typed = " ".join(text.lower().split())
    if not 0 < len(typed) <= MAX_TERM_LENGTH:
        raise PolarityError(f"Name a word or phrase of up to {MAX_TERM_LENGTH} characters.")
    if entry := read_entry(con, month, typed):
        return entry
    # Only now is the method needed, which takes longer to load than the answer takes to find.
    from polarity_assets.steps.context import Build
    from polarity_assets.steps.request import Request

    build = Build(home, con, Request.repeating(require_last_build(con)))
    term = build.method.term_for(typed) or typed
    if entry := read_entry(con, month, term):
        return entry
    reason = build.method.why_absent(build.as_of(month), term)
    near = [row[0] for row in run_model(con, "explain/near_spellings", month=month, term=term).fetchall()]
    advice = f"Did you mean: {', '.join(near)}?" if near else "`polarity terms` lists those that are."
    raise PolarityError(f"{text.strip()!r} is not in the dictionary of {month}: {reason}. {advice}")
