"""polarity evaluate"""

from pathlib import Path

import click

from polarity_assets.cli.options import format_option, home_option
from polarity_assets.cli.output import print_rows
from polarity_assets.errors import PolarityError
from polarity_assets.progress import log

_COLUMNS = ("scorer", "measure", "period", "items", "coverage", "correlation", "low", "high")
_FILE = click.Path(allow_dash=True)


@click.command()
@click.option("--labelled", type=_FILE, multiple=True, metavar="FILE", help="Texts with labels. Repeatable.")
@click.option("--lexicon", type=_FILE, multiple=True, metavar="FILE", help="A word list to beat. Repeatable.")
@click.option("--periods", is_flag=True, help="Also a row for each held-out period.")
@format_option
@home_option
def command(
    labelled: tuple[str, ...], lexicon: tuple[str, ...], periods: bool, output_format: str, home_path: Path
) -> None:
    """Measure the dictionary on news that it did not learn from, beside other word lists."""
    from polarity_assets.cli.choosing import chosen_dictionary, chosen_home, is_built
    from polarity_assets.queries.evaluation import published_evaluation
    from polarity_assets.queries.evaluation.peers import lexicon_scorers, peers_on_news, short_names
    from polarity_assets.queries.evaluation.quality import ALL, REACTION, quality_on_labels
    from polarity_assets.sources.files.labelled import read_labelled
    from polarity_assets.warehouse.connections import reading

    home = chosen_home(home_path)
    if not is_built(home) and not labelled:
        raise PolarityError(
            "There is no built home here to evaluate. Run `polarity build`, name a home with --home, "
            "or test the starter with --labelled FILE."
        )
    peers = lexicon_scorers(lexicon)
    label_sets = {name: read_labelled(path) for name, path in short_names(labelled).items()}
    rows, sentences = [], []
    if home and is_built(home):
        with reading(home) as con:
            result = published_evaluation(home, con)
            rows, sentences = result.rows + peers_on_news(con, result.folds, peers), result.verdict
        rows.sort(key=lambda row: (row.measure != REACTION, row.period != ALL, row.period))
    if label_sets:
        own = {"dictionary" if is_built(home) else "starter": chosen_dictionary(home, None).score_and_count}
        for file_name, texts in label_sets.items():
            rows += [
                quality_on_labels(*scorer, texts, file_name) for scorer in (*own.items(), *peers.items())
            ]
            if texts.left_out:
                sentences.append(f"Left out of {file_name}: {texts.left_out:,} rows with no text or label.")
    shown = [[getattr(row, name) for name in _COLUMNS] for row in rows if periods or row.period == ALL]
    print_rows(_COLUMNS, shown, output_format)
    for sentence in sentences:
        log.info(sentence)
