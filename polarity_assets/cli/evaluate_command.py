"""polarity evaluate"""

from pathlib import Path

import click

from polarity_assets.cli.options import format_option, home_option, reading_options
from polarity_assets.cli.output import print_rows
from polarity_assets.progress import log
from polarity_assets.sources.files.options import ReadOptions

_FILE = click.Path(allow_dash=True)


@click.command()
@click.option("--labelled", type=_FILE, multiple=True, metavar="FILE", help="Texts with labels. Repeatable.")
@click.option("--lexicon", type=_FILE, multiple=True, metavar="FILE", help="A word list to beat. Repeatable.")
@click.option("--model", multiple=True, metavar="starter|FILE", help="A model to measure too. Repeatable.")
@click.option("--periods", is_flag=True, help="Also a row for each held-out period.")
@reading_options
@format_option
@home_option
def command(
    labelled: tuple[str, ...],
    lexicon: tuple[str, ...],
    model: tuple[str, ...],
    periods: bool,
    reading: ReadOptions,
    output_format: str,
    home_path: Path,
) -> None:
    """Measure the dictionary on news that it did not learn from, beside other word lists."""
    from polarity_assets.api.evaluation import evaluation_rows
    from polarity_assets.cli.choosing import chosen_home

    home = chosen_home(home_path)
    header, rows, sentences = evaluation_rows(home, labelled, lexicon, model, periods, reading)
    print_rows(header, rows, output_format)
    for sentence in sentences:
        log.info(sentence)
