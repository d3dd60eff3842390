"""Scores texts with a word list in the usual way, as the baseline for a dictionary."""

import re
from collections.abc import Mapping

import numpy as np
import pyarrow as pa

_WORD = re.compile(r"[^\W\d_]{2,}")


def score_by_word_list(
    lexicon: Mapping[str, float], texts: pa.Array, _companies: pa.Array
) -> tuple[np.ndarray, np.ndarray]:
    """The sum over each text's words, over the root of their number; and how many of them are listed."""
    scores, listed = np.zeros(len(texts)), np.zeros(len(texts), int)
    for at, text in enumerate(texts.to_pylist()):
        words = _WORD.findall(text.lower())
        if values := [lexicon[word] for word in words if word in lexicon]:
            scores[at], listed[at] = sum(values) / len(words) ** 0.5, len(values)
    return scores, listed
