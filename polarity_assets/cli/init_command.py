"""polarity init"""

from pathlib import Path

import click

from polarity_assets.cli.options import home_option
from polarity_assets.progress import log


@click.command()
@click.option(
    "--universe", type=click.Choice(["eurostoxx50"], case_sensitive=False), help="Stocks to harvest."
)
@home_option
def command(universe: str | None, home_path: Path) -> None:
    """Create a home, with a commented polarity.toml."""
    from polarity_assets.ingest.creation import create_home

    home = create_home(home_path, {"sources.universe": universe} if universe else {})
    if universe:
        from polarity_assets.ingest.harvest_stocks import store_configured_stocks
        from polarity_assets.settings.file import read_settings
        from polarity_assets.sources.universes import UNIVERSES
        from polarity_assets.warehouse.connections import transaction, writing

        with writing(home) as con, transaction(con):
            store_configured_stocks(con, read_settings(home.settings_file))
        members = UNIVERSES[universe]
        log.info(f"{members.title}: members as of {members.members_on}, not checked with the index provider.")
    next_step = "`polarity harvest`" if universe else "`polarity import news` and `polarity import prices`"
    log.info(f"Created {home.settings_file}. Next: {next_step}, then `polarity build`.")
