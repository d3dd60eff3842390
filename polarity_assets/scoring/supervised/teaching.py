"""Makes a context scorer: a head on a frozen encoder, taught by a dictionary's scores and no labels."""

import random
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.supervised.encoder import encode_hypotheses
from polarity_assets.scoring.supervised.head import Head, fit_head
from polarity_assets.scoring.supervised.headlines import Headlines, InputError
from polarity_assets.scoring.supervised.kernels import Kernel
from polarity_assets.scoring.supervised.metric import cosine_interval, cosine_score
from polarity_assets.scoring.supervised.model import Model, Summary
from polarity_assets.scoring.supervised.target import TARGET
from polarity_assets.scoring.supervised.views import ContextScores, plain_columns

MOST_PASSAGES = 10_000
FEWEST_PASSAGES = 100
_LONGEST_JOINED = 75
_SHARE_JOINED = 0.3
_JOINTS = (" as ", " while ", "; ", ", ")


def teach(
    news: Headlines, dictionary: Dictionary, encoder: str, start: Head | None, seed: int | None
) -> Model:
    """`start` is a head on the same encoder, which holds wherever the news says little."""
    passages = _sample(news.passages()[0], seed)
    head, agreement = taught_head(passages, dictionary, partial(encode_hypotheses, encoder), start)
    return context_model(head, dictionary, encoder, len(passages.texts), agreement)


def taught_head(
    passages: Headlines, dictionary: Dictionary, encode: Callable[[list[str]], np.ndarray], start: Head | None
) -> tuple[Head, tuple[float, ...]]:
    """The head, and its held-out cosine with the dictionary's scores, with a 95% interval."""
    lessons, own_rows = with_joined_headlines(passages)
    scores, single = dictionary.score(lessons.texts, lessons.companies), slice(len(passages.texts))
    if (count := np.count_nonzero(scores[single])) < FEWEST_PASSAGES:
        raise InputError(
            f"The dictionary has a score for {count} different passages of this news, and needs "
            f"{FEWEST_PASSAGES} to teach with. Add news, or use `polarity score --model starter`."
        )
    head, held_out = fit_head(encode(lessons.masked), scores, own_rows, start)
    compared = scores[single], held_out[single]
    return head, (cosine_score(*compared), *cosine_interval(*compared, passages.groups()))


def with_joined_headlines(passages: Headlines) -> tuple[Headlines, np.ndarray]:
    """The passages, and then some short ones joined to another company's, as in "A gains as B falls".

    These teach the head to leave out what is said of the other. Also gives the own passage of each row.
    """
    texts, companies = list(passages.texts), list(passages.companies)
    short = [
        row
        for row, text in enumerate(texts)
        if len(text) < _LONGEST_JOINED and TARGET in passages.masked[row]
    ]
    own_rows = list(range(len(texts)))
    for own, other in pairwise(short):
        draw = random.Random(texts[own])
        if companies[own] != companies[other] and draw.random() < _SHARE_JOINED:
            texts.append(draw.choice(_JOINTS).join(draw.sample([texts[own], texts[other]], 2)))
            companies.append(companies[own])
            own_rows.append(own)
    return Headlines(texts, companies), np.array(own_rows)


def context_model(
    head: Head, dictionary: Dictionary, encoder: str, rows: int, agreement: tuple[float, ...]
) -> Model:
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
