"""With the real encoder."""

import json

import numpy as np
import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.supervised import starter
from polarity_assets.scoring.supervised.estimator import HeadlineScorer
from polarity_assets.scoring.supervised.model_file import load_model
from polarity_assets.scoring.supervised.starter import starter_model, starter_model_before

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("small_model")]


def test_the_starter_tells_a_winner_from_a_loser_and_leaves_routine_neutral():
    text, model = "Norvik gains as Talmar loses a key customer", load_model("starter")
    rows = [(text, "Norvik"), (text, "Talmar"), ("Norvik to hold its annual meeting in May", "Norvik")]
    winner, loser, routine = model.predict(rows)
    assert winner > 0.125 > abs(routine)
    assert winner - loser > 0.2


def test_a_score_does_not_depend_on_the_other_rows_or_on_capitals():
    text, model = "Norvik is running out of cash", load_model("starter")
    among, _, shouted = model.predict([(text, "Norvik"), ("sales, " * 70, ""), (text.upper(), "Norvik")])
    assert model.score(text, "Norvik") == pytest.approx(among, abs=1e-3)
    assert shouted == pytest.approx(among, abs=0.05)


def test_what_the_encoder_cannot_read_scores_zero():
    assert starter_model().predict(["株価が下落", "12 345"]).tolist() == [0, 0]


def test_news_at_the_end_of_a_long_text_counts():
    routine, model = (
        "The meeting was held at the company's offices in Oslo on Tuesday. " * 15,
        starter_model(),
    )
    good, bad = (
        "Norvik said that profit doubled to a record.",
        "Norvik said that it will file for bankruptcy.",
    )
    assert model.score(routine + good, "Norvik") > 0.125
    assert model.score(routine + bad, "Norvik") < -0.125


def test_a_backtest_gets_a_model_that_ended_before_its_month():
    assert starter_model_before("2013-12").last_month == "2012-12"
    assert starter_model_before("2014-01") is starter_model("2013-12")
    assert starter_model("2014-06").dictionary.columns == Dictionary.starter("2013-12").columns


def test_other_weights_under_the_encoders_name_are_noticed(monkeypatch):
    monkeypatch.setattr(starter, "PROBE", "Acme falls as Talmar wins orders")
    with pytest.raises(PolarityError, match="has other weights"):
        starter.starter_head(None)


def test_a_dictionary_teaches_words_that_it_does_not_have(made_headlines):
    terms = {"surge": 1, "jump": 1, "win": 1, "beat": 1, "plunge": -1, "miss": -1, "lose": -1, "recall": -1}
    dictionary = Dictionary({"term": list(terms), "polarity": list(terms.values())})
    scorer = HeadlineScorer(dictionary=dictionary, start="none").fit(made_headlines(120)[0])
    thrives, collapses = scorer.predict([("Ford is thriving", "Ford"), ("Ford collapses", "Ford")])
    assert thrives > 0 > collapses


def test_a_few_labels_start_from_the_context_scorer(made_headlines):
    rows, labels = made_headlines(12)
    unseen = [("Ford is running out of cash", "Ford"), ("Ford has its best year ever", "Ford")]
    cold, warm = (
        np.diff(
            HeadlineScorer(encoder="none", dictionary="none", start=start).fit(rows, labels).predict(unseen)
        )
        for start in ("none", "starter")
    )
    assert warm > abs(cold) + 0.5


def test_a_home_teaches_with_no_labels(polarity, market_home, build_home, tmp_path, monkeypatch):
    monkeypatch.setattr("polarity_assets.scoring.supervised.teaching.MOST_PASSAGES", 200)
    build_home(market_home)
    path, home = tmp_path / "model", ("--home", market_home.path, "--format", "json")
    [row] = json.loads(polarity("train", "--output", path, *home).stdout)
    assert (row["features"], row["rows"]) == ("context", 200)
    assert row["cosine"] > 0.6
    assert load_model(path).last_month == Dictionary.load(market_home.path).last_month

    text = "Norvik recalls cars"
    shares = json.loads(polarity("score", text, "--model", path, "--explain", *home).stdout)
    assert [each["term"] for each in shares[:-1]] == [
        each.term for each in Dictionary.load(market_home.path).explain(text)
    ]
    assert shares[-1]["term"] == "(context)"
    assert sum(each["share"] for each in shares) == pytest.approx(shares[0]["score"])
    assert shares[0]["score"] < 0
