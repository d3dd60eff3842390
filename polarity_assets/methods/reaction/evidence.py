"""What prices say about each term."""

from dataclasses import dataclass
from functools import cached_property
from math import erfc

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

CLEAR_Z = 3.0


@dataclass(frozen=True)
class Evidence:
    """The guiding terms: the shrunken mean of each one's reactions, its standard error and its weight."""

    terms: pa.Array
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
        z = self.z[~pc.match_substring(self.terms, " ").to_numpy(zero_copy_only=False)]
        by_chance = len(z) * erfc(CLEAR_Z / np.sqrt(2))
        return float(max(0, 1 - by_chance / max(1, np.sum(np.abs(z) > CLEAR_Z))))

    def rows_of(self, terms: list[str]) -> np.ndarray:
        """-1 for a term that has no evidence."""
        # The terms asked for are far fewer, so it is they that are hashed.
        asked = pa.array(terms, pa.string()).dictionary_encode()
        place = places_in(self.terms, asked.dictionary)
        rows = np.full(len(asked.dictionary), -1)
        rows[place[place >= 0]] = np.flatnonzero(place >= 0)
        return rows[asked.indices.to_numpy()]


def places_in(terms: pa.Array, among: pa.Array) -> np.ndarray:
    """-1 for a term that is not among them."""
    return pc.index_in(terms, among).fill_null(-1).to_numpy().astype(np.intp)


def at_rows(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """0 where the row is -1."""
    return np.append(values, 0)[rows]


def beyond_noise(z: np.ndarray, threshold: float) -> np.ndarray:
    """The non-negative garrote: 0 within the threshold, rising towards 1 outside it."""
    return 1 - threshold**2 / np.maximum(z * z, threshold**2)


def support_of(z: np.ndarray) -> np.ndarray:
    """In [0, 1), and one half at four standard errors, which chance gives to one term in 16,000."""
    return z * z / (z * z + 16)
