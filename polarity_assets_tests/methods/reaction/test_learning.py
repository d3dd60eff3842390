"""Pooling and slopes, on made evidence for real words."""

import numpy as np
import pyarrow as pa
import pytest

from polarity_assets.methods.reaction.directions import directions_and_slopes
from polarity_assets.methods.reaction.evidence import Evidence
from polarity_assets.methods.reaction.pooling import disseminate, pool
from polarity_assets.methods.reaction.tuning import Tuning

BAD = "fail weak miss collapse disappoint poor worsen trouble hurt crisis damage lose bleak warn".split()  # noqa: SIM905
GOOD = "win strong beat succeed improve gain robust thrive boost upbeat excellent favorable".split()  # noqa: SIM905
PLAIN = "table meeting office schedule chair street paper window announce report present item".split()  # noqa: SIM905
UNSEEN = ["scandal", "triumph"]


def evidence_of(means, errors):
    size = len(means)
    rows = {
        "term": list(means),
        "polarity": list(means.values()),
        "error": errors,
        "is_phrase": [False] * size,
    }
    return Evidence(pa.table(rows | {"elsewhere": rows["polarity"]}))


def made_evidence(sign):
    means = dict.fromkeys(BAD, -0.5 * sign) | dict.fromkeys(GOOD, 0.5 * sign) | dict.fromkeys(PLAIN, 0.001)
    return evidence_of(means | dict.fromkeys(UNSEEN, 0.001), [0.03] * len(means) + [1.0] * len(UNSEEN))


@pytest.mark.parametrize("sign", [1, -1])
def test_a_rare_word_takes_the_sign_that_prices_gave_its_like(sign):
    pooled = pool(made_evidence(sign), Tuning())
    assert list(np.sign((pooled.own + pooled.borrowed)[-2:])) == [-sign, sign]


def test_what_a_term_borrows_is_a_sum_over_others_of_its_sign():
    evidence = made_evidence(1)
    guiding = dict(zip(evidence.terms, evidence["polarity"], strict=True))
    rows = disseminate(evidence, Tuning()).to_pylist()
    assert {*BAD, *GOOD} <= {row["term"] for row in rows}
    for row in rows:
        shares = [
            factor * guiding[source] for source, factor in zip(row["sources"], row["factors"], strict=True)
        ]
        assert sum(shares) == pytest.approx(row["polarity"])
        assert row["term"] not in row["sources"]
        assert all(factor > 0 for factor in row["factors"])


def test_reactions_that_chance_would_give_leave_no_term():
    words = [*BAD, *GOOD, *PLAIN]
    noise = np.random.default_rng(0).normal(0, 0.1, len(words))
    assert (
        len(disseminate(evidence_of(dict(zip(words, noise, strict=True)), [0.1] * len(words)), Tuning())) == 0
    )


@pytest.mark.parametrize("sign", [1, -1])
def test_which_nouns_reverse_is_learned_and_reaches_nouns_like_them(sign):
    slopes = dict.fromkeys(("cost", "loss", "expense", "tax"), -0.6 * sign)
    slopes |= dict.fromkeys(("profit", "sale", "revenue", "dividend"), 0.6 * sign)
    terms = ["rise", "fall", *slopes, "unemployment", "earnings"]
    pairs = [
        {"direction": word, "object": noun, "polarity": way * slope, "error": 0.05, "weight": 400.0}
        for noun, slope in slopes.items()
        for word, way in (("rise", 1), ("fall", -1))
    ]
    evidence = evidence_of(dict.fromkeys(terms, 0.0), [0.1] * len(terms))
    direction, slope = directions_and_slopes(
        evidence, np.zeros(len(terms)), pa.Table.from_pylist(pairs), Tuning()
    )
    assert list(direction) == [1, -1] + [0] * (len(terms) - 2)
    assert list(np.sign(slope[2:-2])) == list(np.sign(list(slopes.values())))
    # A gentle ordinary slope is left at 0, so it is the reversing one of the two that shows.
    assert slope[-2 if sign > 0 else -1] < 0
