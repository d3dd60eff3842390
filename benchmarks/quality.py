"""Both methods, their peers and each ingredient of the default, against labels and price reactions."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from polarity_assets.methods.reaction.month import LearnedMonth
from scipy.stats import spearmanr
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.homes import built, corpus_home
from benchmarks.measure import data_path, skippable
from polarity_assets import Dictionary
from polarity_assets.methods.reaction import neighbours
from polarity_assets.methods.reaction.prior_source import PriorSource
from polarity_assets.methods.reaction.tuning import Tuning
from polarity_assets.queries.evaluation.folds import held_out_news, plan_folds
from polarity_assets.queries.evaluation.peers import lexicon_scorers
from polarity_assets.queries.evaluation.quality import Scorer
from polarity_assets.scoring.stored import stored_terms
from polarity_assets.sources.files.labelled import read_labelled
from polarity_assets.steps.context import Build
from polarity_assets.warehouse.sql import single_value

SETS = ("semeval2017-train", "sentfin-even", "phrasebank-all-agree")
UNTIL = date(2018, 4, 30)
_NO_NEIGHBOURS = {"meaning_gain": 0, "neighbours": 0}
_NO_CONTEXTS = _NO_NEIGHBOURS | {"context_weight": 0, "context_sign_weight": 0}


def on_labels(scorer: Scorer, unseen_half: bool = False) -> list[float]:
    """The constants were chosen on the texts whose CRC-32 is even."""
    correlations = []
    for name in SETS:
        rows = read_labelled(str(data_path("labelled", f"{name}.csv")))
        scores, _ = scorer(pa.array(rows.texts), pa.array(rows.companies, pa.string()))
        kept = np.array([not unseen_half or zlib.crc32(text.encode()) % 2 == 1 for text in rows.texts])
        correlations.append(spearmanr(scores[kept], rows.scores[kept]).statistic)
    return correlations


def on_news(scorer: Scorer, news: pa.Table) -> list[float]:
    scores, _ = scorer(news["text"].combine_chunks(), news["company"].combine_chunks())
    moves = (news[column].to_numpy() for column in ("reaction", "next_days"))
    return [spearmanr(scores, each, nan_policy="omit").statistic for each in moves]


def peers() -> dict[str, Scorer]:
    vader = SentimentIntensityAnalyzer()

    def by_vader(texts: pa.Array, _: pa.Array) -> tuple[np.ndarray, np.ndarray]:
        scores = np.array([vader.polarity_scores(text)["compound"] for text in texts.to_pylist()])
        return scores, scores != 0

    lists = [str(data_path("lexicons", name)) for name in ("loughran-mcdonald.csv", "henry.csv")]
    return {"VADER": by_vader} | lexicon_scorers(lists)


def published(build: Build) -> Scorer:
    return Dictionary(*stored_terms(build.con, _month(build))).score_and_count


def ingredients(build: Build) -> Iterator[tuple[str, Scorer]]:
    """The default method built up step by step, and then with GloVe's vectors in the place of its own."""
    settings = build.request.settings.reaction
    month = LearnedMonth(build.as_of(_month(build)), settings, PriorSource(settings, build.home))

    def learned(phrases: bool = True, companies: bool = True, **changes: float) -> Scorer:
        rows = month.tables_with(replace(Tuning(), **changes)).dictionary
        dictionary = Dictionary(
            rows if phrases else rows.filter(pc.invert(pc.match_substring(rows["term"], " ")))
        )
        return lambda texts, names: dictionary.score_and_count(texts, names if companies else None)

    yield "words, from their own reactions", learned(False, False, **_NO_CONTEXTS)
    yield "+ the passages they appear in", learned(False, False, **_NO_NEIGHBOURS)
    yield "+ their neighbours", learned(False, False, meaning_gain=0)
    yield "+ their meanings", learned(False, False)
    yield "+ phrases", learned(True, False, reversal_strength=0)
    yield "+ direction times object", learned(True, False)
    yield "+ the company's clause: the default", learned()
    yield "the default, without meanings", learned(meaning_gain=0)

    glove = dict(
        build.con.execute(
            "SELECT term, vector FROM glove_vectors WHERE month = ?", [_month(build)]
        ).fetchall()
    )

    def glove_vectors(passages: neighbours.Passages, words: np.ndarray, _: int) -> np.ndarray:
        nothing = [0.0] * build.request.settings.vectors.dimensions
        return np.array([glove.get(passages.vocabulary[word], nothing) for word in words])

    with patch.object(neighbours, "usage_vectors", glove_vectors):
        scorer = learned()
    yield "the default, with GloVe's neighbours", scorer


def _month(build: Build) -> str:
    return single_value(build.con.execute("SELECT month FROM last_build"))


def print_figures(name: str, figures: list[float]) -> None:
    print(f"| {name} | {' | '.join(f'{figure:.3f}' for figure in figures)} |", flush=True)


@skippable("quality")
def main() -> None:
    print(f"| dictionary | {' | '.join(SETS)} | reaction | next days |")
    with corpus_home("reuters-headlines") as home:
        with built(home, until=UNTIL) as build:
            (fold,) = plan_folds(build)
            news = held_out_news(build.con, fold)
            print_figures("the default, from the earlier news only", on_labels(published(build)))
            earlier = {name: on_news(scorer, news) for name, scorer in ingredients(build)}
        with built(home) as build:
            for name, scorer in ingredients(build):
                print_figures(name, on_labels(scorer) + earlier[name])
            print_figures("the default, on the unseen halves", on_labels(published(build), unseen_half=True))
        with built(home, "paper", UNTIL) as build:
            paper = on_news(published(build), news)
        with built(home, "paper") as build:
            print_figures("the paper's method", on_labels(published(build)) + paper)
    for name, scorer in peers().items():
        print_figures(name, on_labels(scorer) + on_news(scorer, news))
    with corpus_home("yahoo-2026") as home, built(home) as build:
        news = pa.concat_tables(held_out_news(build.con, fold) for fold in plan_folds(build))
    for name, scorer in (peers() | {"the starter": Dictionary.starter().score_and_count}).items():
        print_figures(f"{name}, on {len(news):,} held-out items of yahoo-2026", on_news(scorer, news))


if __name__ == "__main__":
    main()
