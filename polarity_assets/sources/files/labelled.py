"""Reads headlines that are labelled with their sentiment."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.columns import find_columns, missing_column
from polarity_assets.sources.files.language import LanguageTally
from polarity_assets.sources.files.names import LABELLED
from polarity_assets.sources.files.nested import values_of
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.reader import open_tables
from polarity_assets.sources.files.scores import Scores
from polarity_assets.sources.files.table import Batch, Table, column_of, matches
from polarity_assets.sources.files.texts import whole_texts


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
    options = options or ReadOptions()
    texts, companies, scores, left_out, languages = [], [], [], 0, LanguageTally()
    for table in open_tables(source, LABELLED, options):
        table = _one_label_a_row(table, find_columns(table, LABELLED, options.columns))
        labels = Scores(table, 2, options)
        for batch in table.held_batches():
            values, text = labels.read(batch), batch.text(0)
            is_whole = ~np.isnan(values) & matches(text, ".") & batch.is_readable
            texts += text.filter(is_whole).to_pylist()
            companies += batch.text(1).filter(is_whole).to_pylist()
            scores += values[is_whole].tolist()
            left_out += int((~is_whole & batch.is_readable).sum())
            languages.add(text)
    if not texts:
        raise PolarityError(f"{table.name} has no row with both a text and a label.")
    languages.check(table.name)
    codes = sorted(set(scores))
    if not options.labels and codes[-1] > 1 and len(codes) <= 3 and set(codes) <= {0, 1, 2, 3}:
        example = ",".join(map("{:.0f}={}".format, codes, ["negative", "positive", "neutral"]))
        raise PolarityError(
            f"{table.name} has class codes for labels, and sets differ in their order. "
            f"Say what each means, as in --labels {example}."
        )
    return Labelled(texts, companies, np.array(scores), left_out)


def _one_label_a_row(table: Table, columns: dict[str, int]) -> Table:
    """Text, company and label. For one text, FiQA lists several labels and SEntFiN keys them by company."""
    for role in ("text", "score"):
        if role not in columns:
            raise missing_column(table, role)

    def read() -> Iterator[Batch]:
        for batch in table.batches():
            named, labels = batch.text(columns.get("company")), batch.text(columns["score"])
            found = [
                (at, company, label)
                for at, cells in enumerate(zip(values_of(named), values_of(labels), strict=True))
                for company, label in _pairs(*cells)
            ]
            rows = np.array([at for at, _, _ in found], int)
            cells = (column_of([each[part] for each in found]) for part in (1, 2))
            yield Batch(
                [whole_texts(batch, columns["text"]).take(rows), *cells], batch.rows[rows], batch.broken
            )

    header = [table.header[columns.get(role, 0)] for role in ("text", "company", "score")]
    return Table(table.name, header, read, table.delimiter)


def _pairs(company: Any, label: Any) -> list[tuple[Any, Any]]:
    if isinstance(label, dict):
        return [pair for pair in label.items() if pair[1] is not None] or [(company, None)]
    if isinstance(label, list) and label:
        return list(
            zip_longest(company, label) if isinstance(company, list) else ((company, each) for each in label)
        )
    return [(company, label or None)]
