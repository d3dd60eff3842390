"""GloVe word vectors (Pennington, Socher and Manning, 2014), the same for a seed on any number of cores."""

from collections.abc import Iterable

import numpy as np

from polarity_assets.methods.glove.neighbours import nearest_neighbours
from polarity_assets.settings.vectors import VectorSettings

__all__ = ["fit_vectors", "nearest_neighbours"]


def fit_vectors(
    batches: Iterable[tuple[np.ndarray, np.ndarray]], vocabulary_size: int, settings: VectorSettings
) -> np.ndarray:
    """A float32 row for each word. A word that is never near another gets zeros.

    A batch is (word_ids, offsets), and its document k is word_ids[offsets[k]:offsets[k + 1]]. Ids are in
    order of falling frequency, and -1 is a word outside the vocabulary, which still takes up its place.
    Neither the order of the documents nor their batching affects the result. Batches are read once.
    """
    # Imported here so that finding neighbours does not load numba.
    from polarity_assets.methods.glove.counting import count_pairs
    from polarity_assets.methods.glove.training import train
    from polarity_assets.workers import Workers

    with Workers() as workers:
        return train(count_pairs(batches, vocabulary_size, settings.window, workers), settings, workers)
