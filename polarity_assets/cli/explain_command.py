"""polarity explain"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from polarity_assets.cli.options import as_of_option, format_option, home_option, parse_month
from polarity_assets.cli.output import print_rows
from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log
from polarity_assets.safe_text import terminal_text
from polarity_assets.wording import signed

if TYPE_CHECKING:
    from polarity_assets.queries.explanation import Explanation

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
    from polarity_assets.cli.explain_view import borrowed_news_lines, print_lines
    from polarity_assets.orchestration.on_demand import reading_month
    from polarity_assets.queries.account_text import Line, account_lines
    from polarity_assets.queries.entries import read_entry
    from polarity_assets.queries.explanation import Explanation

    if top and everything:
        raise click.UsageError("Give either --top or --all.")
    home = HomeFolder.open(home_path)
    with reading_month(home, as_of) as (con, month):
        if since and since >= month:
            raise PolarityError(f"Nothing is known after {since}. Give --since a month before {month}.")
        explanation = Explanation.of(home, con, month, " ".join(words), since)
        entry, rows = explanation.entry, None if everything else top or _DEFAULT_ROWS
        is_story = output_format == "table" and not by
        account = explanation.account(rows if is_story else 0)
        heading = [Line(entry.summary(), "heading"), Line(account.support, "sentence")]
        if since:
            with reading_month(home, since) as (earlier, _):
                before = read_entry(earlier, since, entry.term)
            change = _change(since, before.polarity if before else None, entry.polarity, account.total)
            heading.append(Line(change, "sentence"))
        if is_story:
            print_lines(
                [*heading, *account_lines(account, f"news after {since}" if since else "the polarity")]
            )
            if everything:
                print_lines(borrowed_news_lines(explanation, account))
            return
        log.info("\n".join(terminal_text(line.text) for line in heading))
        if by:
            parts = explanation.breakdown(by, top, account.wording if output_format == "table" else str)
            print_rows((by, "news_items", "contribution"), parts, output_format)
        else:
            _print_shares(explanation, rows, output_format)


def _print_shares(explanation: Explanation, top: int | None, output_format: str) -> None:
    shares = explanation.shares(top)
    columns, rows = shares.columns, shares.fetchall()
    print_rows(columns, rows, output_format)
    for name, share in explanation.shares_after([row[columns.index("contribution")] for row in rows]):
        log.info(f"Not shown: {name}, with {signed(share, 4)} in all. --all gives every one.")


def _change(since: str, before: float | None, now: float, from_new_news: float) -> str:
    was = f"was {signed(before)}" if before is not None else "was not in the dictionary"
    rest = now - (before or 0) - from_new_news
    return (
        f"At the end of {since} it {was}. Later news, shown here, added {signed(from_new_news)}. "
        f"The changed weight of earlier news and the prior added {signed(rest)}."
    )
