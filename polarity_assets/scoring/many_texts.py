"""Scores many texts at once, with the code that scores one, compiled."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pyarrow as pa

from polarity_assets.scoring import composition, objects, pairs, term_finding, text_score
from polarity_assets.scoring.term_index import Entry, TermIndex
from polarity_assets.scoring.text_score import weighed_terms
from polarity_assets.scoring.weights import Weights
from polarity_assets.text import figures, reading
from polarity_assets.text.compiling import Compilable
from polarity_assets.text.naming import with_company_marked
from polarity_assets.text.remembering import without_collecting
from polarity_assets.text.token_stream import TokenStream
from polarity_assets.text.tokens import tokens_in

ENTRY = np.dtype(list(Entry.__annotations__.items()), align=True)
_BYTES_A_TOKEN = 6
_BYTES_AT_ONCE = 4_000_000
# More would only wait for Python's lock.
_THREADS = min(4, os.cpu_count() or 1)


class BatchScorer:
    def __init__(self, index: TermIndex, weights: Weights) -> None:
        self._index, self._weights = index, weights
        self._branches = np.array(list(index.branches.items()), np.int64)
        self._entries = np.fromiter(map(tuple, index.entries), ENTRY)

    @without_collecting()
    def score(self, texts: pa.Array, companies: pa.Array | None) -> tuple[np.ndarray, np.ndarray]:
        """Each text's score, and its number of matched terms."""
        scores, counts = np.zeros(len(texts)), np.zeros(len(texts), np.int64)
        index, texts = self._index, texts.fill_null("")
        compiled = _SCORE_ALL.compiled_for(texts.nbytes // _BYTES_A_TOKEN)
        step = len(texts) // max(_THREADS, texts.nbytes // _BYTES_AT_ONCE + 1) + 1

        def score_from(start: int) -> None:
            part = slice(start, start + step)
            some = texts[part]
            if companies is not None:
                some = pa.array(
                    map(with_company_marked, some.to_pylist(), companies[part].to_pylist(), strict=True),
                    pa.string(),
                )
            if compiled:
                stream = TokenStream(some)
                tables = self._branches, self._entries, index.figure_nodes, self._weights
                compiled(stream.records, stream.starts, *tables, scores[part], counts[part])
                return
            for at, text in enumerate(some.to_pylist(), start):
                scores[at], matches, _ = weighed_terms(
                    tokens_in(text), index.branches, index.entries, index.figure_nodes, self._weights
                )
                counts[at] = len(matches)

        with ThreadPoolExecutor(_THREADS if compiled else 1) as threads:
            list(threads.map(score_from, range(0, len(texts), step)))
        return scores, counts


def _score_all(
    tokens: Any,
    starts: np.ndarray,
    branch_rows: np.ndarray,
    entries: Any,
    figure_nodes: tuple[int, int],
    weights: Weights,
    scores: np.ndarray,
    counts: np.ndarray,
) -> None:
    branches = {0: 0}
    for row in range(len(branch_rows)):
        branches[branch_rows[row, 0]] = branch_rows[row, 1]
    for text in range(len(starts) - 1):
        own = tokens[starts[text] : starts[text + 1]]
        scores[text], matches, _ = weighed_terms(own, branches, entries, figure_nodes, weights)
        counts[text] = len(matches)


_SCORE_ALL = Compilable(_score_all, reading, figures, term_finding, objects, pairs, composition, text_score)
