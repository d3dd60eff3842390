"""How much a news item counts in the signal: its relevance times its novelty."""

import re
from collections import deque
from collections.abc import Iterator
from datetime import date

import pyarrow as pa

from polarity_assets.text.cleaning import clean_bodies, clean_titles
from polarity_assets.text.companies import mentions

COPY_DAYS = 3
_ITEMS_COMPARED = 20
_WORD = re.compile(r"\w+")

_IN_HEADLINE, _IN_LEAD, _NOT_THE_SUBJECT = 1.0, 0.5, 0.2
_HEADLINE_OF_UNTITLED = 200


def relevance(title: str, lead: str, company: str) -> float:
    """By where the company is first the subject. Of a company with no name, all news counts."""

    def is_subject_of(text: str) -> bool:
        return bool(text) and any(found.is_subject for found in mentions(text, company))

    if not company or is_subject_of(title or lead[:_HEADLINE_OF_UNTITLED]):
        return _IN_HEADLINE
    return _IN_LEAD if is_subject_of(lead) else _NOT_THE_SUBJECT


def novelties(items: pa.Table) -> Iterator[float]:
    """For the rows of signal/month_items.sql, in their order: novelty = min(1, 2 × (1 - J)).

    J is the largest Jaccard index between the item's words and those of one of the stock's last 20 items in
    the COPY_DAYS before. So an item that has half of its words in common with another is still wholly new.
    One that repeats a title of those days, but for a wire's prefix or a publisher's suffix, has 0.
    """
    titles, leads = clean_titles(items["title"]).to_pylist(), clean_bodies(items["lead"]).to_pylist()
    stock = None
    for ticker, published_on, title, lead in zip(
        items["ticker"].to_pylist(), items["published_on"].to_pylist(), titles, leads, strict=True
    ):
        if ticker != stock:
            stock, earlier = ticker, _EarlierNews()
        yield earlier.add(published_on, _WORD.findall(title.lower()), _WORD.findall(lead.lower()))


class _EarlierNews:
    """What has been said about one stock."""

    def __init__(self) -> None:
        self._titles: dict[tuple[str, ...], int] = {}
        self._latest: deque[tuple[int, set[str]]] = deque(maxlen=_ITEMS_COMPARED)

    def add(self, published_on: date, title: list[str], lead: list[str]) -> float:
        """Returns the item's novelty."""
        day, story, words = published_on.toordinal(), tuple(title or lead), {*title, *lead}
        since = day - COPY_DAYS
        resemblance = 1.0 if self._titles.get(story, 0) >= since else 0.0
        for other_day, other in self._latest:
            if other_day >= since and (shared := len(words & other)):
                resemblance = max(resemblance, shared / (len(words) + len(other) - shared))
        self._titles[story] = day
        self._latest.append((day, words))
        return min(1.0, 2 * (1 - resemblance))
