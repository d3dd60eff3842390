"""The default headline scorer: what each part adds, and whether it tells a headline's companies apart."""

from collections import defaultdict
from itertools import product

import numpy as np

from benchmarks.measure import data_path, skippable
from benchmarks.takelab_table import cross_validated, labelled_rows, semeval
from polarity_assets.scoring.supervised.encoder import has_encoder_extra
from polarity_assets.scoring.supervised.estimator import HeadlineScorer

Row = tuple[str, str]


def opposite_pairs(rows: list[Row], labels: list[float]) -> list[tuple[Row, Row]]:
    """Every winner and loser that share a headline."""
    sides: dict[str, dict[float, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row, label in zip(rows, labels, strict=True):
        sides[row[0]][label].append(row)
    return [pair for side in sides.values() for pair in product(side[1], side[-1])]


def told_apart(winners: np.ndarray, losers: np.ndarray) -> str:
    """A tie counts as half, so a scorer that ignores the company gets 50%."""
    ordered = (np.sign(np.round(winners - losers, 6)).mean() + 1) / 2
    return f"winner above loser {ordered:.0%}, both signs right {((winners > 0) & (losers < 0)).mean():.0%}"


@skippable("The headline scorer's quality")
def main() -> None:
    training = semeval()
    pairs = opposite_pairs(*labelled_rows(data_path("labelled", "sentfin-even.csv")))
    winners, losers = zip(*pairs, strict=True)
    print("Trained on SemEval-2017 alone: cosine in nested cross-validation, with a 95% interval.")
    print(f"Then {len(pairs)} pairs with opposite labels in {len(dict(winners))} headlines of SEntFiN.")
    scorers = {
        "n-grams": HeadlineScorer(encoder="none", dictionary="none"),
        "n-grams, dictionary": HeadlineScorer(encoder="none"),
    }
    if has_encoder_extra():
        scorers["n-grams, encoder"] = HeadlineScorer(dictionary="none")
        scorers["n-grams, dictionary, encoder"] = HeadlineScorer(start="none")
        scorers["all, and the context scorer"] = HeadlineScorer()
    else:
        print("The rows with an encoder are skipped: the [encoder] extra is not installed.")
    for name, scorer in scorers.items():
        scorer.fit(*training)
        apart = told_apart(scorer.predict(winners), scorer.predict(losers))
        print(f"{name:<28} | {cross_validated(scorer)} | {apart}", flush=True)


if __name__ == "__main__":
    main()
