"""polarity terms"""

from pathlib import Path

import click

from polarity_assets.cli.options import as_of_option, format_option, home_option
from polarity_assets.cli.output import print_rows
from polarity_assets.home_folder import HomeFolder


@click.command()
@click.option("--top", type=click.IntRange(1, 10**9), metavar="N", help="Only the N strongest. Default: all.")
@click.option(
    "--no-price-moves", is_flag=True, help='Leave out terms that only report a move: "shares fall".'
)
@as_of_option
@format_option
@home_option
def command(
    top: int | None, no_price_moves: bool, as_of: str | None, output_format: str, home_path: Path
) -> None:
    """List the dictionary's terms, strongest first."""
    print_terms(HomeFolder.open(home_path), top, as_of, output_format, price_moves=not no_price_moves)


def print_terms(
    home: HomeFolder, top: int | None, as_of: str | None, output_format: str, price_moves: bool = True
) -> None:
    from polarity_assets.api.terms import strongest_terms

    print_rows(*strongest_terms(home, top, as_of, price_moves), output_format)
