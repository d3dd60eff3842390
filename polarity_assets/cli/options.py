"""Options that several commands share."""

import re
from pathlib import Path

import click

from polarity_assets.home_folder import HOME_VARIABLE


def parse_month(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    if value is not None and not re.fullmatch(r"[12]\d{3}-(0[1-9]|1[0-2])", value):
        raise click.BadParameter(f"{value!r} is not a month. Write it as YYYY-MM, such as 2018-04.")
    return value


home_option = click.option(
    "--home",
    "home_path",
    type=click.Path(file_okay=False, path_type=Path),
    envvar=HOME_VARIABLE,
    default=".",
    help=f"The home folder. Default: {HOME_VARIABLE}, or else the current folder.",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    help="How to print the rows. CSV and JSON carry full precision.",
)
as_of_option = click.option(
    "--as-of",
    metavar="YYYY-MM",
    callback=parse_month,
    help="Use the dictionary as it was known at the end of that month.",
)
