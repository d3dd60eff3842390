"""polarity harvest"""

from datetime import datetime
from pathlib import Path

import click

from polarity_assets.cli.options import home_option
from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log
from polarity_assets.safe_text import terminal_text


@click.command("harvest")
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="Fetch history from this day on. It is remembered. Default at first: the last 30 days.",
)
@home_option
def command(since: datetime | None, home_path: Path) -> None:
    """Fetch news and prices for the home's stocks.

    It carries on where the last harvest stopped. If a source fails, the rest is saved and the exit
    status is 1.
    """
    from polarity_assets.ingest.harvest import harvest

    report = harvest(HomeFolder.open(home_path), since.date() if since else None)
    for line in [report.summary(), *report.warnings()]:
        log.info("%s", terminal_text(line))
    if message := report.failure_message():
        raise PolarityError(message)
