import csv
import random

import numpy as np
import pytest

from polarity_assets.scoring.supervised.encoder import has_encoder_extra

GOOD = ["profit jumps", "wins order", "beats estimates", "shares surge"]
BAD = ["recalls cars", "misses estimates", "shares plunge", "loses contract"]
NAMES = ["Norvik", "Talmar", "Quenby", "Zorex", "Halvex", "Brantix", "Ovanta", "Kelmor"]
WHEN = ["in March", "on Monday", "this year", "in Europe", "in Asia", "today"]


@pytest.fixture(scope="session")
def made_headlines():
    """Rows and labels. Every other headline has a winner and a loser, in either order, and a row for each."""

    def make(count, seed=0):
        draw, rows, labels = random.Random(seed), [], []
        for number in range(count):
            names = draw.sample(NAMES, 2)
            sides = draw.sample([(draw.choice(GOOD), 0.7), (draw.choice(BAD), -0.7)], 1 + number % 2)
            clauses = [f"{name} {event}" for name, (event, _) in zip(names, sides, strict=False)]
            text = f"{' as '.join(clauses)} {draw.choice(WHEN)}"
            rows += [(text, name) for name in names[: len(sides)]]
            labels += [label for _, label in sides]
        return rows, np.array(labels)

    return make


@pytest.fixture
def labelled_file(made_headlines, tmp_path):
    with (path := tmp_path / "labelled.csv").open("w", newline="") as file:
        rows = (
            (*row, "positive" if label > 0 else "Negative")
            for row, label in zip(*made_headlines(60), strict=True)
        )
        csv.writer(file).writerows([("headline", "company", "sentiment"), *rows])
    return path


@pytest.fixture
def vector_file(tmp_path):
    draw = np.random.default_rng(0)
    words = sorted(set(" ".join(GOOD + BAD + WHEN + NAMES).lower().split()))
    path = tmp_path / "vectors.txt"
    path.write_text("".join(f"{word} {' '.join(map(str, draw.normal(size=30)))}\n" for word in words))
    return path


@pytest.fixture
def without_extra(monkeypatch):
    monkeypatch.setattr("polarity_assets.scoring.supervised.encoder.find_spec", lambda _name: None)


@pytest.fixture(scope="session")
def small_model():
    if not has_encoder_extra():
        pytest.skip("the [encoder] extra is not installed")
    return "sentence-transformers/all-MiniLM-L6-v2"
