"""The default method: from each term's price reactions and the texts it appears in, to a dictionary."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_limits

from polarity_assets.methods.reaction.estimates import Estimates
from polarity_assets.methods.reaction.evidence import Evidence
from polarity_assets.methods.reaction.neighbours import neighbour_weights
from polarity_assets.methods.reaction.passages import Passages
from polarity_assets.methods.reaction.phrases import estimate_phrases, guiding_pairs
from polarity_assets.methods.reaction.tuning import Tuning
from polarity_assets.methods.reaction.words import estimate_words


def learn(wait_for_evidence: Callable[[], Evidence], passages: Passages, tuning: Tuning) -> Estimates:
    """Words and phrases with a polarity, each as a sum of shares of guiding polarities."""
    # With one thread for linear algebra, the order of summing does not depend on the number of cores.
    with threadpool_limits(1), ThreadPoolExecutor(1) as other_core:
        neighbours = other_core.submit(neighbour_weights, passages, tuning)
        passages.read_ahead()
        evidence = wait_for_evidence()
        pairs = other_core.submit(guiding_pairs, evidence, passages)
        words = estimate_words(evidence, passages, neighbours, tuning)
        both = words.followed_by(estimate_phrases(words, pairs.result(), evidence, passages, tuning))
    return both.only(both.polarity != 0)
