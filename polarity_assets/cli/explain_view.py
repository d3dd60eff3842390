"""Prints an explanation in a terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator

import click

from polarity_assets.queries.account_text import Line, detail, rows
from polarity_assets.queries.accounts import Account, Row
from polarity_assets.queries.explanation import Explanation
from polarity_assets.safe_text import terminal_text
from polarity_assets.wording import listed, percent

_MARKED = re.compile("«[^«»]*»")


def print_lines(lines: Iterable[Line]) -> None:
    # Sentences are wrapped for people, and left whole for grep.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    for text, kind in lines:
        text = terminal_text(text)
        if kind == "sentence" and width:
            text = textwrap.fill(text, width, break_on_hyphens=False)
        if kind == "row":
            click.echo(_MARKED.sub(lambda mark: click.style(mark[0], bold=True, underline=True), text))
        else:
            click.secho(text, bold=kind == "heading", dim=kind == "detail")


def borrowed_news_lines(explanation: Explanation, account: Account) -> Iterator[Line]:
    """Every item that has a share only through other terms."""
    columns = "contribution, headline, via, ticker, time, coalesce(abnormal_move, move)"
    news = explanation.shares().filter("NOT holds_term").select(columns).fetchall()
    if news:
        yield Line()
        yield Line(f"The news behind what it borrowed. None of it holds “{account.entry.text}”", "heading")
    for share, headline, via, ticker, time, move in news:
        yield from rows(account, [Row(headline, share)])
        held = listed([f"“{account.wording(term)}”" for term in via.split(", ")])
        yield detail(f"{ticker}  {time}  {percent(move)}  holds {held}")
