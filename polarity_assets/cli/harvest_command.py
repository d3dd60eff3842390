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
    help="Fetch history from this day on, asking again for days that gave no news. It is remembered. "
    "Default at first: the last 30 days.",
)
@click.option("--feeds-only", is_flag=True, help="Only poll the feeds, as is worth doing every hour.")
@click.option("--build", "then_builds", is_flag=True, help="Then build, even if a source failed.")
@home_option
def command(since: datetime | None, feeds_only: bool, then_builds: bool, home_path: Path) -> None:
    """Fetch news and prices for the home's stocks.

    It carries on where the last harvest stopped. If a source fails, the rest is saved and the exit
    status is 1.
    """
    if since and feeds_only:
        raise click.UsageError("--since is for history, which --feeds-only leaves out. Give one of them.")
    from polarity_assets.ingest.harvest import harvest, poll_feeds

    home = HomeFolder.open(home_path)
    report = poll_feeds(home) if feeds_only else harvest(home, since.date() if since else None)
    for line in [report.summary(), *report.warnings()]:
        log.info("%s", terminal_text(line))
    if then_builds:
        from polarity_assets.orchestration.on_demand import build_if_stale

        try:
            build_if_stale(home)
        except PolarityError as error:
            raise PolarityError("\n".join(filter(None, [report.failure_message(), str(error)]))) from error
    if message := report.failure_message():
        raise PolarityError(message)
