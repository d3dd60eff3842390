"""polarity train"""

from pathlib import Path

import click

from polarity_assets.cli.options import format_option, home_option
from polarity_assets.cli.output import print_rows
from polarity_assets.progress import log

_COLUMNS = ("features", "kernel", "rows", "cosine", "low", "high", "encoder")


@click.command("train")
@click.argument("file", type=click.Path(allow_dash=True))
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
@click.option(
    "--encoder", metavar="MODEL", help="The blend's pretrained model, by name or folder, or 'none'."
)
@click.option(
    "--dictionary", metavar="SOURCE", help="The blend's dictionary: 'starter', 'home', a file, or 'none'."
)
@format_option
@home_option
def command(file: str, output: Path, output_format: str, home_path: Path, **flags: str | None) -> None:
    """Fit a headline scorer to labelled headlines.

    FILE has the columns text, score and perhaps company. A score is a number from -1 to 1, or positive,
    neutral or negative. Prints the cosine between labels and cross-validated scores, with its 95% interval.
    """
    from polarity_assets.cli.choosing import chosen_home
    from polarity_assets.steps.training import train_scorer

    given = {name: value for name, value in flags.items() if value is not None}
    summary = train_scorer(chosen_home(home_path), file, output, given)
    parameters = ", ".join(f"{name} {value:.3g}" for name, value in summary.parameters.items())
    log.info(f"Used {summary.inputs}.")
    log.info(f"Fitted {summary.learner} ({parameters}), and saved it to {output}.")
    print_rows(_COLUMNS, [[getattr(summary, column) for column in _COLUMNS]], output_format)
