"""Vectors for common English words, which ship with the package. They hold no label and no polarity."""

from functools import cache
from pathlib import Path

import numpy as np

VECTORS_FILE = Path(__file__).with_name("vectors.npz")


def meaning_vectors(words: list[str]) -> np.ndarray:
    """A row of length 1 for each lemma, or of zeros for one that has no vector."""
    places, vectors = _table()
    return vectors[[places.get(word, -1) for word in words]]


@cache
def _table() -> tuple[dict[str, int], np.ndarray]:
    with np.load(VECTORS_FILE) as file:
        words, vectors = file["words"].tolist(), file["vectors"].astype(float)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return {word: place for place, word in enumerate(words)}, np.pad(vectors, ((0, 1), (0, 0)))
