"""Reads headlines that are labelled with their sentiment."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.columns import find_columns, header_names, missing_column
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.sources.files.paths import find_files
from polarity_assets.sources.files.reader import open_table
from polarity_assets.sources.files.scores import SCORE_NAMES, Scores
from polarity_assets.sources.files.table import flags
from polarity_assets.sources.files.texts import TEXT_ROLES

ROLES = {**TEXT_ROLES, "score": SCORE_NAMES}


class Labelled(NamedTuple):
    texts: list[str]
    companies: list[str]
    """Empty where none is named."""
    scores: np.ndarray
    """As written, with positive, neutral and negative as 1, 0 and -1."""
    left_out: int
    """Rows with no text or no label."""


def read_labelled(path: Any, options: ReadOptions | None = None) -> Labelled:
    chosen = options.columns if options else {}
    texts, companies, scores, left_out = [], [], [], 0
    for file in find_files([path]) if isinstance(path, str | Path) else [path]:
        with open_table(file, header_names(ROLES, chosen or {})) as table:
            columns = find_columns(table, ROLES, chosen or {})
            for role in ("text", "score"):
                if role not in columns:
                    raise missing_column(table, role, f"Rename the right one to {role!r}.")
            labels = Scores(table, columns["score"])
            for batch in table.held_batches():
                values, text = labels.read(batch), batch.text(columns["text"])
                is_whole = ~np.isnan(values) & flags(pc.not_equal(text, ""))
                texts += text.filter(is_whole).to_pylist()
                companies += batch.text(columns.get("company")).filter(is_whole).to_pylist()
                scores.append(values[is_whole])
                left_out += int((~is_whole).sum())
    if not texts:
        raise PolarityError(f"{path} has no row with both a text and a label.")
    return Labelled(texts, companies, np.concatenate(scores), left_out)
