"""The rows of `polarity evaluate`: the dictionary, word lists and models, on news and on labelled texts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from polarity_assets.api.scorers import chosen_dictionary, is_built
from polarity_assets.errors import PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.queries.evaluation import published_evaluation
from polarity_assets.queries.evaluation.peers import Sources, lexicon_scorers, peers_on_news, short_names
from polarity_assets.queries.evaluation.quality import ALL, REACTION, Scorer, quality_on_labels
from polarity_assets.sources.files.labelled import read_labelled
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.warehouse.connections import reading

COLUMNS = ("scorer", "measure", "period", "items", "coverage", "correlation", "low", "high")


def evaluation_rows(
    home: HomeFolder | None,
    labelled: Sources = (),
    lexicons: Sources = (),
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
    peers = lexicon_scorers(lexicons, _beside_labels(options) if labelled else options)
    label_sets = {name: read_labelled(source, options) for name, source in short_names(labelled).items()}
    rows, sentences = [], []
    if home and is_built(home):
        with reading(home) as con:
            result = published_evaluation(home, con)
            rows, sentences = result.rows + peers_on_news(con, result.folds, peers), result.verdict
            if models:
                from polarity_assets.queries.evaluation.models import models_on_news

                rows += models_on_news(con, result.folds, models)
        rows.sort(key=lambda row: (row.measure != REACTION, row.period != ALL, row.period))
    if label_sets:
        own: dict[str, Scorer] = {
            "dictionary" if is_built(home) else "starter": chosen_dictionary(home, None).score_and_count
        }
        own |= _model_scorers(models) if models else {}
        for name, texts in label_sets.items():
            rows += [quality_on_labels(*scorer, texts, name) for scorer in (*own.items(), *peers.items())]
            if texts.left_out:
                sentences.append(f"Left out of {name}: {texts.left_out:,} rows with no text or label.")
    shown = [[getattr(row, name) for name in COLUMNS] for row in rows if periods or row.period == ALL]
    return COLUMNS, shown, sentences


def _beside_labels(options: ReadOptions) -> ReadOptions:
    """The options for word lists, without those that then describe the labelled files."""
    columns = {role: name for role, name in options.columns.items() if role != "score"}
    return replace(options, columns=columns, labels=None, sheet=None)


def _model_scorers(models: Sequence[str]) -> dict[str, Scorer]:
    """Imported late, since models need scikit-learn."""
    from polarity_assets.queries.evaluation.models import model_names
    from polarity_assets.scoring.supervised.model_file import load_model

    return {name: load_model(source).score_and_count for name, source in model_names(models).items()}
