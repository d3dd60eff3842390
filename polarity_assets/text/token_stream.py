"""The tokens of many texts as arrays, for compiled code. Each distinct run of non-blanks is read once."""

from itertools import chain
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.text.tokens import PARAGRAPH_BREAK, Token, tokens_of

RECORD = np.dtype([("kind", np.int64), ("roles", np.int64), ("word", np.int64), ("value", np.float64)])


class TokenStream:
    """Text n has the tokens `distinct[i]` for each i in `order[starts[n]:starts[n + 1]]`."""

    def __init__(self, texts: pa.Array) -> None:
        texts = pc.replace_substring(texts.cast(pa.string()).fill_null(""), PARAGRAPH_BREAK, " . ")
        runs = pc.ascii_split_whitespace(texts)
        encoded = runs.flatten().dictionary_encode()
        by_run = list(map(tokens_of, encoded.dictionary.to_pylist()))
        self.distinct: list[Token] = list(chain.from_iterable(by_run))

        ends = np.fromiter(chain([0], map(len, by_run)), np.int32).cumsum(dtype=np.int32)
        ranges = pa.ListArray.from_arrays(ends, np.arange(ends[-1], dtype=np.int32)).take(encoded.indices)
        self.order: np.ndarray = ranges.flatten().to_numpy()
        self.starts: np.ndarray = ranges.offsets.to_numpy()[runs.offsets.to_numpy()]

    def records(self) -> np.ndarray:
        """The distinct tokens without their strings. Compiled code reads a record as Python reads a Token."""
        return np.fromiter(map(itemgetter(slice(4)), self.distinct), RECORD, len(self.distinct))

    def strings(self, field: str) -> pa.Array:
        return pa.array([getattr(token, field) for token in self.distinct], pa.string())
