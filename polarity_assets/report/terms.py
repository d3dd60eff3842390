"""What the page's scripts show of each term: its entry, account, history and event study."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from polarity_assets.methods.method import AsOf
from polarity_assets.queries.accounts import Account, Item, Row
from polarity_assets.queries.study import Study, term_studies
from polarity_assets.report.columns import Columns, columns_of, page_link
from polarity_assets.report.history import History
from polarity_assets.wording import percent

_BASIS_POINT = 0.0001
# The mean of fewer says more about the stocks than about the term.
_FEWEST_EVENTS = 5


def term_data(as_of: AsOf, accounts: Sequence[Account], history: History) -> dict[str, Any]:
    studies = term_studies(as_of.con, [account.entry.term for account in accounts], as_of.cutoff)
    terms = [
        _entry(account) | _account(account) | _study(studies.get(account.entry.term)) for account in accounts
    ]
    for term in terms:
        polarities = (month.get(term["term"]) for month in history.values())
        term["history"] = [None if value is None else round(1000 * round(value, 3)) for value in polarities]
    return {
        "terms": columns_of(terms),
        "news": _news(accounts),
        "months": list(history),
        "study_days": next((study.day for study in studies.values()), []),
        "fewest_events": _FEWEST_EVENTS,
    }


def _entry(account: Account) -> dict[str, Any]:
    """Each number is rounded here, once, to the digits that are shown."""
    entry = account.entry
    return {
        "term": entry.term,
        "text": entry.text,
        "polarity": round(entry.polarity, 3),
        "low": None if entry.low is None else round(entry.low, 3),
        "high": None if entry.high is None else round(entry.high, 3),
        "label": entry.label,
        "translation": round(entry.translation, 2),
        "support": round(entry.support, 2),
        "support_label": entry.support_label,
        "origin": entry.origin,
        "documents": entry.documents,
        "mean_move": None if entry.mean_move is None else round(100 * entry.mean_move, 1),
        "reports_move": int(entry.reports_move),
    }


def _account(account: Account) -> dict[str, Any]:
    def written(rows: Sequence[Row]) -> list[tuple[str, str]]:
        return [(name, account.written(share)) for name, share in rows]

    return {
        "support_sentence": account.support,
        "news_sentence": account.news_sentence,
        "more_news": written(account.more_news),
        "borrowing_sentence": account.borrowing_sentence,
        "sources": [(s.term, s.detail, account.written(s.share)) for s in account.shown_sources],
        "other_borrowing": written(account.other_borrowing),
        "prior": written(account.prior),
        "total": account.written_total,
    }


def _study(study: Study | None) -> dict[str, Any]:
    """In basis points: each day's mean abnormal return, and half the width of the interval of their sum."""
    if not study or min(study.events) < _FEWEST_EVENTS or None in study.low:
        return {"events": 0, "returns": [], "margins": []}
    sums = [round((value or 0) / _BASIS_POINT) for value in study.cumulative]
    margins = [
        round((high - low) / 2 / _BASIS_POINT)
        for low, high in zip(study.low, study.high, strict=True)
        if low is not None and high is not None
    ]
    return {
        "events": study.events[study.day.index(0)],
        "returns": _changes(sums),
        "margins": _changes(margins),
    }


def _changes(values: list[int]) -> list[int]:
    """These pack smaller than the values."""
    return [value - before for before, value in pairwise([0, *values])]


def _news(accounts: Sequence[Account]) -> Columns:
    """One row per term and item, in the order of the items, so that their repeats pack small."""
    rows = [
        _item(item) | {"term": number, "place": place, "share": account.written(item.share)}
        for number, account in enumerate(accounts)
        for place, item in enumerate(account.news)
    ]
    return columns_of(sorted(rows, key=lambda row: (row["detail"], row["headline"])))


def _item(item: Item) -> dict[str, Any]:
    price = "" if item.abnormal_move is None else f" · price {percent(item.move)}"
    return {
        "headline": "".join(item.headline),
        "cuts": [len(piece) for piece in item.headline[:-1]],
        "excerpt": item.excerpt,
        "detail": f"{item.ticker} · {item.time[:10]} · {item.reaction}{price}",
        "link": page_link(item.link),
        "is_against": int(item.is_against),
    }
