"""polarity score"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from polarity_assets.cli.options import as_of_option, format_option, home_option, reading_options
from polarity_assets.home_folder import HomeFolder

if TYPE_CHECKING:
    from polarity_assets.sources.files.options import ReadOptions

_CLASHES = (
    ("--dictionary", "--model"), ("--dictionary", "--as-of"), ("--model FILE", "--as-of"),
    ("--by", "--explain"), ("--by", "--company"),
)  # fmt: skip


def _typed_text(value: str) -> str:
    """Bytes that are not in the terminal's encoding arrive as lone surrogates, which Arrow refuses."""
    return value.encode(errors="replace").decode()


@click.command()
@click.argument("texts", metavar="[TEXT]...", nargs=-1, type=_typed_text)
@click.option("--file", metavar="FILE", help="Score each row of a table, or each line. - is standard input.")
@click.option("--company", type=_typed_text, metavar="NAME", help="The target. Default: a `company` column.")
@click.option(
    "--by",
    metavar="stock,day",
    help="The stored news as a point-in-time series: by stock, by day, week or month, and by your own "
    "columns, such as sector.",
)
@click.option("--explain", is_flag=True, help="One row for each matched term, with its share of the score.")
@click.option("--dictionary", type=Path, metavar="FILE", help="An export or a word list to score with.")
@click.option("--model", metavar="starter|FILE", help="The shipped context scorer, or one from `train`.")
@as_of_option
@reading_options
@format_option
@home_option
def command(
    texts: tuple[str, ...],
    file: str | None,
    company: str | None,
    by: str | None,
    explain: bool,
    dictionary: Path | None,
    model: str | None,
    as_of: str | None,
    reading: ReadOptions,
    output_format: str,
    home_path: Path,
) -> None:
    """Score texts from -1 to 1, with the home's dictionary or else the starter."""
    from polarity_assets.api.scorers import STARTER, chosen_scorer
    from polarity_assets.cli.choosing import chosen_home
    from polarity_assets.cli.scoring import Scoring
    from polarity_assets.scoring.dictionary import Dictionary

    if [bool(texts), file is not None, bool(by)].count(True) != 1:
        raise click.UsageError('Give one of: a "text" in quotes, --file FILE, or --by stock,day.')
    if reading.columns and file is None and dictionary is None:
        raise click.UsageError("--column names a column of --file. Give that too.")
    given = {
        "--dictionary": dictionary, "--model": model, "--model FILE": model and model != STARTER,
        "--as-of": as_of, "--explain": explain, "--by": by, "--company": company,
    }  # fmt: skip
    for one, other in _CLASHES:
        if given[one] and given[other]:
            raise click.UsageError(f"Give either {one} or {other}.")

    # The reading options describe --file where there is one, and otherwise the word list.
    loaded = dictionary and Dictionary.load(dictionary, reading if file is None else None)
    if by:
        from polarity_assets.api.signal import sentiment_series
        from polarity_assets.cli.arrow_output import print_batches

        rows = sentiment_series(HomeFolder.open(home_path), by, as_of, loaded, model)
        print_batches(rows.column_names, (each.columns for each in rows.to_batches(50_000)), output_format)
        return
    scoring = Scoring(
        chosen_scorer(chosen_home(home_path), as_of, loaded, model), company, explain, output_format
    )
    if file is None:
        scoring.print_texts(texts)
    else:
        from polarity_assets.sources.files.texts import open_texts

        with open_texts(file, reading) as opened:
            scoring.print_file(opened)
