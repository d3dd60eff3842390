"""Reads word lists: terms with scores or labels, and tables with a column for each category."""

import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.columns import find_columns, missing_column
from polarity_assets.sources.files.names import LEXICON
from polarity_assets.sources.files.numbers import is_blank
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.reader import open_tables
from polarity_assets.sources.files.scores import Scores
from polarity_assets.sources.files.table import Batch, Table, matches


def read_lexicon(source: Any, options: ReadOptions | None = None) -> dict[str, float]:
    """Each term in lower case, with its score on the file's own scale. A repeated term gets its mean."""
    options, scores = options or ReadOptions(), defaultdict(list)
    for table in open_tables(source, LEXICON, options):
        entries = [(term, score) for term, score in _entries(table, options) if term and np.isfinite(score)]
        # "Total" is a word, unless it comes last with the sum of all scores.
        if (
            entries
            and entries[-1][0] == "Total"
            and np.isclose(entries[-1][1], sum(s for _, s in entries[:-1]))
        ):
            entries.pop()
        for term, score in entries:
            # Harvard IV numbers a word's senses: GAIN#1.
            scores[re.sub(r"(?<=\w)#\d+$", "", term.lower())].append(float(score))
    if not scores:
        raise PolarityError(
            f"{table.name} has no row with both a term and a score. Check --column score=NAME, "
            "or say what its categories mean with --labels."
        )
    return {term: fmean(values) for term, values in scores.items()}


def _entries(table: Table, options: ReadOptions) -> Iterator[tuple[str, float]]:
    columns = find_columns(table, LEXICON, options.columns)
    has_sides = "positive" in columns and "negative" in columns
    if ("term" not in columns or "score" not in columns) and not has_sides:
        raise missing_column(table, "score" if "term" in columns else "term")
    scores = Scores(table, columns["score"], options) if {"term", "score"} <= set(columns) else None
    for batch in table.held_batches():
        if "term" not in columns:  # Two lists of words, side by side.
            for role, sign in (("positive", 1.0), ("negative", -1.0)):
                words = batch.text(columns[role])
                yield from ((word, sign) for word in words.filter(matches(words, r"\pL")).to_pylist())
            continue
        if scores:
            values = scores.read(batch, has_categories=True)
        else:
            positive, negative = (_is_listed(batch, columns[role]) for role in ("positive", "negative"))
            values = np.where(positive == negative, np.nan, np.where(positive, 1.0, -1.0))
        yield from zip(batch.text(columns["term"]).to_pylist(), values, strict=True)


def _is_listed(batch: Batch, column: int) -> np.ndarray:
    """Loughran and McDonald give the year in which a word joined a list, or minus the year it left."""
    marks = batch.text(column)
    return ~is_blank(marks) & ~matches(marks, r"(?i)^(-|0[.,]?0*$|false$|no$)")
