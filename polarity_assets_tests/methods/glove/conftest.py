import numpy as np
import pytest


@pytest.fixture
def documents():
    """Zipf-like documents over 70 words, some of them empty, with unknown words."""
    random = np.random.default_rng(0)
    shares = 1 / np.arange(2, 73)
    return [
        random.choice(np.arange(-1, 70), random.integers(30), p=shares / shares.sum()) for _ in range(200)
    ]


@pytest.fixture
def batched():
    def split(documents, size=1000):
        for start in range(0, len(documents), size):
            some = documents[start : start + size]
            yield np.concatenate(some).astype(np.int32), np.cumsum([0, *map(len, some)])

    return split
