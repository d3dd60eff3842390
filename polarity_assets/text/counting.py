"""Counts the words of each text."""

import numpy as np
import pyarrow as pa


def count_words(texts: pa.ListArray) -> tuple[pa.ListArray, pa.ListArray]:
    """Each text's distinct words in alphabetical order, and how often each occurs in it."""
    occurrences = pa.table({"text": texts.value_parent_indices(), "word": texts.flatten()})
    counts = occurrences.group_by(["text", "word"]).aggregate([([], "count_all")])
    counts = counts.sort_by([("text", "ascending"), ("word", "ascending")])
    offsets = np.searchsorted(counts["text"].to_numpy(), np.arange(len(texts) + 1)).astype(np.int32)
    words, numbers = counts["word"].combine_chunks(), counts["count_all"].combine_chunks()
    return pa.ListArray.from_arrays(offsets, words), pa.ListArray.from_arrays(offsets, numbers)
