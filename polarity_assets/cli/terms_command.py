"""polarity terms"""

from pathlib import Path

import click

from polarity_assets.cli.options import as_of_option, format_option, home_option
from polarity_assets.cli.output import print_rows
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log


@click.command()
@click.option("--top", type=click.IntRange(1, 10**9), metavar="N", help="Only the N strongest. Default: all.")
@as_of_option
@format_option
@home_option
def command(top: int | None, as_of: str | None, output_format: str, home_path: Path) -> None:
    """List the dictionary's terms, strongest first."""
    print_terms(HomeFolder.open(home_path), top, as_of, output_format)


def print_terms(home: HomeFolder, top: int | None, as_of: str | None, output_format: str) -> None:
    from polarity_assets.orchestration.on_demand import reading_month
    from polarity_assets.warehouse.sql import column_names, run_model

    with reading_month(home, as_of) as (con, month):
        result = run_model(con, "dictionary/strongest_terms", month=month, top=top)
        columns, rows = column_names(result), result.fetchall()
    print_rows(columns, rows, output_format)
    if not rows:
        log.info(f"No term had enough evidence by {month}. `polarity status` shows how much news was used.")
