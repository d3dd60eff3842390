"""polarity explain"""

from pathlib import Path
from typing import Any

import click

from polarity_assets.cli.options import as_of_option, format_option, home_option, parse_month
from polarity_assets.cli.output import print_rows
from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log
from polarity_assets.safe_text import terminal_text

_DEFAULT_ROWS = 9


@click.command()
@click.argument("words", metavar="TERM", nargs=-1, required=True)
@click.option("--top", type=click.IntRange(1, 10**9), metavar="N", help=f"Rows. Default: {_DEFAULT_ROWS}.")
@click.option("--all", "everything", is_flag=True, help="Every share. They sum to the polarity.")
@click.option("--by", type=click.Choice(["stock", "month", "source"]), help="Totals in place of news items.")
@click.option("--since", metavar="YYYY-MM", callback=parse_month, help="What changed it after that month.")
@as_of_option
@format_option
@home_option
def command(
    words: tuple[str, ...],
    top: int | None,
    everything: bool,
    by: Any,
    since: str | None,
    as_of: str | None,
    output_format: str,
    home_path: Path,
) -> None:
    """Show the news behind a word's or phrase's polarity."""
    from polarity_assets.cli.explain_view import print_story
    from polarity_assets.orchestration.on_demand import reading_month
    from polarity_assets.queries.explanation import Explanation, read_entry

    if top and everything:
        raise click.UsageError("Give either --top or --all.")
    home = HomeFolder.open(home_path)
    with reading_month(home, as_of) as (con, month):
        explanation = Explanation.of(home, con, month, " ".join(words), since)
        entry = explanation.entry
        lines = [f"{entry.term}: {entry.summary()}"]
        if since:
            if since >= month:
                raise PolarityError(f"Nothing is known after {since}. Give --since a month before {month}.")
            with reading_month(home, since) as (earlier, _):
                before = read_entry(earlier, since, entry.term)
            lines.append(
                _change(since, before.polarity if before else None, entry.polarity, explanation.totals)
            )
        rows = None if everything else top or _DEFAULT_ROWS
        if output_format == "table" and not by:
            print_story(explanation, lines, rows)
            return
        log.info("\n".join(map(terminal_text, lines)))
        if by:
            print_rows((by, "news_items", "contribution"), explanation.breakdown(by)[:top], output_format)
        else:
            shares = explanation.shares(rows)
            print_rows(shares.columns, shares.fetchall(), output_format)


def _change(since: str, before: float | None, now: float, totals: tuple[Any, ...]) -> str:
    _, from_new_news, _ = totals
    was = f"was {before:+.3f}" if before is not None else "was not in the dictionary"
    rest = now - (before or 0) - from_new_news
    return (
        f"At the end of {since} it {was}. Later news, shown here, added {from_new_news:+.3f}. "
        f"The changed weight of earlier news and the prior added {rest:+.3f}."
    )
