"""Feeds the broader corpus to GloVe."""

from collections.abc import Iterator
from datetime import date
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from polarity_assets.methods.glove import fit_vectors
from polarity_assets.settings.vectors import VectorSettings
from polarity_assets.warehouse.sql import run_model

_STORIES_AT_ONCE = 50_000


def word_vectors(con: DuckDBPyConnection, cutoff: date, settings: VectorSettings) -> pa.Table:
    """`term` and `vector`, from all news published by the cutoff."""
    rows = run_model(con, "vectors/vocabulary", cutoff=cutoff, **settings.model_dump()).to_arrow_table()
    vocabulary = rows["term"].combine_chunks()

    def batches() -> Iterator[tuple[Any, Any]]:
        for stories in run_model(con, "vectors/broader_corpus", cutoff=cutoff).to_arrow_reader(
            _STORIES_AT_ONCE
        ):
            words = stories["words"]
            offsets = words.offsets.to_numpy()
            yield pc.index_in(words.flatten(), vocabulary).fill_null(-1).to_numpy(), offsets - offsets[0]

    vectors = fit_vectors(batches(), len(vocabulary), settings)
    column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), settings.dimensions)
    return pa.table({"term": vocabulary, "vector": column})


def vector_matrix(vectors: pa.ChunkedArray) -> np.ndarray:
    """A column of vectors as a matrix with one row for each."""
    values = vectors.combine_chunks().flatten().to_numpy(zero_copy_only=False, writable=True)
    return values.reshape(len(vectors), -1 if len(vectors) else 0)
