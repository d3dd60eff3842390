"""Makes a context scorer: a head on a frozen encoder, taught by a dictionary's scores and no labels."""

import numpy as np

from polarity_assets.progress import log
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.supervised.encoder import encode_hypotheses
from polarity_assets.scoring.supervised.head import Head, fit_head
from polarity_assets.scoring.supervised.headlines import Headlines, InputError
from polarity_assets.scoring.supervised.kernels import Kernel
from polarity_assets.scoring.supervised.metric import cosine_interval, cosine_score
from polarity_assets.scoring.supervised.model import Model, Summary
from polarity_assets.scoring.supervised.views import ContextScores, plain_columns

MOST_PASSAGES = 10_000
FEWEST_PASSAGES = 100


def teach(
    news: Headlines, dictionary: Dictionary, encoder: str, start: Head | None, seed: int | None
) -> Model:
    """`start` is a head on the same encoder, which holds wherever the news says little."""
    passages = _sample(news.passages()[0], seed)
    lessons = dictionary.score(passages.texts, passages.companies)
    if (count := np.count_nonzero(lessons)) < FEWEST_PASSAGES:
        raise InputError(
            f"The dictionary has a score for {count} different passages of this news, and needs "
            f"{FEWEST_PASSAGES} to teach with. Add news, or use `polarity score --model starter`."
        )
    log.info(f"Reading {len(lessons):,} passages with {encoder}.")
    head, held_out = fit_head(encode_hypotheses(encoder, passages.masked), lessons, start)
    agreement = (cosine_score(lessons, held_out), *cosine_interval(lessons, held_out, passages.groups()))
    return context_model(head, dictionary, encoder, len(lessons), agreement)


def context_model(
    head: Head, dictionary: Dictionary, encoder: str, rows: int, agreement: tuple[float, ...]
) -> Model:
    """`agreement` is the held-out cosine with the dictionary's scores, and its interval."""
    cosine, low, high = agreement
    summary = Summary(
        rows=rows,
        cosine=cosine,
        low=low,
        high=high,
        features="context",
        kernel="linear",
        encoder=encoder,
        inputs=f"the dictionary's scores, the encoder {encoder}, and no labels",
        learner="ridge regression",
        parameters={"stretch": head.stretch},
    )
    view = ContextScores(plain_columns(dictionary), encoder, head)
    # A linear kernel with one row of 1 passes the view's score through.
    support, weights = {"context": np.ones((1, 1))}, np.ones(1)
    last_month = dictionary.last_month
    return Model([view], [Kernel("context", "linear")], support, weights, 0.0, summary, last_month=last_month)


def _sample(passages: Headlines, seed: int | None) -> Headlines:
    """Each passage once, and the same ones in any order of rows."""
    pairs = sorted(set(zip(passages.texts, passages.companies, strict=True)))
    chosen = np.random.default_rng(seed).permutation(len(pairs))[:MOST_PASSAGES]
    return Headlines.of(pairs[at] for at in chosen)
