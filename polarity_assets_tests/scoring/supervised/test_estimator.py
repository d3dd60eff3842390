import pickle

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV

from polarity_assets.errors import PolarityError
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.supervised import estimator, fitting
from polarity_assets.scoring.supervised.estimator import HeadlineScorer
from polarity_assets.scoring.supervised.model_file import load_model


def plain_blend(**options):
    return HeadlineScorer(**{"encoder": "none", "dictionary": "none", **options})


def lone_companies(rows, labels):
    kept = [at for at, (text, _) in enumerate(rows) if " as " not in text]
    return [rows[at] for at in kept], labels[kept]


@pytest.mark.parametrize(
    ("features", "kernel"),
    [
        ("bernoulli", "auto"),
        ("tfidf", "cosine"),
        ("auto", "spectrum"),
        ("characters", "subsequence"),
        ("wem", "linear"),
        ("fwem", "rbf"),
        ("blend", "auto"),
    ],
)
def test_each_system_learns_and_survives_saving(features, kernel, made_headlines, vector_file, tmp_path):
    scorer = plain_blend(features=features, kernel=kernel, vectors=vector_file)
    scorer.fit(*lone_companies(*made_headlines(120)))
    rows, labels = lone_companies(*made_headlines(40, seed=1))
    assert scorer.score(rows, labels) > 0.85
    assert scorer.summary_.low <= scorer.summary_.cosine <= scorer.summary_.high
    scorer.save(tmp_path / "model")
    vector_file.unlink()
    assert load_model(tmp_path / "model").predict(rows).tolist() == scorer.predict(rows).tolist()


def test_the_blend_scores_a_winner_and_a_loser_apart(made_headlines):
    text = "Ford wins order as Toyota recalls cars"
    ford, toyota = plain_blend().fit(*made_headlines(100)).predict([(text, "Ford Inc"), (text, "Toyota")])
    assert ford > 0.3 and toyota < -0.3


def test_the_dictionary_carries_over_to_words_that_no_label_has(made_headlines, tmp_path):
    terms = {"surge": 1, "jump": 1, "win": 1, "thrive": 1, "plunge": -1, "miss": -1, "lose": -1, "wilt": -1}
    dictionary = Dictionary({"term": list(terms), "polarity": list(terms.values())})
    plain_blend(dictionary=dictionary).fit(*made_headlines(40)).save(tmp_path / "model")
    thrives, wilts = load_model(tmp_path / "model").predict(["Ford thrives", "Ford wilts"])
    assert thrives - wilts > 0.2


def test_repeated_headlines_with_random_labels_score_nothing():
    draw = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in draw.integers(300, size=6)) for _ in range(100)]
    scorer = plain_blend().fit(
        texts + [f"{text.upper()}!" for text in texts], [*draw.uniform(-1, 1, 100)] * 2
    )
    assert scorer.summary_.cosine < 0.3


def test_the_order_of_rows_changes_nothing(made_headlines):
    rows, labels = made_headlines(30)
    forward, backward = plain_blend().fit(rows, labels), plain_blend().fit(rows[::-1], labels[::-1])
    assert forward.summary_ == backward.summary_
    assert forward.cv_predictions_.tolist() == backward.cv_predictions_[::-1].tolist()


def test_many_rows_are_fitted_against_a_sample(made_headlines, monkeypatch):
    monkeypatch.setattr(fitting, "MOST_EXACT_ROWS", 100)
    monkeypatch.setattr(fitting, "LANDMARKS", 80)
    scorer = plain_blend().fit(*made_headlines(300))
    assert len(scorer.model_.weights) == 80
    assert "Nyström" in scorer.summary_.learner
    assert scorer.score(*made_headlines(50, seed=1)) > 0.9


def test_it_works_with_scikit_learns_tools(made_headlines):
    rows, labels = made_headlines(40)
    frame = pd.DataFrame(rows, columns=["text", "company"])
    search = GridSearchCV(plain_blend(), {"features": ["blend", "tfidf"]}, cv=2).fit(frame, labels)
    assert search.best_params_ == {"features": "blend"}
    best = search.best_estimator_
    assert pickle.loads(pickle.dumps(best)).predict(np.array(rows)).tolist() == best.predict(frame).tolist()
    with pytest.raises(NotFittedError):
        clone(best).predict(rows)


def test_odd_texts_get_a_score(made_headlines):
    rows, labels = made_headlines(20)
    scorer = plain_blend().fit(rows, np.where(labels > 0, "Positive", "negative"))
    assert scorer.predict(["", None, (" ?", "Ford"), (np.nan, None)]).tolist() == [0, 0, 0, 0]
    assert scorer.predict([]).shape == (0,)
    assert abs(scorer.predict(["x\ud800 株"])[0]) < 0.2


def test_a_long_text_is_read_to_its_end(made_headlines):
    model = plain_blend().fit(*made_headlines(40)).model_
    routine = "It met at noon and spoke of many things. " * 30
    assert model.score(routine + "\n\nFord wins order", "Ford") > 0.2
    assert model.score(routine + "\n\nFord recalls cars", "Ford") < -0.2


def test_a_model_counts_and_explains_as_a_dictionary_does(made_headlines):
    dictionary = Dictionary({"term": ["win", "order"], "polarity": [0.8, 0.2]})
    model = plain_blend(dictionary=dictionary).fit(*made_headlines(20)).model_
    scores, counts = model.score_and_count(pa.array(["Ford wins order", "?", None]), "Ford")
    assert counts.tolist() == [1, 0, 0]
    *terms, context = model.explain("Ford wins order", "Ford")
    assert terms == dictionary.explain("Ford wins order", "Ford")
    assert context.term == "(context)"
    assert context.share + sum(each.share for each in terms) == pytest.approx(scores[0])
    assert model.explain("?") == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": "tfidf"}, "are for labels"),
        ({"encoder": "none"}, "Neither can be"),
        ({"dictionary": "none"}, "Neither can be"),
        ({}, "needs the .encoder. extra"),
    ],
)
@pytest.mark.usefixtures("without_extra")
def test_what_cannot_teach_is_refused(options, message):
    with pytest.raises(PolarityError, match=message):
        HeadlineScorer(**options).fit(["Ford wins order"])


def test_a_labelled_model_is_no_start(made_headlines):
    start = plain_blend().fit(*made_headlines(20)).model_
    with pytest.raises(PolarityError, match="was trained on labels"):
        plain_blend(start=start).fit(*made_headlines(20))


@pytest.mark.parametrize("features", ["blend", "bernoulli", "tfidf", "characters"])
def test_texts_with_nothing_in_common_and_faint_labels_still_fit(features):
    scorer = plain_blend(features=features).fit(list("bcdefghjkl"), [0.01, -0.01] * 5)
    assert abs(scorer.predict(["other"])[0]) < 0.05


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (list("abcdefghij"), [1, 5] * 5, "5 labels are not within"),
        (list("abcdefghij"), [1, np.nan] * 5, "not within"),
        (list("abcdefghij"), ["good"] * 10, "cannot be read"),
        (list("abcdefghij"), [1] * 10, "nothing to learn"),
        (list("abcdefghij"), [1, -1], "10 texts and 2 labels"),
        (list("ab") * 5, [1, -1] * 5, "at least 10 different headlines"),
        (list("abcdefghijkl"), [1, -1] * 6, "more than the limit"),
        ("abcdefghij", [1, -1] * 5, "Put it in a list"),
        ([1.5] * 10, [1, -1] * 5, "is not a text"),
        ([("a", "b", "c")], [1], "has 3 values"),
        (pd.DataFrame({"words": ["a"]}), [1], "no column `text`"),
    ],
)
def test_bad_data_is_refused(texts, labels, message, monkeypatch):
    monkeypatch.setattr(estimator, "MOST_ROWS", 11)
    with pytest.raises(PolarityError, match=message):
        plain_blend().fit(texts, labels)
