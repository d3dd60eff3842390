"""What the scorer is given: headlines, each with the company that its score is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from polarity_assets.errors import PolarityError
from polarity_assets.progress import log
from polarity_assets.scoring.supervised.passages import LONGEST_PASSAGE, passages_of
from polarity_assets.scoring.supervised.target import mask_target

_LONGEST_COMPANY = 500
_WORD = re.compile(r"[^\W_]+")


class InputError(PolarityError, ValueError):
    """Also a ValueError, which is what scikit-learn expects of bad data or parameters."""


@dataclass(frozen=True)
class Headlines:
    texts: list[str]
    companies: list[str]

    @classmethod
    def of(cls, rows: Any) -> Headlines:
        """From texts, (text, company) pairs, or a data frame with `text` and perhaps `company`."""
        if isinstance(rows, cls):
            return rows
        if hasattr(rows, "columns"):
            if "text" not in rows.columns:
                raise InputError("The data frame has no column `text`. Rename the one with the headlines.")
            rows = zip(rows["text"], rows["company"], strict=True) if "company" in rows else rows["text"]
        if isinstance(rows, str):
            raise InputError("One text was given where a list is expected. Put it in a list.")
        pairs = [_pair(row) for row in rows]
        return cls([text for text, _ in pairs], [name.strip()[:_LONGEST_COMPANY] for _, name in pairs])

    def beginnings(self) -> Headlines:
        """Each text as one passage, which is what a label is learned from."""
        texts = [" ".join(text.split()) for text in self.texts]
        if long := sum(len(text) > LONGEST_PASSAGE for text in texts):
            log.warning(
                f"Training reads only the first {LONGEST_PASSAGE} characters of {long:,} long text(s)."
            )
        return Headlines([text[:LONGEST_PASSAGE] for text in texts], self.companies)

    def passages(self) -> tuple[Headlines, np.ndarray]:
        """The passages that have a word, in order, and the row that each is from."""
        found = [
            (row, passage)
            for row, text in enumerate(self.texts)
            for passage in passages_of(text)
            if has_word(passage)
        ]
        rows = np.array([row for row, _ in found], int)
        return Headlines([passage for _, passage in found], [self.companies[row] for row in rows]), rows

    def take(self, rows: Sequence[int] | np.ndarray) -> Headlines:
        return Headlines([self.texts[row] for row in rows], [self.companies[row] for row in rows])

    @cached_property
    def masked(self) -> list[str]:
        return list(map(mask_target, self.texts, self.companies, strict=True))

    def groups(self) -> np.ndarray:
        """One number for all rows with the same words, whatever the order of the rows."""
        keys = [" ".join(words_of(text.casefold())) for text in self.texts]
        numbers = {key: number for number, key in enumerate(sorted(set(keys)))}
        return np.array([numbers[key] for key in keys], int)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def has_word(text: str) -> bool:
    return bool(_WORD.search(text))


def _pair(row: Any) -> tuple[str, str]:
    cells = list(row) if isinstance(row, list | tuple | np.ndarray) else [row]
    if len(cells) not in (1, 2):
        raise InputError(f"A row has {len(cells)} values. Give each as a text, or as a text and a company.")
    return _text(cells[0]), _text(cells[1]) if len(cells) == 2 else ""


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        # Half of a surrogate pair, which JSON can carry, stops a tokenizer.
        return cell.encode(errors="replace").decode()
    import pandas as pd

    if pd.isna(cell) is not True:
        raise InputError(f"{cell!r} is not a text. Give each row as a text, or as a text and a company.")
    return ""
