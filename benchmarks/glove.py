"""GloVe, counting and training, beside two peers: the same corpus, window, dimensions, epochs and threads.

Quality is the twin test. In a random half of the documents, 500 words are replaced by new twin words. Good
vectors put each twin nearest its original, so the mean reciprocal rank of the twin is near 1.
"""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from benchmarks.analysis import analyse, articles
from benchmarks.measure import Measured, hardware, print_row, skippable, time_call
from benchmarks.peers import BICLEANER_GLOVE, GLOVE_PYTHON, Peer, run_peer_script
from polarity_assets.methods.glove import fit_vectors, nearest_neighbours
from polarity_assets.settings.vectors import VectorSettings
from polarity_assets.workers import Workers

SETTINGS = VectorSettings()
# The best of five settings tried for the peers. Their AdaGrad differs from ours, and diverges at 0.3.
PEER_SETTINGS = SETTINGS.model_copy(update={"learning_rate": 0.1, "x_max": 30.0})
# Both sides were tuned on even articles, so the slice takes odd ones.
SLICE = slice(1, None, 10)
TWINS = 500


class Corpus(NamedTuple):
    word_ids: np.ndarray
    offsets: np.ndarray
    size: int
    originals: np.ndarray
    twins: np.ndarray


def corpus_with_twins(lemmas: pa.ListArray) -> Corpus:
    words, offsets = lemmas.values.dictionary_encode().indices.to_numpy(), lemmas.offsets.to_numpy()
    random = np.random.default_rng(0)
    counts = np.bincount(words)
    originals = random.choice(np.flatnonzero(counts >= 10 * SETTINGS.min_count), TWINS, replace=False)
    renamed = np.arange(len(counts))
    renamed[originals] = len(counts) + np.arange(TWINS)
    words = np.where(np.repeat(random.random(len(lemmas)) < 0.5, np.diff(offsets)), renamed[words], words)
    counts = np.bincount(words, minlength=len(counts) + TWINS)
    ids = np.argsort(np.argsort(-counts, kind="stable")).astype(np.int32)
    ids[counts < SETTINGS.min_count] = -1
    first, second = ids[originals], ids[renamed[originals]]
    both = np.minimum(first, second) >= 0
    return Corpus(ids[words], offsets, int(ids.max()) + 1, first[both], second[both])


def twin_rank(corpus: Corpus, vectors: np.ndarray) -> float:
    neighbours, _ = nearest_neighbours(vectors, corpus.originals, 100)
    return float(((neighbours == corpus.twins[:, None]) / np.arange(1, 101)).sum(axis=1).mean())


def fit_ours(corpus: Corpus) -> Measured:
    """The best of two, so that compiling is left out."""
    return time_call(
        lambda: fit_vectors([(corpus.word_ids, corpus.offsets)], corpus.size, SETTINGS), repeats=2
    )


def fit_peer(peer: Peer, corpus: Corpus, epochs: int) -> Measured:
    """The peer's vectors after `epochs`, and its time scaled to all of our epochs."""
    job = PEER_SETTINGS.model_dump() | {
        "documents": [document.tolist() for document in np.split(corpus.word_ids, corpus.offsets[1:-1])],
        "size": corpus.size,
        "epochs": epochs,
        "threads": Workers.count,
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "corpus.json").write_text(json.dumps(job))
        run = run_peer_script(peer, "glove_fit.py", folder)
        vectors = np.load(Path(folder, "vectors.npy"))
    seconds = json.loads(run.result)
    return Measured(
        seconds["counting"] + seconds["training"] * SETTINGS.epochs / epochs, run.peak_mb, vectors
    )


@skippable("GloVe")
def main() -> None:
    texts = articles()
    corpus = corpus_with_twins(analyse(texts[SLICE]))
    ours = fit_ours(corpus)
    our_rank = twin_rank(corpus, ours.result)
    seconds = {}
    for peer in (GLOVE_PYTHON, BICLEANER_GLOVE):
        with skippable(f"GloVe beside {peer.name}"):
            theirs = fit_peer(peer, corpus, SETTINGS.epochs)
            seconds[peer] = theirs.seconds
            print_row(f"GloVe, 1 in {SLICE.step} articles", ours, peer.name, theirs)
            rank = twin_rank(corpus, theirs.result)
            verdict = "no worse" if our_rank >= rank else "WORSE"
            print(f"  mean reciprocal rank of a word's twin: ours {our_rank:.3f}, peer {rank:.3f}: {verdict}")

    corpus = corpus_with_twins(analyse(texts))
    ours, work = fit_ours(corpus), f"GloVe, {len(corpus.word_ids) / 1e6:.1f} M words"
    if seconds:
        faster = min(seconds, key=seconds.__getitem__)
        print_row(f"{work} (peer: 1 epoch, scaled)", ours, faster.name, fit_peer(faster, corpus, 1))
    else:
        print_row(work, ours)


if __name__ == "__main__":
    print(hardware())
    main()
