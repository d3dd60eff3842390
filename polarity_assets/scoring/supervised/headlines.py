"""What the scorer is given: headlines, each with the company that its score is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.progress import log
from polarity_assets.scoring.supervised.target import mask_target

LONGEST_TEXT = 500
_WORD = re.compile(r"[^\W_]+")


class InputError(PolarityError, ValueError):
    """Also a ValueError, which is what scikit-learn expects of bad data or parameters."""


@dataclass(frozen=True)
class Headlines:
    texts: list[str]
    companies: list[str]

    @classmethod
    def of(cls, rows: Any) -> "Headlines":
        """From texts, (text, company) pairs, or a data frame with `text` and perhaps `company`."""
        if hasattr(rows, "columns"):
            if "text" not in rows.columns:
                raise InputError("The data frame has no column `text`. Rename the one with the headlines.")
            rows = zip(rows["text"], rows["company"], strict=True) if "company" in rows else rows["text"]
        if isinstance(rows, str):
            raise InputError("One text was given where a list is expected. Put it in a list.")
        pairs = [_pair(row) for row in rows]
        if long := sum(len(text) > LONGEST_TEXT for text, _ in pairs):
            log.warning(f"The model reads only the first {LONGEST_TEXT} characters of {long:,} long text(s).")
        return cls([text[:LONGEST_TEXT] for text, _ in pairs], [name[:LONGEST_TEXT] for _, name in pairs])

    def take(self, rows: Sequence[int] | np.ndarray) -> "Headlines":
        return Headlines([self.texts[row] for row in rows], [self.companies[row] for row in rows])

    @cached_property
    def masked(self) -> list[str]:
        return list(map(mask_target, self.texts, self.companies))

    def groups(self) -> np.ndarray:
        """One number for all rows with the same words, whatever the order of the rows."""
        keys = [" ".join(words_of(text.casefold())) for text in self.texts]
        numbers = {key: number for number, key in enumerate(sorted(set(keys)))}
        return np.array([numbers[key] for key in keys], int)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def _pair(row: Any) -> tuple[str, str]:
    cells = list(row) if isinstance(row, list | tuple | np.ndarray) else [row]
    if len(cells) not in (1, 2):
        raise InputError(f"A row has {len(cells)} values. Give each as a text, or as a text and a company.")
    return _text(cells[0]), _text(cells[1]) if len(cells) == 2 else ""


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        # Half of a surrogate pair, which JSON can carry, stops a tokenizer.
        return " ".join(cell.encode(errors="replace").decode().split())
    import pandas as pd

    if pd.isna(cell) is not True:
        raise InputError(f"{cell!r} is not a text. Give each row as a text, or as a text and a company.")
    return ""
