"""An account laid out as lines of text, for a terminal and for Dagster's log."""

import shlex
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from polarity_assets.queries.accounts import Account, Item, Row
from polarity_assets.queries.snippets import marked
from polarity_assets.safe_text import web_link
from polarity_assets.wording import percent

_SHARE_WIDTH = 10


class Line(NamedTuple):
    text: str = ""
    kind: Literal["heading", "sentence", "row", "detail"] = "row"


def account_lines(account: Account, total_name: str = "the polarity") -> Iterator[Line]:
    yield Line()
    yield Line(f"The news that holds “{account.entry.text}”", "heading")
    yield Line(account.news_sentence, "sentence")
    for at, item in enumerate(account.news):
        if item.is_against and not (at and account.news[at - 1].is_against):
            yield detail("Against it:")._replace(kind="row")
        yield from _item_lines(account, item)
    yield from rows(account, account.more_news)
    if account.sources:
        yield Line()
        yield Line("What it borrowed", "heading")
        yield Line(f"{account.borrowing_sentence} {_next_step(account)}", "sentence")
        named = (Row(f"“{source.text}”: {source.detail}", source.share) for source in account.shown_sources)
        yield from rows(account, [*named, *account.other_borrowing])
    yield Line()
    yield from rows(account, account.prior)
    yield Line(f"{account.written_total:>{_SHARE_WIDTH}}  in all: {total_name}")


def rows(account: Account, parts: Iterable[Row]) -> Iterator[Line]:
    return (Line(f"{account.written(share):>{_SHARE_WIDTH}}  {name}") for name, share in parts)


def detail(text: str) -> Line:
    return Line(f"{'':{_SHARE_WIDTH}}  {text}", "detail")


def _item_lines(account: Account, item: Item) -> Iterator[Line]:
    yield from rows(account, [Row(marked(item.headline), item.share)])
    if item.excerpt:
        yield detail(marked(item.excerpt))._replace(kind="row")
    prices = f"{item.start_price:,.2f} to {item.end_price:,.2f}"
    if item.abnormal_move is not None:
        prices += f", {percent(item.move)}"
    yield detail(f"{item.ticker}  {item.time}  {item.reaction}  (price {prices})")
    if link := web_link(item.link):
        yield detail(link)


def _next_step(account: Account) -> str:
    for source in account.sources:
        if source.is_listed:
            return f"`polarity explain {shlex.quote(source.text)}` shows a source's news."
    return "`polarity explain --all` lists it."
