"""Reads headlines that are labelled with their sentiment."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.arrays import column_of, matches
from polarity_assets.sources.files.columns import find_columns, require
from polarity_assets.sources.files.language import LanguageTally
from polarity_assets.sources.files.names import LABELLED
from polarity_assets.sources.files.nested import values_of
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.reader import open_tables
from polarity_assets.sources.files.scores import Scores
from polarity_assets.sources.files.table import Batch, Field, Table
from polarity_assets.sources.files.texts import whole_texts

_ROLES = ("text", "company", "score")


class Labelled(NamedTuple):
    texts: list[str]
    companies: list[str]
    """Empty where none is named."""
    scores: np.ndarray
    """As written, with positive, neutral and negative as 1, 0 and -1."""
    left_out: int
    """Rows with no text or no label."""


def read_labelled(source: Any, options: ReadOptions | None = None) -> Labelled:
    """`source` is a path, a DataFrame or an Arrow table."""
    texts, companies, scores, left_out, languages = [], [], [], 0, LanguageTally()
    for table in map(_one_label_a_row, open_tables(source, LABELLED, options)):
        labels = Scores(table)
        for batch in table.scan(is_held=True):
            values, text = labels.read(batch), batch["text"].text
            is_whole = ~np.isnan(values) & matches(text, ".") & batch.is_readable
            texts += text.filter(is_whole).to_pylist()
            companies += batch["company"].text.filter(is_whole).to_pylist()
            scores += values[is_whole].tolist()
            left_out += int((~is_whole & batch.is_readable).sum())
            languages.add(text)
    if not texts:
        raise PolarityError(f"{table.name} has no row with both a text and a label.")
    languages.check(table.name)
    codes = sorted(set(scores))
    if not table.options.labels and codes[-1] > 1 and len(codes) <= 3 and set(codes) <= {0, 1, 2, 3}:
        example = ",".join(map("{:.0f}={}".format, codes, ["negative", "positive", "neutral"], strict=False))
        raise PolarityError(
            f"{table.name} has class codes for labels, and sets differ in their order. "
            f"Say what each means, as in --labels {example}."
        )
    return Labelled(texts, companies, np.array(scores), left_out)


def _one_label_a_row(table: Table) -> Table:
    """For one text, FiQA lists several labels and SEntFiN keys them by company."""
    table.roles |= find_columns(table, LABELLED, table.options.columns)
    require(table, "text")
    require(table, "score")
    text, company, score = (table.roles.get(role, Field(role)) for role in _ROLES)

    def spread(batch: Batch) -> Batch:
        pairs = list(map(_pairs, values_of(batch[company].text), values_of(batch[score].text), strict=True))
        rows = np.arange(len(pairs)).repeat(np.fromiter(map(len, pairs), int))
        cells = (column_of([pair[side] for each in pairs for pair in each]) for side in (0, 1))
        return Batch(
            batch.name, [whole_texts(batch[text]).take(rows), *cells], batch.rows[rows], batch.faults
        )

    long = table.map(spread, [text.name, company.name, score.name])
    return replace(long, roles=dict(zip(_ROLES, long.columns, strict=True)))


def _pairs(company: Any, label: Any) -> list[tuple[Any, Any]]:
    if isinstance(label, dict):
        return [pair for pair in label.items() if pair[1] is not None] or [(company, None)]
    if isinstance(label, list) and label:
        return list(
            zip_longest(company, label) if isinstance(company, list) else ((company, each) for each in label)
        )
    return [(company, label or None)]
