"""The default method: from each term's price reactions and the texts it appears in, to a dictionary."""

from threadpoolctl import threadpool_limits

from polarity_assets.learning.reaction.estimates import Estimates
from polarity_assets.learning.reaction.evidence import Evidence
from polarity_assets.learning.reaction.passages import Passages
from polarity_assets.learning.reaction.phrases import estimate_phrases
from polarity_assets.learning.reaction.tuning import Tuning
from polarity_assets.learning.reaction.words import estimate_words


def learn(evidence: Evidence, passages: Passages, tuning: Tuning) -> Estimates:
    """Words and phrases with a polarity, each as a sum of shares of guiding polarities."""
    # With one thread for linear algebra, the order of summing does not depend on the number of cores.
    with threadpool_limits(1):
        words = estimate_words(evidence, passages, tuning)
        both = words.followed_by(estimate_phrases(words, evidence, passages, tuning))
    return both.only(both.polarity != 0)
