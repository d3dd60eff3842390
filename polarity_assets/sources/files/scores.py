"""Reads a column of sentiment, written as numbers or as words."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.sources.files.numbers import Numbers
from polarity_assets.sources.files.table import Batch, Table, flags

SCORE_NAMES = (
    "score sentimentscore > polarity valence > sentiment > label sentimentlabel > value weight class"
)
_WORDS = {
    "positive": 1,
    "pos": 1,
    "bullish": 1,
    "neutral": 0,
    "neu": 0,
    "negative": -1,
    "neg": -1,
    "bearish": -1,
}


class Scores:
    def __init__(self, table: Table, column: int) -> None:
        self.table, self.column, self.numbers = table, column, Numbers(table, [column])

    def read(self, batch: Batch) -> np.ndarray:
        """NaN where the cell is blank."""
        text = pc.utf8_rtrim(pc.utf8_lower(batch.text(self.column)), ".")
        word = pc.index_in(text, pa.array(list(_WORDS)))
        is_word = flags(word.is_valid())
        is_other_word = flags(pc.match_substring_regex(text, r"^[\pL ]{5,}$")) & ~is_word
        problem = "is neither a number nor positive, neutral or negative. Correct it."
        self.table.refuse(batch, self.column, is_other_word, problem)
        values = np.array(list(_WORDS.values()), float)[word.fill_null(0).to_numpy()]
        values[~is_word] = self.numbers.read(batch.filter(~is_word), self.column)
        return values
