"""What prices say about each term."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import erfc

CLEAR_Z = 3.0


@dataclass(frozen=True)
class Evidence:
    """The guiding terms: the shrunken mean of each one's reactions, its standard error and its weight."""

    terms: list[str]
    mean: np.ndarray
    error: np.ndarray
    weight: np.ndarray
    documents: np.ndarray

    @cached_property
    def z(self) -> np.ndarray:
        return self.mean / self.error

    @cached_property
    def credibility(self) -> float:
        """The part of the words with clear evidence that chance does not account for."""
        z = self.z[np.array([" " not in term for term in self.terms], bool)]
        by_chance = len(z) * erfc(CLEAR_Z / np.sqrt(2))
        return float(max(0, 1 - by_chance / max(1, np.sum(np.abs(z) > CLEAR_Z))))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.terms)}

    def rows_of(self, terms: list[str]) -> np.ndarray:
        """-1 for a term that has no evidence."""
        return np.array([self._rows.get(term, -1) for term in terms], np.intp)


def at_rows(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """0 where the row is -1."""
    return np.append(values, 0)[rows]


def beyond_noise(z: np.ndarray, threshold: float) -> np.ndarray:
    """The non-negative garrote: 0 within the threshold, rising towards 1 outside it."""
    return 1 - threshold**2 / np.maximum(z * z, threshold**2)


def support_of(z: np.ndarray) -> np.ndarray:
    """In [0, 1), and one half at four standard errors, which chance gives to one term in 16,000."""
    return z * z / (z * z + 16)
