"""The rows of `polarity evaluate`: the dictionary, word lists and models, on news and on labelled texts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from polarity_assets.api.scorers import chosen_dictionary, is_built
from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.queries.evaluation import published_evaluation
from polarity_assets.queries.evaluation.peers import lexicon_scorers, peers_on_news, short_names
from polarity_assets.queries.evaluation.quality import ALL, REACTION, quality_on_labels
from polarity_assets.sources.files.labelled import read_labelled
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.warehouse.connections import reading

COLUMNS = ("scorer", "measure", "period", "items", "coverage", "correlation", "low", "high")


def evaluation_rows(
    home: HomeFolder | None,
    labelled: Sequence[str | Path] = (),
    lexicons: Sequence[str | Path] = (),
    models: Sequence[str] = (),
    periods: bool = False,
    options: ReadOptions | None = None,
) -> tuple[Sequence[str], list[list[Any]], list[str]]:
    """The header, the rows, and sentences on what they mean."""
    if not is_built(home) and not labelled:
        raise PolarityError(
            "There is no built home here to evaluate. Run `polarity build`, name a home with --home, "
            "or test the starter with --labelled FILE."
        )
    options = options or ReadOptions()
    peers = lexicon_scorers(list(map(str, lexicons)))
    files = short_names(list(map(str, labelled)))
    label_sets = {name: read_labelled(path, options) for name, path in files.items()}
    rows, sentences = [], []
    if home and is_built(home):
        with reading(home) as con:
            result = published_evaluation(home, con)
            rows, sentences = result.rows + peers_on_news(con, result.folds, peers), result.verdict
        rows.sort(key=lambda row: (row.measure != REACTION, row.period != ALL, row.period))
    if label_sets:
        own = {"dictionary" if is_built(home) else "starter": chosen_dictionary(home, None).score_and_count}
        for name, texts in label_sets.items():
            rows += [quality_on_labels(*scorer, texts, name) for scorer in (*own.items(), *peers.items())]
            if texts.left_out:
                sentences.append(f"Left out of {name}: {texts.left_out:,} rows with no text or label.")
    shown = [[getattr(row, name) for name in COLUMNS] for row in rows if periods or row.period == ALL]
    return COLUMNS, shown, sentences
