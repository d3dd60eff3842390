"""polarity ui"""

from pathlib import Path

import click

from polarity_assets.cli.options import home_option
from polarity_assets.home_folder import HomeFolder


@click.command("ui")
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True, help="On 127.0.0.1.")
@home_option
def command(port: int, home_path: Path) -> None:
    """Run Dagster's web UI and daemon on this home.

    If polarity.toml names sources, the feeds are polled and the dictionary is refreshed every day for
    as long as this runs.
    """
    home = HomeFolder.open(home_path)
    from polarity_assets.orchestration.local.ui import serve

    serve(home, port)
