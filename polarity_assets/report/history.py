"""Each term's polarity in earlier months' dictionaries, and what changed since the month before."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polarity_assets.methods.method import AsOf
from polarity_assets.queries.entries import Entry
from polarity_assets.queries.evaluation.walking import month_dictionary
from polarity_assets.report.limits import LIMITS
from polarity_assets.scoring.starter import starter_month_before
from polarity_assets.steps.context import Build
from polarity_assets.warehouse.last_build import dictionary_months
from polarity_assets.warehouse.sql import run_model, single_value

History = dict[str, dict[str, float]]
"""Each month's polarities by term, oldest first."""


class Change(NamedTuple):
    entry: Entry
    before: float
    items: int

    @property
    def size(self) -> float:
        """Of the figures as they are shown, so that they add up."""
        return round(round(self.entry.polarity, 3) - round(self.before, 3), 3)


@dataclass(frozen=True)
class Changes:
    since: str
    items: int
    """News items whose window closed since then."""
    added: list[Entry]
    """Strongest first."""
    dropped: int
    has_new_starter: bool
    rises: list[Change]
    falls: list[Change]


def months_before(month: str, count: int) -> str:
    return str(np.datetime64(month) - np.timedelta64(count, "M"))


def read_history(build: Build, month: str) -> History:
    """The stored months. The month before is learned now if it is not stored, and is not kept."""
    first, before = months_before(month, LIMITS.history_months - 1), months_before(month, 1)
    history: History = {stored: {} for stored in dictionary_months(build.con) if first <= stored <= month}
    for term, stored, polarity in run_model(
        build.con, "report/history", first_month=first, month=month
    ).fetchall():
        history[stored][term] = polarity
    if single_value(build.con.execute("SELECT min(closed_month) <= ? FROM binned_corpus", [before])):
        columns = month_dictionary(build, before).columns
        history[before] = dict(zip(columns["term"], columns["polarity"], strict=True))
    return dict(sorted(history.items()))


def changes_since_last_month(as_of: AsOf, entries: Sequence[Entry], history: History) -> Changes | None:
    """The largest changes are sought among the terms in this month's news, less those that report a move."""
    since = months_before(as_of.month, 1)
    if since not in history:
        return None
    before, now = history[since], {entry.term for entry in entries}
    uses = dict(run_model(as_of.con, "report/new_uses", month=as_of.month).fetchall())
    changes = [
        Change(entry, before[entry.term], uses[entry.term])
        for entry in entries
        if entry.term in uses and entry.term in before and not entry.reports_move
    ]
    changes = sorted(changes, key=lambda change: -abs(change.size))
    items = as_of.con.execute(
        "SELECT count(*) FROM weighted_news WHERE reason IS NULL AND end_on BETWEEN ? AND ?",
        [as_of.cutoff.replace(day=1), as_of.cutoff],
    )
    return Changes(
        since,
        single_value(items),
        added=[entry for entry in entries if entry.term not in before],
        has_new_starter=starter_month_before(since) != starter_month_before(as_of.month)
        and any(entry.origin == "starter" for entry in entries),
        dropped=len(before.keys() - now),
        rises=[change for change in changes if change.size > 0][: LIMITS.changes],
        falls=[change for change in changes if change.size < 0][: LIMITS.changes],
    )
