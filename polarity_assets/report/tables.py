"""The strongest events and the paper's tables. They are plain HTML, so they show where scripts do not run."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from polarity_assets.methods.method import AsOf
from polarity_assets.queries.accounts import Account
from polarity_assets.queries.entries import Entry
from polarity_assets.report.limits import LIMITS
from polarity_assets.settings.paper import PaperSettings

_SIGNS = (1, -1)
_FEWEST_ITEMS = 10


def strongest_events(accounts: Sequence[Account]) -> dict[int, list[Account]]:
    """For each sign, terms that do more than report a move. Those that are in this news come first.

    A term that is part of one already chosen, or has it as a part, would name the same event again.
    """
    events: dict[int, list[Account]] = {sign: [] for sign in _SIGNS}
    for account in sorted(accounts, key=lambda each: each.holding.items < _FEWEST_ITEMS):
        entry = account.entry
        chosen, words = events[1 if entry.polarity > 0 else -1], set(entry.term.split())
        if len(chosen) < LIMITS.events and not entry.reports_move and entry.label != "neutral":
            others = [set(other.entry.term.split()) for other in chosen]
            if not any(words <= other or words >= other for other in others):
                chosen.append(account)
    return events


def paper_tables(as_of: AsOf, entries: Sequence[Entry], settings: PaperSettings) -> dict[str, Any]:
    top_terms = as_of.query("report/top_terms_per_bin", top=LIMITS.terms_per_bin, **settings.model_dump())
    return {
        "stocks": as_of.query("report/news_per_stock").to_pylist(),
        "origins": Counter(sorted(entry.origin for entry in entries)),
        "thresholds": sorted(set(settings.thresholds)),
        "bins": {row["bin"]: row["items"] for row in as_of.query("report/news_per_bin").to_pylist()},
        "bin_terms": {bin_: list(rows) for bin_, rows in groupby(top_terms.to_pylist(), itemgetter("bin"))},
        "top_terms": {s: [e for e in entries if e.polarity * s > 0][: LIMITS.top_terms] for s in _SIGNS},
        "label_counts": Counter((entry.label, entry.support_label) for entry in entries),
    }
