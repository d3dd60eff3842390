"""Reads word lists: terms with scores, and the layouts of VADER and of Loughran and McDonald."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.columns import find_columns, header_names, missing_column
from polarity_assets.sources.files.layout import Layout
from polarity_assets.sources.files.numbers import Numbers
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.paths import find_files
from polarity_assets.sources.files.reader import open_table
from polarity_assets.sources.files.scores import SCORE_NAMES, Scores
from polarity_assets.sources.files.table import Table

ROLES = {
    "term": "term terms word words > token phrase lemma ngram entry",
    "score": SCORE_NAMES,
    "positive": "positive",
    "negative": "negative",
}


def read_lexicon(path: str | Path, options: ReadOptions | None = None) -> dict[str, float]:
    """Each term in lower case, with its score on the file's own scale. A repeated term gets its mean."""
    scores = defaultdict(list)
    for file in find_files([path]):
        with open_table(file, header_names(ROLES, {}), lacks_header=_starts_with_an_entry) as table:
            for term, score in _entries(table):
                if term and not np.isnan(score):
                    scores[term.lower()].append(float(score))
    if not scores:
        raise PolarityError(f"{path} has no row with both a term and a score.")
    return {term: fmean(values) for term, values in scores.items()}


def _starts_with_an_entry(layout: Layout) -> bool:
    """As VADER's and AFINN's files do."""
    first = layout.rows[0]
    return (
        len(first) > 1
        and layout.known_names < 2
        and bool(re.fullmatch(r"[-+]?\d*[.,]?\d+", first[1].strip()))
    )


def _entries(table: Table) -> Iterator[tuple[str, float]]:
    columns = find_columns(
        table, ROLES, {"term": "1", "score": "2"} if table.header[:2] == ["1", "2"] else {}
    )
    if "term" not in columns:
        raise missing_column(table, "term", "Rename the right one to 'term'.")
    if "score" in columns:
        scores = Scores(table, columns["score"])
        for batch in table.held_batches():
            yield from zip(batch.text(columns["term"]).to_pylist(), scores.read(batch), strict=True)
    elif "positive" in columns and "negative" in columns:
        # The master dictionary gives the year in which a word joined a list, or minus the year it left.
        years = Numbers(table, [columns["positive"], columns["negative"]])
        for batch in table.held_batches():
            positive, negative = (years.read(batch, column) > 0 for column in years.columns)
            terms = batch.text(columns["term"]).filter(positive != negative).to_pylist()
            yield from zip(terms, np.where(positive, 1.0, -1.0)[positive != negative], strict=True)
    else:
        raise missing_column(table, "score", "Rename the right one to 'score'.")
