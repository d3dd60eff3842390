"""polarity score"""

from pathlib import Path

import click

from polarity_assets.cli.options import as_of_option, format_option, home_option
from polarity_assets.home_folder import HomeFolder

_UNITS = ("day", "week", "month")
_CLASHES = (
    ("--dictionary", "--model"), ("--dictionary", "--as-of"), ("--model", "--as-of"),
    ("--model", "--explain"), ("--by", "--explain"), ("--by", "--company"),
)  # fmt: skip


def _typed_text(value: str) -> str:
    """Bytes that are not in the terminal's encoding arrive as lone surrogates, which Arrow refuses."""
    return value.encode(errors="replace").decode()


def _parse_keys(_context: click.Context, _option: click.Parameter, value: str | None) -> set[str] | None:
    if value is None:
        return None
    keys = {key.strip().lower() for key in value.split(",")}
    if not keys <= {"stock", *_UNITS} or len(keys - {"stock"}) > 1:
        raise click.BadParameter(f"Give stock, one of {', '.join(_UNITS)}, or both, as in stock,day.")
    return keys


@click.command()
@click.argument("texts", metavar="[TEXT]...", nargs=-1, type=_typed_text)
@click.option("--file", metavar="FILE", help="Score each row of a table, or each line. - is standard input.")
@click.option("--column", metavar="NAME", help="The file's text column. Default: text, title or the like.")
@click.option("--company", type=_typed_text, metavar="NAME", help="The target. Default: a `company` column.")
@click.option("--by", metavar="stock,day", callback=_parse_keys, help="Score the stored news, as a series.")
@click.option("--explain", is_flag=True, help="One row for each matched term, with its share of the score.")
@click.option("--dictionary", type=Path, metavar="FILE", help="An export or a word list to score with.")
@click.option("--model", type=Path, metavar="FILE", help="A model from `polarity train` to score with.")
@as_of_option
@format_option
@home_option
def command(
    texts: tuple[str, ...],
    file: str | None,
    column: str | None,
    company: str | None,
    by: set[str] | None,
    explain: bool,
    dictionary: Path | None,
    model: Path | None,
    as_of: str | None,
    output_format: str,
    home_path: Path,
) -> None:
    """Score texts from -1 to 1, with the home's dictionary or else the starter."""
    from polarity_assets.cli.choosing import chosen_home
    from polarity_assets.cli.scoring import Scoring

    if [bool(texts), file is not None, bool(by)].count(True) != 1:
        raise click.UsageError('Give one of: a "text" in quotes, --file FILE, or --by stock,day.')
    if column is not None and file is None:
        raise click.UsageError("--column names a column of --file. Give that too.")
    given = {
        "--dictionary": dictionary, "--model": model, "--as-of": as_of, "--explain": explain, "--by": by,
        "--company": company,
    }  # fmt: skip
    for one, other in _CLASHES:
        if given[one] and given[other]:
            raise click.UsageError(f"Give either {one} or {other}.")

    scoring = Scoring(chosen_home(home_path), as_of, dictionary, model, company, explain, output_format)
    if by:
        scoring.print_series(HomeFolder.open(home_path), by)
    elif file is not None:
        scoring.print_file(file, column)
    else:
        scoring.print_texts(texts)
