"""polarity demo"""

import shlex
from pathlib import Path

import click

from polarity_assets.cli.options import format_option
from polarity_assets.cli.output import print_rows
from polarity_assets.progress import log


@click.command()
@click.option(
    "--home",
    "home_path",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to keep the demo. Default: ./polarity-demo.",
)
@format_option
def command(home_path: Path | None, output_format: str) -> None:
    """Run everything on a small made-up market, and show the result."""
    from polarity_assets.api.terms import strongest_terms
    from polarity_assets.ingest.demo import DEMO_FOLDER, demo_home
    from polarity_assets.orchestration.on_demand import build_if_stale
    from polarity_assets.report import write_report

    home = demo_home(home_path or DEMO_FOLDER)
    log.info(f"The companies, news and prices in {home.path} are made up.")
    build_if_stale(home)
    header, rows = strongest_terms(home, None, None, price_moves=True)
    log.info("These are the strongest terms in its news. `polarity terms` also lists the starter's.")
    print_rows(header, [row for row in rows if row[header.index("documents")]][:15], output_format)
    log.info(f"Try `polarity explain recall` and `polarity ui`, with --home {shlex.quote(str(home.path))}.")
    # After a table the path is part of the result. CSV and JSON must stay parsable.
    click.echo(f"\nThe report: {write_report(home)}", err=output_format != "table")
