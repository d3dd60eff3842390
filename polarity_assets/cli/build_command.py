"""polarity build"""

from datetime import datetime
from pathlib import Path
from typing import get_args

import click

from polarity_assets.cli.options import home_option
from polarity_assets.home_folder import HomeFolder
from polarity_assets.settings import MethodName


@click.command()
@click.option(
    "--method",
    type=click.Choice(get_args(MethodName), case_sensitive=False),
    help="How to learn, for this build only. Default: as polarity.toml says.",
)
@click.option(
    "--until",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="Learn only from what was known on this day.",
)
@click.option("--every-month", is_flag=True, help="Also make each older month's dictionary, for a backtest.")
@home_option
def command(method: str | None, until: datetime | None, every_month: bool, home_path: Path) -> None:
    """Bring all assets up to date, doing only what changed."""
    from polarity_assets.orchestration.on_demand import build_if_stale

    build_if_stale(HomeFolder.open(home_path), method, until.date() if until else None, every_month)
