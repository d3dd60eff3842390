"""Polarities that remember where they came from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Estimates:
    """A term's polarity is its own share plus what it borrowed, with a column for each guiding term."""

    terms: list[str]
    row: np.ndarray
    """Each term's place among the guiding terms, or -1."""
    own: np.ndarray
    borrowed: sparse.csr_array
    support: np.ndarray
    error: np.ndarray

    @cached_property
    def polarity(self) -> np.ndarray:
        return self.own + self.borrowed.sum(axis=1)

    @property
    def shares(self) -> sparse.csr_array:
        guiding = np.flatnonzero(self.row >= 0)
        own = sparse.csr_array((self.own[guiding], (guiding, self.row[guiding])), self.borrowed.shape)
        return own + self.borrowed

    def only(self, kept: np.ndarray) -> "Estimates":
        at = np.flatnonzero(kept)
        terms = [self.terms[each] for each in at]
        return Estimates(
            terms, self.row[at], self.own[at], self.borrowed[at], self.support[at], self.error[at]
        )

    def times(self, factors: np.ndarray) -> "Estimates":
        borrowed = scale_rows(self.borrowed, factors)
        return Estimates(
            self.terms, self.row, self.own * factors, borrowed, self.support, self.error * factors
        )

    def followed_by(self, other: "Estimates") -> "Estimates":
        return Estimates(
            self.terms + other.terms,
            np.append(self.row, other.row),
            np.append(self.own, other.own),
            sparse.vstack([self.borrowed, other.borrowed], format="csr"),
            np.append(self.support, other.support),
            np.append(self.error, other.error),
        )


def scale_rows(matrix: sparse.csr_array, factors: np.ndarray) -> sparse.csr_array:
    data = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return sparse.csr_array((data, matrix.indices, matrix.indptr), matrix.shape)


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros(np.broadcast(above, below).shape), where=below != 0)


def main_shares(shares: sparse.csr_array, most: int) -> sparse.csr_array:
    """Credits each row's sum to its largest entries of that sign, in proportion to their size."""
    totals, entries = shares.sum(axis=1), shares.tocoo()
    agreement = entries.data * np.sign(totals)[entries.row]
    order = np.flatnonzero(agreement > 0)
    order = order[np.lexsort((entries.col[order], -agreement[order], entries.row[order]))]
    rows = entries.row[order]
    kept = order[np.arange(len(order)) - np.searchsorted(rows, rows) < most]
    main = sparse.csr_array((entries.data[kept], (entries.row[kept], entries.col[kept])), shares.shape)
    return scale_rows(main, ratio(totals, main.sum(axis=1)))
