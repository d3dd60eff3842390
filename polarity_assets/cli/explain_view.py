"""An explanation laid out for reading in a terminal."""

from collections.abc import Sequence
from typing import Any

import click
from duckdb import DuckDBPyRelation

from polarity_assets.queries.explanation import Explanation
from polarity_assets.safe_text import terminal_text, web_link

_PARTS_SHOWN = 5
_INDENT = " " * 11


def print_story(explanation: Explanation, heading: Sequence[str], top: int | None) -> None:
    entry = explanation.entry
    for line in heading:
        _say(line, bold=True)
    total_rows, from_news, from_prior = explanation.totals
    if from_prior and not total_rows:
        _say(f"All of this is its prior ({entry.origin}): no stored news has a share in it.")
        _print_news("Stored news that uses it", _records(explanation.mentions(top)), entry.term)
        return
    news = [share for share in _records(explanation.shares(top)) if share["kind"] == "news"]

    sources = [part for part in explanation.breakdown("source") if part[1]]
    if any(name != entry.term for name, _, _ in sources):
        _print_parts("From these terms", sources, top)
    against = [share for share in news if share["contribution"] * entry.polarity < 0]
    _print_news(
        "The news behind it", [s for s in news if s["contribution"] * entry.polarity >= 0], entry.term
    )
    _print_news("The evidence against", against, entry.term)
    if news:
        _print_parts("By stock", [part for part in explanation.breakdown("stock") if part[1]], top)
        _print_parts("By month", [part for part in explanation.breakdown("month") if part[1]], top)

    click.echo()
    prior = f", and the prior {from_prior:+.4f}" if from_prior else ""
    shown = f" {len(news):,} are shown; --all lists every one." if len(news) < total_rows else ""
    _say(f"{total_rows:,} shares of news give {from_news:+.4f}{prior}.{shown}")


def _records(rows: DuckDBPyRelation) -> list[dict[str, Any]]:
    return [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]


def _print_news(title: str, shares: list[dict[str, Any]], term: str) -> None:
    if shares:
        click.echo()
        _say(title, underline=True)
    for share in shares:
        via = f'  via "{share["via"]}"' if share["via"] != term else ""
        size = f"bin {share['bin']:+g}%" if share["bin"] else "flat"
        prices = f"{share['start_price']:,.2f} to {share['end_price']:,.2f}"
        _say(f"{share['contribution']:+9.4f}  {share['headline']}")
        _say(
            f"{_INDENT}{share['ticker']}  {share['time']}  {prices}  {share['move']:+.1%}  {size}{via}",
            dim=True,
        )
        if link := web_link(share["link"]):
            _say(_INDENT + link, dim=True)


def _print_parts(title: str, parts: list[tuple[str, int, float]], top: int | None) -> None:
    shown = parts[:_PARTS_SHOWN] if top else parts
    click.echo()
    _say(title + (f" ({len(shown)} of {len(parts):,})" if len(shown) < len(parts) else ""), underline=True)
    for name, items, contribution in shown:
        _say(f"{contribution:+9.4f}  {name}, {items:,} news item{'s' * (items != 1)}")


def _say(text: str, **style: Any) -> None:
    click.secho(terminal_text(text), **style)
