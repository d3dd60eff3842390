"""What general pretrained models make of common words. It ships with the package.

benchmarks/rebuild_vectors.py and rebuild_readings.py write the files, and docs/method.md names the models.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

VECTORS_FILE = Path(__file__).with_name("vectors.npz")
READINGS_FILE = Path(__file__).with_name("readings.npz")


class Readings(NamedTuple):
    """How pretrained models read each of some terms. A term that they have not read has zeros."""

    valence: np.ndarray
    """Their outputs when they read the word as news of a company, alone and in headlines."""
    direction: np.ndarray
    """1 for a word that makes a number larger, and -1 for one that makes it smaller."""
    rising: np.ndarray
    """For a noun, their outputs when they read that there is more of it, or less."""


def meaning_vectors(words: list[str]) -> np.ndarray:
    """A row of length 1 for each lemma, or of zeros for one that has no vector."""
    places, vectors = _vectors()
    return vectors[[places.get(word, -1) for word in words]]


def readings_of(terms: list[str]) -> Readings:
    places, table = _readings()
    rows = np.array([places.get(term, -1) for term in terms], np.intp)
    return Readings(*(column[rows] for column in table))


@cache
def _vectors() -> tuple[dict[str, int], np.ndarray]:
    with np.load(VECTORS_FILE) as file:
        words, vectors = file["words"].tolist(), file["vectors"].astype(float)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return {word: place for place, word in enumerate(words)}, _with_zeros(vectors)


@cache
def _readings() -> tuple[dict[str, int], Readings]:
    with np.load(READINGS_FILE) as file:
        terms = file["words"].tolist()
        columns = [_with_zeros(file[name].astype(float)) for name in Readings._fields]
    return {term: place for place, term in enumerate(terms)}, Readings(*columns)


def _with_zeros(rows: np.ndarray) -> np.ndarray:
    """A last row, for the terms that have none."""
    return np.concatenate([rows, np.zeros((1, *rows.shape[1:]))])
