"""polarity report"""

from pathlib import Path

import click

from polarity_assets.cli.options import as_of_option, home_option
from polarity_assets.home_folder import HomeFolder


@click.command()
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The .html file to write. Default: report.html in the home.",
)
@click.option(
    "--stock",
    "stocks",
    multiple=True,
    metavar="TICKER",
    help="Chart this stock's prices even if there is no room for every stock's. Can be repeated.",
)
@as_of_option
@home_option
def command(output: Path | None, stocks: tuple[str, ...], as_of: str | None, home_path: Path) -> None:
    """Write the dictionary and its evidence as one web page, and print its path."""
    from polarity_assets.orchestration.on_demand import reading_month
    from polarity_assets.report import report_path, write_report

    home = HomeFolder.open(home_path)
    path = report_path(home, output)
    with reading_month(home, as_of) as (_, month):
        click.echo(write_report(home, path, month, stocks))
