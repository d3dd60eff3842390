"""Word lists, held to the same news and labels as the dictionary."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from duckdb import DuckDBPyConnection

from polarity_assets.queries.evaluation.folds import Fold, held_out_news
from polarity_assets.queries.evaluation.quality import Quality, Scorer, over_all_periods, quality_on_news
from polarity_assets.scoring.word_counts import score_by_word_list
from polarity_assets.sources.files.lexicons import read_lexicon
from polarity_assets.sources.files.options import ReadOptions


def short_names(paths: Sequence[str]) -> dict[str, str]:
    """Each path under its file's name, or under itself where two files share a name."""
    names = [Path(path).name for path in paths]
    return {name if names.count(name) == 1 else path: path for name, path in zip(names, paths, strict=True)}


def lexicon_scorers(paths: Sequence[str], options: ReadOptions | None = None) -> dict[str, Scorer]:
    """One for each file, and for several, one for all together, in which the later file's value holds."""
    lexicons = {name: read_lexicon(path, options) for name, path in short_names(paths).items()}
    if len(lexicons) > 1:
        lexicons["lexicons together"] = {term: each[term] for each in lexicons.values() for term in each}
    return {name: partial(score_by_word_list, lexicon) for name, lexicon in lexicons.items()}


def peers_on_news(con: DuckDBPyConnection, folds: list[Fold], scorers: dict[str, Scorer]) -> list[Quality]:
    rows = []
    for fold in folds if scorers else ():
        news = held_out_news(con, fold)
        for name, scorer in scorers.items():
            rows += quality_on_news(name, scorer, news, fold.period)
    return over_all_periods(rows) + rows
