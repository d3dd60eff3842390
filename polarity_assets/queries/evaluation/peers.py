"""Word lists, held to the same news and labels as the dictionary, and read by the same scorer."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from polarity_assets.queries.evaluation.folds import Fold, held_out_news
from polarity_assets.queries.evaluation.quality import Quality, Scorer, over_all_periods, quality_on_news
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.dictionary_files import listed_terms
from polarity_assets.sources.files.lexicons import read_lexicon
from polarity_assets.sources.files.options import ReadOptions

Sources = Sequence[str | Path] | Mapping[str, Any]
"""Paths, or paths and DataFrames by name."""


def short_names(sources: Sources) -> dict[str, Any]:
    """Each path under its file's name, or under itself where two files share a name."""
    if isinstance(sources, Mapping):
        return dict(sources)
    paths = list(map(str, sources))
    names = [Path(path).name for path in paths]
    return {name if names.count(name) == 1 else path: path for name, path in zip(names, paths, strict=True)}


def lexicon_scorers(sources: Sources, options: ReadOptions | None = None) -> dict[str, Scorer]:
    """One for each file, and for several, one for all together, in which the later file's value holds."""
    lexicons = {name: read_lexicon(source, options) for name, source in short_names(sources).items()}
    if len(lexicons) > 1:
        lexicons["lexicons together"] = {term: each[term] for each in lexicons.values() for term in each}
    return {name: Dictionary(listed_terms(lexicon)).score_and_count for name, lexicon in lexicons.items()}


def peers_on_news(con: DuckDBPyConnection, folds: list[Fold], scorers: dict[str, Scorer]) -> list[Quality]:
    rows = []
    for fold in folds if scorers else ():
        news = held_out_news(con, fold)
        for name, scorer in scorers.items():
            rows += quality_on_news(name, scorer, news, fold.period)
    return over_all_periods(rows) + rows
