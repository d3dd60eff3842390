"""polarity train"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from polarity_assets.cli.options import format_option, home_option, reading_options
from polarity_assets.cli.output import print_rows
from polarity_assets.errors import PolarityError
from polarity_assets.progress import log

if TYPE_CHECKING:
    from polarity_assets.sources.files.options import ReadOptions

_COLUMNS = ("features", "kernel", "rows", "cosine", "low", "high", "encoder")


@click.command("train")
@click.argument("file", type=click.Path(allow_dash=True), required=False)
@click.option("--output", required=True, type=click.Path(path_type=Path), help="The model file to write.")
@click.option(
    "--features",
    type=click.Choice(["blend", "bernoulli", "tfidf", "characters", "wem", "fwem"], case_sensitive=False),
    help="blend, the default, is the most accurate. The others are TakeLab's: word n-grams (bernoulli, "
    "tfidf), characters, and mean word vectors with names (wem) or without (fwem).",
)
@click.option(
    "--kernel",
    type=click.Choice(["linear", "rbf", "cosine", "spectrum", "subsequence"], case_sensitive=False),
    help="For TakeLab's features. spectrum and subsequence compare characters.",
)
@click.option(
    "--vectors",
    metavar="SOURCE",
    help="A word2vec or GloVe file, 'home' for the home's own, or a pretrained model's name or folder.",
)
@click.option("--encoder", metavar="MODEL", help="The pretrained model, by name or folder, or 'none'.")
@click.option(
    "--dictionary",
    metavar="SOURCE",
    help="'starter', 'home', a file, or 'none'. Default: the starter with labels, and the home's without.",
)
@click.option(
    "--start", metavar="MODEL", help="The context scorer to start from: 'starter', a file, or 'none'."
)
@reading_options
@format_option
@home_option
def command(
    file: str | None,
    output: Path,
    reading: ReadOptions,
    output_format: str,
    home_path: Path,
    **flags: str | None,
) -> None:
    """Fit a headline scorer to a home's news and dictionary, or to labelled headlines.

    With no FILE, the dictionary teaches a pretrained encoder, which takes a few minutes.

    FILE has the columns text, score and perhaps company. A score is a number from -1 to 1, or positive,
    neutral or negative. Prints the cosine between cross-validated scores and the labels, or else the
    dictionary's scores, with its 95% interval.
    """
    from polarity_assets.api.scorers import is_built
    from polarity_assets.cli.choosing import chosen_home
    from polarity_assets.steps.training import fit_context_scorer, train_scorer

    given = {name: value for name, value in flags.items() if value is not None}
    home = chosen_home(home_path)
    if file is not None:
        summary = train_scorer(home, file, output, given, reading)
    elif home and is_built(home):
        summary = fit_context_scorer(home, output, given)
    else:
        raise PolarityError(
            "With no labelled FILE, `train` learns from a built home, and there is none here. Run `polarity "
            "build`, name a home with --home, or use `polarity score --model starter` as it is."
        )
    parameters = ", ".join(f"{name} {value:.3g}" for name, value in summary.parameters.items())
    log.info(f"Used {summary.inputs}.")
    log.info(f"Fitted {summary.learner} ({parameters}), and saved it to {output}.")
    print_rows(_COLUMNS, [[getattr(summary, column) for column in _COLUMNS]], output_format)
