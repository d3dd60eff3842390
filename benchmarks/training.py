"""How long the headline scorer takes to train, and in how much memory."""

import argparse
import csv
import random
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.svm import SVR

from benchmarks.measure import (
    POLARITY,
    Skipped,
    data_path,
    hardware,
    print_row,
    skippable,
    time_call,
    time_process,
)
from benchmarks.takelab_table import labelled_rows, semeval
from polarity_assets.scoring.supervised.encoder import has_encoder_extra
from polarity_assets.scoring.supervised.folds import OUTER_FOLDS, assign_folds
from polarity_assets.scoring.supervised.headlines import Headlines
from polarity_assets.scoring.supervised.kernels import kernel_sum
from polarity_assets.scoring.supervised.learners import SupportVectors
from polarity_assets.scoring.supervised.metric import cosine_score
from polarity_assets.scoring.supervised.recipes import paper_recipe
from polarity_assets.scoring.supervised.search import nested_search

LARGE_ROWS = 100_000


def time_training(work: str, file: Path, encoder: str) -> None:
    with TemporaryDirectory() as folder:
        command = [*POLARITY, "train", file, "--output", Path(folder, "model"), "--encoder", encoder]
        print_row(work, time_process(command))


@skippable("train, SemEval-2017")
def small_training() -> None:
    file = data_path("labelled", "semeval2017-train.csv")
    time_training("train, SemEval-2017, no encoder", file, "none")
    if not has_encoder_extra():
        raise Skipped("the default encoder needs the [encoder] extra")
    time_training("train, SemEval-2017, the default", file, "auto")


@skippable("train, 100,000 rows")
def large_training(encoder: str) -> None:
    """No labelled set is this large, so each row is a SEntFiN headline with the end of another added."""
    rows, labels = labelled_rows(data_path("labelled", "sentfin-even.csv"))
    draw = random.Random(0)
    with TemporaryDirectory() as folder:
        with (path := Path(folder, "large.csv")).open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["text", "company", "score"])
            for at in draw.choices(range(len(rows)), k=LARGE_ROWS):
                ending = " ".join(draw.choice(rows)[0].split()[-3:])
                writer.writerow([f"{rows[at][0]}; {ending}", rows[at][1], labels[at]])
        time_training(f"train, 100,000 rows, encoder {encoder}", path, encoder)


@skippable("nested cross-validation")
def nested_cross_validation() -> None:
    """The same word vectors, outer folds and grid on both sides, and all cores for both."""
    if not has_encoder_extra():
        raise Skipped("its word vectors need the [encoder] extra")
    pairs, scores = semeval()
    headlines, labels = Headlines.of(pairs), np.array(scores)
    recipe = paper_recipe("wem", "rbf", "auto", headlines)
    rows = recipe.views[0].fit_rows(headlines)
    folds = assign_folds(headlines.groups(), 0)

    def learner_for(kernels: list) -> SupportVectors:
        return SupportVectors(kernel_sum(kernels, rows, rows), np.arange(len(labels)), labels, folds)

    grid = {"C": recipe.cs, "gamma": [kernel.shape for [kernel] in recipe.candidates]}
    search = GridSearchCV(SVR(), grid, scoring=make_scorer(cosine_score), cv=5, n_jobs=-1)
    ours = time_call(lambda: nested_search(recipe.candidates, recipe.cs, learner_for).predictions)
    peer = time_call(lambda: cross_val_predict(search, rows["vectors"], labels, cv=PredefinedSplit(folds)))
    size = len(recipe.cs) * len(recipe.candidates)
    work = f"nested {OUTER_FOLDS} × 5 folds, RBF kernel, grid of {size}"
    print_row(work, ours._replace(peak_mb=None), "GridSearchCV", peer._replace(peak_mb=None))
    print(f"  cosine {cosine_score(labels, ours.result):.3f} beside {cosine_score(labels, peer.result):.3f}")


def main(large_encoder: str = "none") -> None:
    small_training()
    nested_cross_validation()
    large_training(large_encoder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large-encoder", default="none", help="'auto' takes most of an hour on two cores.")
    arguments = parser.parse_args()
    print(hardware())
    main(arguments.large_encoder)
