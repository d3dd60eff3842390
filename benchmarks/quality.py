"""The starter, its peers and each ingredient of the method, against people's labels and later price moves."""

import zlib
from collections.abc import Iterator
from datetime import date
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.stats import spearmanr
from sklearn.metrics import f1_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.homes import built, corpus_home
from benchmarks.measure import data_path, skippable
from benchmarks.starter_corpus import starter_home
from polarity_assets import Dictionary
from polarity_assets.methods.reaction.method import ReactionMethod
from polarity_assets.methods.reaction.tuning import Tuning
from polarity_assets.queries.evaluation.folds import held_out_news, plan_folds
from polarity_assets.queries.evaluation.peers import lexicon_scorers
from polarity_assets.queries.evaluation.quality import Scorer
from polarity_assets.scoring.many_texts import BatchScorer
from polarity_assets.scoring.term_index import TermIndex, entries_of
from polarity_assets.scoring.weights import Weights
from polarity_assets.sources.files.labelled import Labelled, read_labelled
from polarity_assets.steps.by_month import month_steps
from polarity_assets.steps.context import Build
from polarity_assets.steps.months import make_months
from polarity_assets.warehouse.last_build import require_last_build
from polarity_assets.warehouse.sql import run_model

SETS = ("semeval2017-train", "sentfin-even", "phrasebank-all-agree", "sentivent", "fiqa2018-posts")
LEXICONS = ("sentibignomics", "garcia-hu-rohrer", "oliveira-stocktwits")
UNTIL = date(2013, 12, 31)
_NEUTRAL_BELOW = 0.125


@cache
def labelled(name: str) -> Labelled:
    return read_labelled(str(data_path("labelled", f"{name}.csv")))


def scored(scorer: Scorer, name: str, half: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Scores and labels. The constants were chosen on half 0, the texts whose CRC-32 is even."""
    rows = labelled(name)
    scores, _ = scorer(pa.array(rows.texts), pa.array(rows.companies, pa.string()))
    kept = np.array([half is None or zlib.crc32(text.encode()) % 2 == half for text in rows.texts])
    return scores[kept], rows.scores[kept]


def on_labels(scorer: Scorer, half: int | None = None) -> list[float]:
    return [spearmanr(*scored(scorer, name, half)).statistic for name in SETS]


def on_printed_labels(scorer: Scorer, half: int | None = None) -> list[float]:
    """SEntFiN's macro-F1, SemEval's polar headlines called neutral, and the hard texts right and opposite."""

    def sides(name: str, half: int | None) -> tuple[np.ndarray, np.ndarray]:
        scores, labels = scored(scorer, name, half)
        return np.sign(scores) * (np.abs(scores) >= _NEUTRAL_BELOW), labels

    ours, theirs = sides("sentfin-even", half)
    semeval, strength = sides("semeval2017-train", half)
    hard, right = sides("hard-texts", None)
    missed = np.mean(semeval[np.abs(strength) >= 0.25] == 0)
    return [
        f1_score(theirs, ours, average="macro"),
        missed,
        np.mean(hard == right),
        np.mean(hard * right < 0),
    ]


def on_news(scorer: Scorer, news: pa.Table) -> list[float]:
    scores, _ = scorer(news["text"].combine_chunks(), news["company"].combine_chunks())
    moves = (news[column].to_numpy() for column in ("reaction", "next_days"))
    return [spearmanr(scores, each, nan_policy="omit").statistic for each in moves]


def peers() -> dict[str, Scorer]:
    vader = SentimentIntensityAnalyzer()

    def by_vader(texts: pa.Array, _: pa.Array) -> tuple[np.ndarray, np.ndarray]:
        scores = np.array([vader.polarity_scores(text)["compound"] for text in texts.to_pylist()])
        return scores, scores != 0

    scorers: dict[str, Scorer] = {"VADER": by_vader}
    for names in (("loughran-mcdonald", "henry"), *zip(LEXICONS)):
        scorers |= lexicon_scorers([str(data_path("lexicons", f"{name}.csv")) for name in names])
    return scorers


def ingredients(build: Build, month: str) -> Iterator[tuple[str, Scorer]]:
    """The month's dictionary, and then the same with one thing left out at a time."""

    def learned(**changes: float) -> pa.Table:
        build.method = ReactionMethod(build.request.settings, build.home, Tuning(**changes))
        steps = month_steps(build.method)
        for step in (steps.disseminated, steps.fuzzy_dictionary):
            make_months(build, step, [month], only_stale=False)
        return run_model(build.con, "scoring/dictionary_terms", month=month).to_arrow_table()

    def scorer(rows: pa.Table, **changes: float) -> Scorer:
        columns = rows.to_pydict()
        return BatchScorer(TermIndex(columns["term"], entries_of(columns)), Weights(**changes)).score

    rows = learned()
    yield "the default", scorer(rows)
    yield "without meaning", scorer(learned(ridge=np.inf))
    yield "without the word vectors", scorer(learned(vector_weight=0))
    yield "without agreement", scorer(learned(agreeing_z=np.inf))
    yield "without size", scorer(learned(own_weight=1e-9, phrase_weight=1e-9))
    yield "without phrases", scorer(rows.filter(pc.invert(pc.match_substring(rows["term"], " "))))
    yield "without direction times object", scorer(rows.drop_columns(["direction", "slope"]))
    yield "without figures", scorer(rows, figures=0.0)
    yield "without the company", lambda texts, _, whole=scorer(rows): whole(texts, None)  # noqa: B008


def print_figures(name: str, figures: list[float]) -> None:
    print(f"| {name} | {' | '.join(f'{figure:z.3f}' for figure in figures)} |", flush=True)


def print_labels(build: Build, month: str) -> None:
    print(f"| | {' | '.join(SETS)} | macro-F1 | called neutral | right | opposite |")
    starter = Dictionary.starter().score_and_count
    for name, half in (("the starter", None), ("on the tuning halves", 0), ("on the other halves", 1)):
        print_figures(name, on_labels(starter, half) + on_printed_labels(starter, half))
    for name, scorer in (*peers().items(), *ingredients(build, month)):
        print_figures(name, on_labels(scorer) + on_printed_labels(scorer))


def print_reactions(build: Build) -> None:
    (fold,) = plan_folds(build)
    news = held_out_news(build.con, fold)
    print(f"| on {len(news):,} items of {fold.period} | reaction | next days |")
    for name, scorer in (*peers().items(), *ingredients(build, fold.month)):
        print_figures(name, on_news(scorer, news))


@skippable("quality")
def main() -> None:
    with TemporaryDirectory() as folder, built(starter_home(Path(folder))) as build:
        print_labels(build, require_last_build(build.con).month)
    with corpus_home("reuters-archive") as home, built(home, until=UNTIL) as build:
        print_reactions(build)


if __name__ == "__main__":
    main()
