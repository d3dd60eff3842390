"""polarity export"""

from pathlib import Path

import click

from polarity_assets.cli.options import as_of_option, home_option
from polarity_assets.errors import PolarityError
from polarity_assets.progress import log


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--as",
    "layout",
    type=click.Choice(["vader", "loughran-mcdonald"], case_sensitive=False),
    help="Write single words and their inflections in that word list's layout.",
)
@as_of_option
@home_option
def command(file: Path, layout: str | None, as_of: str | None, home_path: Path) -> None:
    """Write the dictionary as CSV, Parquet, JSON or xlsx, by FILE's extension."""
    from polarity_assets.api.scorers import chosen_dictionary
    from polarity_assets.cli.choosing import chosen_home
    from polarity_assets.output_file import output_path, written_whole
    from polarity_assets.scoring.exporting import word_lists
    from polarity_assets.scoring.exporting.files import writer_for

    output_path(file)
    if layout == "vader" and file.suffix.lower() in (".parquet", ".json", ".xlsx"):
        raise PolarityError("VADER reads only text with tabs. End the file's name in .txt.")
    write = word_lists.write_vader if layout == "vader" else writer_for(file)
    dictionary = chosen_dictionary(chosen_home(home_path), as_of)
    columns = dictionary.columns
    if layout == "vader":
        columns = word_lists.vader_lexicon(columns)
    elif layout:
        columns = word_lists.master_dictionary(columns)
    else:
        # With this the file holds all that scoring needs.
        columns = {**columns, "labels": [len(dictionary.levels.labels)] * len(columns["term"])}
    count = len(next(iter(columns.values())))
    if not count:
        raise PolarityError("No term has enough evidence to export. `polarity status` shows why.")
    with written_whole(file) as partial:
        write(partial, columns)
    log.info(f"Wrote {count:,} {'words' if layout else 'terms'} to {file}.")
