"""Reads a column of sentiment, written as numbers, as words, or as the class codes of --labels."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.errors import PolarityError
from polarity_assets.sources.files.arrays import flags, matches
from polarity_assets.sources.files.names import LABEL_WORDS
from polarity_assets.sources.files.numbers import Numbers, is_blank, plain_characters
from polarity_assets.sources.files.table import Batch, Table


class Scores:
    def __init__(self, table: Table) -> None:
        self.numbers = Numbers(table, "score")
        self.meanings = LABEL_WORDS | _stated_labels(table.options.labels or "")

    def read(self, batch: Batch, has_categories: bool = False) -> np.ndarray:
        """NaN where the cell is blank, or with `has_categories`, where it is some other word."""
        cells = batch["score"]
        text = pc.replace_substring_regex(pc.utf8_lower(plain_characters(cells.text)), r"\.0*$", "")
        label = pc.index_in(text, pa.array(list(self.meanings)))
        is_label, is_word = flags(label.is_valid()), matches(text, r"^\pL") & ~matches(text, r"^\pL{3} ?-?\d")
        if not has_categories:
            problem = "is neither a number nor positive, neutral or negative. Give its meaning with --labels."
            cells.leave_out(is_word & ~is_label & ~is_blank(text), problem)
        if any(map(str.isdigit, self.meanings)):
            problem = "is a class code to which --labels gives no meaning. Add it."
            cells.refuse(matches(text, r"^\d+$") & ~is_label, problem)
        numbers = self.numbers.read(cells.holding(pc.if_else(is_label | is_word, "", cells.text)))
        return np.where(is_label, np.array(list(self.meanings.values()))[label.fill_null(0)], numbers)


def _stated_labels(stated: str) -> dict[str, float]:
    meanings = {}
    for pair in filter(None, stated.lower().split(",")):
        code, _, meaning = map(str.strip, pair.rpartition("="))
        if not code or not (meaning in LABEL_WORDS or re.fullmatch(r"[-+]?\d*\.?\d+", meaning)):
            raise PolarityError(
                f"--labels cannot read {pair!r}. Write it as 0=negative,1=positive,2=neutral."
            )
        meanings[code] = LABEL_WORDS[meaning] if meaning in LABEL_WORDS else float(meaning)
    return meanings
