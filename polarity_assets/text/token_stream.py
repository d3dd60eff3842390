"""The tokens of many texts as arrays, for compiled code. Each distinct run of non-blanks is read once."""

from itertools import chain
from struct import Struct

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from polarity_assets.text.remembering import remembered
from polarity_assets.text.tokens import PARAGRAPH_BREAK, Token, tokens_of

RECORD = np.dtype([("kind", np.int64), ("roles", np.int64), ("word", np.int64), ("value", np.float64)])
"""A token without its strings. Compiled code reads a record as Python reads a Token."""
_pack = Struct("qqqd").pack


class TokenStream:
    """Text n has the tokens `records[starts[n]:starts[n + 1]]`."""

    def __init__(self, texts: pa.Array) -> None:
        texts = pc.replace_substring(texts.cast(pa.string()).fill_null(""), PARAGRAPH_BREAK, " . ")
        runs = pc.ascii_split_whitespace(texts)
        encoded = runs.flatten().dictionary_encode()
        self._runs, self._run_order = encoded.dictionary.to_pylist(), encoded.indices
        packed = pa.array(list(map(_packed, self._runs)), pa.large_binary()).take(self._run_order)
        _, offsets, data = packed.buffers()
        ends = np.frombuffer(offsets, np.int64, len(packed) + 1) // RECORD.itemsize
        self.records: np.ndarray = np.frombuffer(data, RECORD, ends[-1])
        self.starts: np.ndarray = ends[runs.offsets.to_numpy()]

    def tokens(self) -> tuple[list[Token], np.ndarray]:
        """The tokens of the distinct runs, and each record's place among them."""
        by_run = list(map(tokens_of, self._runs))
        ends = np.fromiter(chain([0], map(len, by_run)), np.int32).cumsum(dtype=np.int32)
        places = pa.ListArray.from_arrays(ends, np.arange(ends[-1], dtype=np.int32)).take(self._run_order)
        return list(chain.from_iterable(by_run)), places.flatten().to_numpy()


@remembered
def _packed(run: str) -> bytes:
    return b"".join([_pack(token.kind, token.roles, token.word, token.value) for token in tokens_of(run)])
