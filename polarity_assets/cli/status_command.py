"""polarity status"""

from pathlib import Path

import click

from polarity_assets.cli.options import format_option, home_option
from polarity_assets.cli.output import print_rows
from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.progress import log


@click.command()
@click.option("--check-sources", "tries_sources", is_flag=True, help="Ask each source once, storing nothing.")
@format_option
@home_option
def command(tries_sources: bool, output_format: str, home_path: Path) -> None:
    """Show coverage, freshness, and what was left out and why."""
    from polarity_assets.ingest.harvest_status import CHECK_COLUMNS, check_context, check_sources
    from polarity_assets.queries.status import home_status

    home = HomeFolder.open(home_path)
    if not tries_sources:
        print_rows(("section", "item", "count", "detail"), home_status(home), output_format)
        return
    results = check_sources(home)
    log.info("%s", check_context())
    print_rows(CHECK_COLUMNS, results, output_format)
    if not all(result.works for result in results):
        raise PolarityError(
            "A source does not work. Its row says why; [sources] in polarity.toml turns it off."
        )
