"""The context scorer against labels and price reactions, beside the dictionary that taught it."""

import argparse
import zlib
from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.stats import spearmanr

from benchmarks.headline_scorer import opposite_pairs, told_apart
from benchmarks.homes import built, corpus_home
from benchmarks.measure import data_path, skippable
from benchmarks.quality import SETS, UNTIL
from benchmarks.takelab_table import labelled_rows, semeval
from polarity_assets import Dictionary
from polarity_assets.fuzzy import POLARITY
from polarity_assets.queries.evaluation.folds import held_out_news, plan_folds
from polarity_assets.queries.evaluation.quality import quality_on_news
from polarity_assets.scoring.supervised.estimator import HeadlineScorer
from polarity_assets.scoring.supervised.headlines import Headlines
from polarity_assets.scoring.supervised.metric import cosine_score
from polarity_assets.scoring.supervised.model_file import load_model
from polarity_assets.scoring.supervised.starter import starter_model

LABEL_COUNTS = (50, 200)
DRAWS = 3
STAND_IN_SET = "phrasebank-all-agree"
SAMPLE = 500
REACTION_ITEMS = 12_000
Scorer = Callable[[list[str], list[str]], np.ndarray]


def labelled(name: str) -> pd.DataFrame:
    return pd.read_csv(data_path("labelled", f"{name}.csv"), keep_default_na=False)


def label_signs(scores: np.ndarray) -> np.ndarray:
    labels, _ = POLARITY.level(9).label_values(scores)
    return np.where(labels == "neutral", 0, np.sign(scores))


def print_quality(name: str, scorer: Scorer) -> None:
    """Spearman correlations on all texts, and in brackets on the half that no constant was chosen on."""
    cells = []
    for rows in map(labelled, SETS):
        scores = scorer(rows["text"].tolist(), rows["company"].tolist())
        unseen = np.array([zlib.crc32(text.encode()) % 2 == 1 for text in rows["text"]])
        whole, half = spearmanr(scores, rows["score"]), spearmanr(scores[unseen], rows["score"][unseen])
        cells.append(f"{whole.statistic:.3f} ({half.statistic:.3f})")
    hard = labelled("hard-texts")
    signs = label_signs(scorer(hard["text"].tolist(), hard["company"].tolist()))
    cells.append(f"{np.mean(signs == hard['score']):.0%}; {np.mean(signs * hard['score'] < 0):.0%}")
    pairs = opposite_pairs(*labelled_rows(data_path("labelled", "sentfin-even.csv")))
    sides = (Headlines.of(side) for side in zip(*pairs, strict=True))
    cells.append(told_apart(*(scorer(side.texts, side.companies) for side in sides)))
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def stand_in_samples() -> dict[str, pd.DataFrame]:
    """Of the sets that BERT is not trained on. It would take a quarter of an hour over the whole of them."""
    return {name: labelled(name).sample(SAMPLE, random_state=0) for name in SETS if name != STAND_IN_SET}


def print_stand_in(scorers: dict[str, Scorer], epochs: int) -> None:
    from benchmarks.bert_stand_in import BertClassifier

    bert, training, samples = BertClassifier(), labelled(STAND_IN_SET), stand_in_samples()
    bert.fine_tune(training["text"].tolist(), training["score"].to_numpy(), epochs)
    print(f"| on {SAMPLE} rows of | {' | '.join(samples)} |")
    for name, scorer in (scorers | {"BERT-base": lambda texts, _: bert.score(texts)}).items():
        figures = [
            spearmanr(scorer(rows["text"].tolist(), rows["company"].tolist()), rows["score"]).statistic
            for rows in samples.values()
        ]
        print(f"| {name} | {' | '.join(f'{figure:.3f}' for figure in figures)} |")


def print_with_labels() -> None:
    """A few labels are tested on the other headlines, and all of them by cross-validation."""
    pairs, scores = semeval()
    rows, labels, groups = np.array(pairs, object), np.array(scores), Headlines.of(pairs).groups()
    print(f"No labels: cosine {cosine_score(labels, load_model('starter').predict(rows)):.3f}")
    for start in ("none", "starter"):
        cells = []
        for count in LABEL_COUNTS:
            cosines = []
            for draw in range(DRAWS):
                chosen = np.random.default_rng(draw).permutation(len(rows))[:count]
                others = ~np.isin(groups, groups[chosen])
                scorer = HeadlineScorer(start=start).fit(rows[chosen], labels[chosen])
                cosines.append(scorer.score(rows[others], labels[others]))
            cells.append(f"{count} labels {np.mean(cosines):.3f}")
        whole = HeadlineScorer(start=start).fit(rows, labels).summary_
        print(f"| --start {start} | {' | '.join(cells)} | all {whole.cosine:.3f} |", flush=True)


def later_archive_news() -> pa.Table:
    """Titles from 2014 to August 2016, in random order, with the reactions that `evaluate` uses."""
    with corpus_home("reuters-archive") as home, built(home, until=UNTIL) as build:
        (fold,) = plan_folds(build)
        return held_out_news(build.con, fold)


def print_reaction(news: pa.Table) -> None:
    model = starter_model("2013-12")
    for name, scorer in (("dictionary", model.dictionary), ("model", model)):
        row, _ = quality_on_news(name, scorer.score_and_count, news[:REACTION_ITEMS], "")
        interval = f"{row.low:.3f} to {row.high:.3f}"
        print(f"The {name} of 2013, on {row.items:,} later titles: {row.correlation:.3f} ({interval})")


@skippable("The context scorer's quality")
def main(stand_in: int = 0, with_labels: bool = False, reaction: bool = False) -> None:
    print(f"| scorer | {' | '.join(SETS)} | hard-texts: right; opposite | two companies |")
    model = load_model("starter")
    scorers: dict[str, Scorer] = {
        "the starter dictionary": Dictionary.starter().score,
        "the starter model": lambda texts, companies: model.score_and_count(texts, companies)[0],
    }
    for name, scorer in scorers.items():
        print_quality(name, scorer)
    if with_labels:
        print_with_labels()
    if reaction:
        print_reaction(later_archive_news())
    if stand_in:
        print_stand_in(scorers, stand_in)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stand-in", type=int, default=0, metavar="EPOCHS", help="Also fine-tune BERT-base.")
    parser.add_argument("--with-labels", action="store_true", help="Also train on 50, 200 and all labels.")
    parser.add_argument("--reaction", action="store_true", help="Also test against later price moves.")
    main(**vars(parser.parse_args()))
