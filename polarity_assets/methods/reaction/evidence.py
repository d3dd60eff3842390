"""What prices say about each term."""

from dataclasses import dataclass
from functools import cached_property
from math import erfc

import numpy as np
import pyarrow as pa

CLEAR_Z = 3.0
"""From this many standard errors on, a term's own reactions are clear."""


@dataclass(frozen=True)
class Evidence:
    """The rows of guiding_terms.sql."""

    rows: pa.Table

    def __getitem__(self, column: str) -> np.ndarray:
        return self.rows[column].to_numpy(zero_copy_only=False)

    @cached_property
    def terms(self) -> list[str]:
        return self.rows["term"].to_pylist()

    @cached_property
    def z(self) -> np.ndarray:
        return self["polarity"] / self["error"]

    @cached_property
    def credibility(self) -> float:
        """1 - (the words that chance would give clear reactions + 1) / the words that have them, or 0."""
        z = self.z[~self["is_phrase"]]
        by_chance = len(z) * erfc(CLEAR_Z / np.sqrt(2))
        return float(max(0, 1 - (by_chance + 1) / max(1, np.sum(np.abs(z) > CLEAR_Z))))

    def places(self, terms: list[str]) -> np.ndarray:
        """-1 for a term that has no evidence."""
        return np.array([self._places.get(term, -1) for term in terms], np.intp)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {term: place for place, term in enumerate(self.terms)}


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros(np.broadcast(above, below).shape), where=below != 0)
