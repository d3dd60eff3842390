"""Reads word lists: terms with scores or labels, and tables with a column for each category."""

import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any

import numpy as np
import pyarrow as pa

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.arrays import matches
from polarity_assets.sources.files.columns import find_columns, require
from polarity_assets.sources.files.names import LEXICON
from polarity_assets.sources.files.numbers import is_blank
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.reader import open_tables
from polarity_assets.sources.files.scores import Scores
from polarity_assets.sources.files.table import Field, Table


def read_lexicon(source: Any, options: ReadOptions | None = None) -> dict[str, float]:
    """Each term in lower case, with its score on the file's own scale. A repeated term gets its mean."""
    scores = defaultdict(list)
    for table in open_tables(source, LEXICON, options):
        entries = [(term, score) for term, score in _entries(table) if term and np.isfinite(score)]
        # "Total" is a word, unless it comes last with the sum of all scores.
        *others, (last, total) = entries or [("", 0)]
        if last == "Total" and np.isclose(total, sum(score for _, score in others)):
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


def _entries(table: Table) -> Iterator[tuple[str, float]]:
    table.roles |= find_columns(table, LEXICON, table.options.columns)
    if not {"positive", "negative"} <= set(table.roles):
        require(table, "term")
        require(table, "score")
    scores, flag = Scores(table), _category_flag(table)
    for batch in table.scan(is_held=True):
        terms, sides = batch["term"].text.to_pylist(), (batch["positive"].text, batch["negative"].text)
        if "term" not in table.roles:  # Two lists of words, side by side.
            for words, sign in zip(sides, (1.0, -1.0), strict=True):
                yield from ((word, sign) for word in words.filter(matches(words, r"\pL")).to_pylist())
        elif "score" in table.roles:
            applies = _is_listed(batch[flag].text) if flag else True
            yield from zip(
                terms, np.where(applies, scores.read(batch, has_categories=True), np.nan), strict=True
            )
        else:
            positive, negative = map(_is_listed, sides)
            yield from zip(
                terms, np.select([positive > negative, positive < negative], [1, -1], np.nan), strict=True
            )


def _category_flag(table: Table) -> Field | None:
    """NRC's layout has a row for each word and category, and a third column that says whether it applies."""
    others = [field for field in table.columns if field not in table.roles.values()]
    if len(others) != 1 or not {"term", "score"} <= table.roles.keys():
        return None
    first = table.first
    is_long = (
        2 * len(first["term"].distinct[0]) <= len(first.rows) and matches(first["score"].text, r"^\pL").all()
    )
    return others[0] if is_long and matches(first[others[0]].text, "^[01]$").all() else None


def _is_listed(marks: pa.Array) -> np.ndarray:
    """Loughran and McDonald give the year in which a word joined a list, or minus the year it left."""
    return ~is_blank(marks) & ~matches(marks, r"(?i)^(-|0[.,]?0*$|false$|no$)")
