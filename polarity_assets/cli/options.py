"""Options that several commands share."""

import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from polarity_assets.home_folder import HOME_VARIABLE
from polarity_assets.sources.files.options import ReadOptions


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


def _parse_columns(
    _context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    """A name with no role is the text's."""
    split = (pair.partition("=") if "=" in pair else ("text", "", pair) for pair in pairs)
    return {role.strip().lower(): name for role, _, name in split}


_READING_OPTIONS = {
    "columns": click.option(
        "--column",
        "columns",
        metavar="ROLE=NAME",
        multiple=True,
        callback=_parse_columns,
        help='The column for a role: its name, number or dotted path, as in close="Last price" or '
        "source=provider.name. With no name, the role is left empty. Repeatable.",
    ),
    "ticker": click.option("--ticker", help="The stock, for a file with no ticker column."),
    "date_format": click.option("--date-format", metavar="FORMAT", help="How dates are written: %d/%m/%Y."),
    "timezone": click.option("--timezone", metavar="ZONE", help="The zone of times that have none."),
    "decimal_mark": click.option("--decimal-mark", type=click.Choice([".", ","]), help="For 1.234 or 1,234."),
    "sheet": click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    "labels": click.option(
        "--labels", metavar="CODE=LABEL,...", help="What class codes mean: 0=negative,1=positive,2=neutral."
    ),
}


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options of every command that reads a file. The command gets them as `reading`, a ReadOptions."""

    @wraps(command)
    def with_reading(**arguments: Any) -> None:
        reading = ReadOptions(**{name: arguments.pop(name) for name in _READING_OPTIONS})
        command(reading=reading, **arguments)

    for option in reversed(_READING_OPTIONS.values()):
        option(with_reading)
    return with_reading
