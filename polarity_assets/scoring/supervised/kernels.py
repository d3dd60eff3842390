"""The kernels of Rotim, Tutek and Šnajder (2017), and weighted sums of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.metrics.pairwise import cosine_similarity, linear_kernel, rbf_kernel

from polarity_assets.settings.scorer import KERNELS

Rows = Any
"""One view of some headlines: a dense or sparse matrix, or an array of strings."""

_ROWS_AT_ONCE = 4096
_LONGEST_MATCH = 16


@dataclass(frozen=True)
class Kernel:
    """One term of a kernel sum, which compares headlines in the view that it names."""

    view: str
    name: str
    shape: float = 1.0
    """γ of the RBF kernel, α of the cosine kernel, or λ of the subsequence kernel."""
    length: int = 1
    """n of the string kernels."""
    weight: float = 1.0

    def __post_init__(self) -> None:
        if self.name not in KERNELS or not 1 <= self.length <= _LONGEST_MATCH:
            raise ValueError(f"{self} is not a kernel")

    def matrix(self, left: Rows, right: Rows) -> np.ndarray:
        match self.name:
            case "linear":
                return linear_kernel(left, right)
            case "rbf":
                return rbf_kernel(left, right, gamma=self.shape)
            case "cosine":
                return ((1 + cosine_similarity(left, right).clip(-1, 1)) / 2) ** self.shape
            case "spectrum":
                return spectrum_kernel(left, right, self.length)
        # Importing numba takes a moment, and only this kernel needs it.
        from polarity_assets.scoring.supervised.subsequences import subsequence_kernel

        return subsequence_kernel(left, right, self.length, self.shape)

    def parameters(self) -> dict[str, float]:
        """Under the paper's names."""
        named: dict[str, dict[str, float]] = {
            "rbf": {"gamma": self.shape},
            "cosine": {"alpha": self.shape},
            "spectrum": {"n": self.length},
            "subsequence": {"n": self.length, "lambda": self.shape},
        }
        return named.get(self.name, {})


def kernel_sum(
    kernels: Sequence[Kernel], left: Mapping[str, Rows], right: Mapping[str, Rows], dtype: type = float
) -> np.ndarray:
    """Made a block of rows at a time, so that the result is the only large array."""
    first = kernels[0].view
    total: np.ndarray = np.zeros((left[first].shape[0], right[first].shape[0]), dtype)
    for kernel in kernels:
        columns = _doubles(right[kernel.view])
        for start in range(0, len(total), _ROWS_AT_ONCE):
            block = slice(start, start + _ROWS_AT_ONCE)
            total[block] += kernel.weight * kernel.matrix(_doubles(left[kernel.view][block]), columns)
    return total


def spectrum_kernel(left: Sequence[str], right: Sequence[str], length: int) -> np.ndarray:
    """The cosine between two texts' counts of substrings of that length (Leslie et al. 2002)."""
    pieces = [[text[at : at + length] for at in range(len(text) - length + 1)] for text in (*left, *right)]
    counts = count_matrix(pieces, list({piece for found in pieces for piece in found}))
    return cosine_similarity(counts[: len(left)], counts[len(left) :])


def count_matrix(documents: Iterable[Iterable[str]], vocabulary: Sequence[str]) -> csr_array:
    """How often each document has each item of the vocabulary. An empty vocabulary gives zeros."""
    column_of = {item: column for column, item in enumerate(vocabulary)}
    counts: list[int] = []
    columns: list[int] = []
    ends = [0]
    for items in documents:
        found = Counter(column_of[item] for item in items if item in column_of)
        columns += found.keys()
        counts += found.values()
        ends.append(len(columns))
    return csr_array((counts, columns, ends), shape=(len(ends) - 1, len(vocabulary) or 1), dtype=float)


def _doubles(rows: Rows) -> Rows:
    return rows.astype(float) if rows.dtype.kind == "f" else rows
