"""Table 2 of Rotim, Tutek and Šnajder (2017), beside this implementation of each of its rows."""

import argparse

from benchmarks.measure import data_path, skippable
from polarity_assets.errors import PolarityError
from polarity_assets.scoring.supervised.estimator import HeadlineScorer
from polarity_assets.sources.files.labelled import read_labelled

TABLE_2 = (
    ("BoW Bernoulli", "bernoulli", "linear", 0.539),
    ("SSK", "characters", "subsequence", 0.654),
    ("SK", "characters", "spectrum", 0.671),
    ("WEM linear", "wem", "linear", 0.610),
    ("WEM RBF", "wem", "rbf", 0.724),
    ("WEM cosine", "wem", "cosine", 0.730),
    ("FWEM linear", "fwem", "linear", 0.612),
    ("FWEM RBF", "fwem", "rbf", 0.727),
    ("FWEM cosine", "fwem", "cosine", 0.733),
)


def labelled_rows(path: object) -> tuple[list[tuple[str, str]], list[float]]:
    labelled = read_labelled(str(path))
    return list(zip(labelled.texts, labelled.companies, strict=True)), labelled.scores.tolist()


def semeval() -> tuple[list[tuple[str, str]], list[float]]:
    return labelled_rows(data_path("labelled", "semeval2017-train.csv"))


def cross_validated(scorer: HeadlineScorer) -> str:
    return f"{scorer.summary_.cosine:.3f} ({scorer.summary_.low:.3f} to {scorer.summary_.high:.3f})"


@skippable("TakeLab's Table 2")
def main(vectors: str = "auto", test_file: str | None = None) -> None:
    training = semeval()
    print("The paper: the official test set, with the Google News vectors.")
    print("Ours: nested cross-validation on the training set, grouped by headline, with a 95% interval.")
    for name, features, kernel, published in TABLE_2:
        try:
            scorer = HeadlineScorer(features, kernel, vectors=vectors).fit(*training)
        except PolarityError as error:
            ours = f"skipped: {error}"
        else:
            tested = f" | test {scorer.score(*labelled_rows(test_file)):.3f}" if test_file else ""
            ours = f"ours {cross_validated(scorer)}{tested} | {scorer.summary_.inputs}"
        print(f"{name:<13} | paper {published:.3f} | {ours}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vectors", default="auto", help="A vector file, a home, or a pretrained model.")
    parser.add_argument("--test-file", help="The task's labelled test set, if you have it.")
    main(**vars(parser.parse_args()))
