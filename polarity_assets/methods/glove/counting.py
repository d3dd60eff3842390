"""Counts how often words are near each other: X_ij = Σ 1 / distance, exactly, in integers."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, repeat

import numpy as np
from scipy.sparse import csr_array

from polarity_assets.progress import progress_bar
from polarity_assets.workers import Workers, kernel

# Words are dealt into groups by id, so that threads can work on different words.
GROUPS = 32
# The count of two adjacent words. Every distance up to 16 divides it; longer ones round down.
UNIT = 720_720
# Past this many distinct pairs, those of the rarest words are left out: see count_pairs.
MAX_PAIRS = 30_000_000
_CONTEXTS_AT_ONCE = 30_000_000

Batches = Iterable[tuple[np.ndarray, np.ndarray]]


def count_pairs(batches: Batches, vocabulary_size: int, window: int, workers: Workers) -> list[csr_array]:
    """A matrix for each group, which holds X_ij × UNIT for j < i at [i // GROUPS, j] of matrix i % GROUPS.

    Only pairs whose ranks multiply to no more than a bound are kept. The bound starts above every pair,
    and falls by a tenth for as long as more than MAX_PAIRS are under it. Where it stops depends on the
    corpus alone, not on its order, and every pair under it has its full count.
    """
    rows = -(-vocabulary_size // GROUPS)
    counts = [csr_array((rows, vocabulary_size), dtype=np.int64) for _ in range(GROUPS)]
    bound = vocabulary_size**2

    def add(group: int, stream: np.ndarray, places: csr_array) -> None:
        partners = _partners(group, rows, bound)
        new = _count_group(group, stream, places, window, partners)
        counts[group] = counts[group] + csr_array(new, shape=(rows, vocabulary_size))

    with progress_bar("Counting pairs of words", None, "words") as bar:
        for stream in _streams(batches, window):
            places = _places_by_word(stream, rows * GROUPS, vocabulary_size)
            list(workers.map(add, range(GROUPS), repeat(stream), repeat(places)))
            while sum(matrix.nnz for matrix in counts) > MAX_PAIRS:
                bound = bound * 9 // 10
                list(workers.map(_drop_pairs_over, repeat(bound), range(GROUPS), counts))
            bar.update(places.nnz)
    return counts


def _streams(batches: Batches, window: int) -> Iterator[np.ndarray]:
    """The documents in runs of bounded length, with a window's worth of -1 around each."""
    length = _CONTEXTS_AT_ONCE // window
    gap = np.full(window, -1, np.int32)
    pending: list[np.ndarray] = []
    pending_length = 0
    for word_ids, offsets in batches:
        offsets = np.asarray(offsets, np.int64)
        padded_offsets = offsets + window * np.arange(len(offsets))
        cuts = np.flatnonzero(np.diff(padded_offsets // (length // 4 + 1))) + 1
        for first, last in pairwise([0, *cuts, len(offsets) - 1] if len(offsets) else []):
            pending.append(_padded(word_ids, offsets[first : last + 1], window))
            pending_length += len(pending[-1])
            if pending_length >= length:
                yield np.concatenate([gap, *pending])
                pending, pending_length = [], 0
    if pending_length:
        yield np.concatenate([gap, *pending])


def _padded(word_ids: np.ndarray, offsets: np.ndarray, window: int) -> np.ndarray:
    words, lengths = word_ids[offsets[0] : offsets[-1]], np.diff(offsets)
    padded = np.full(len(words) + window * len(lengths), -1, np.int32)
    padded[np.arange(len(words)) + np.repeat(window * np.arange(len(lengths)), lengths)] = words
    return padded


def _places_by_word(stream: np.ndarray, rows: int, vocabulary_size: int) -> csr_array:
    """Row i lists the places of word i in the stream."""
    if stream.min() < -1 or stream.max() >= vocabulary_size:
        raise ValueError(f"Word ids must be -1, or from 0 to {vocabulary_size - 1}.")
    places = np.flatnonzero(stream >= 0).astype(np.int32)
    return csr_array((np.ones(len(places), bool), (stream[places], places)), shape=(rows, len(stream)))


def _partners(group: int, rows: int, bound: int) -> np.ndarray:
    """For each word of a group, how many of the commonest words it is counted with."""
    words = np.arange(rows, dtype=np.int64) * GROUPS + group
    return np.minimum(words, bound // (words + 1))


def _drop_pairs_over(bound: int, group: int, matrix: csr_array) -> None:
    partners = _partners(group, matrix.shape[0], bound)
    matrix.data[matrix.indices >= np.repeat(partners, np.diff(matrix.indptr))] = 0
    matrix.eliminate_zeros()


def _count_group(
    group: int, stream: np.ndarray, places: csr_array, window: int, partners: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The counts of one stream for one group's words, as the three arrays of a CSR matrix."""
    starts = places.indptr.astype(np.int64)
    first, last = starts[group:-1:GROUPS].copy(), starts[group + 1 :: GROUPS].copy()
    room = np.minimum(partners, (last - first) * 2 * window).sum() + 2
    counts, columns = np.empty(room, np.int64), np.empty(room, np.int32)
    row_starts = np.zeros(len(partners) + 1, np.int32)
    weights = UNIT // np.arange(1, window + 1, dtype=np.int64)
    sums = np.zeros(places.shape[0] + 1, np.int64)
    _count_rows(stream, places.indices, first, last, partners, weights, sums, counts, columns, row_starts)
    return counts[: row_starts[-1]], columns[: row_starts[-1]], row_starts


@kernel
def _count_rows(
    stream: np.ndarray,
    places: np.ndarray,
    first: np.ndarray,
    last: np.ndarray,
    partners: np.ndarray,
    weights: np.ndarray,
    sums: np.ndarray,
    counts: np.ndarray,
    columns: np.ndarray,
    row_starts: np.ndarray,
) -> None:
    """Sums one word's contexts at a time in `sums`, which unlike a hash table stays in the CPU's cache."""
    filled = 0
    for row in range(len(partners)):
        # Gaps and words that are not partners all land in one spare slot, which saves a branch.
        spare = np.uint32(partners[row])
        sums[spare] = 1
        for occurrence in range(first[row], last[row]):
            place = places[occurrence]
            for step in range(len(weights)):
                for near in (place - step - 1, place + step + 1):
                    word = np.uint32(stream[np.uint64(near)])
                    word = word if word < spare else spare
                    columns[np.uint64(filled)] = word
                    filled += sums[word] == 0
                    sums[word] += weights[step]
        sums[spare] = 0
        for entry in range(row_starts[row], filled):
            counts[entry] = sums[columns[entry]]
            sums[columns[entry]] = 0
        row_starts[row + 1] = filled
