import pickle
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import polars as pl
import psutil
import pyarrow as pa
import pytest
from pandas.testing import assert_frame_equal
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from polarity_assets import Dictionary, DictionaryTransformer, Home, PolarityError, learn, score
from polarity_assets.home_folder import HomeFolder
from polarity_assets.warehouse.connections import writing

WORDS = Dictionary({"term": ["beat", "fraud"], "polarity": [0.8, -0.9]})
TEXTS = ["Acme beats estimates", None, "Auditor finds fraud"]


def test_learn_gives_the_dictionary_of_a_home_and_leaves_nothing_behind(
    signal_home, market, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = psutil.Process().children()
    learned = learn(pl.from_pandas(market.news), pa.Table.from_pandas(market.prices), market.stocks)
    assert_frame_equal(learned.to_frame(), signal_home.dictionary().to_frame())
    assert list(tmp_path.iterdir()) == []
    assert psutil.Process().children() == before


def test_a_home_holds_no_lock_and_no_file(signal_home):
    assert "news items of 20 stocks, 2023-01 to 2023-04" in repr(signal_home)
    assert [each for each in psutil.Process().open_files() if str(signal_home.path) in each.path] == []
    with writing(HomeFolder(signal_home.path), wait=False):
        assert len(signal_home.sentiment()) > 0


def test_the_frames_are_what_the_commands_print(signal_home, printed):
    pairs = [
        (signal_home.terms(30, as_of="2023-02"), ("terms", "--top", 30, "--as-of", "2023-02"), "polarity"),
        (signal_home.explain("Recalls"), ("explain", "recall", "--all"), "contribution"),
        (signal_home.evaluate(periods=True), ("evaluate", "--periods"), "correlation"),
    ]
    for frame, arguments, figures in pairs:
        rows = printed(*arguments)
        assert list(frame) == list(rows)
        assert len(frame) > 0
        assert list(frame[figures]) == pytest.approx(list(rows[figures]))


@pytest.mark.parametrize(
    ("mistake", "problem"),
    [
        (lambda home: Home.create(home.path), "already a polarity home"),
        (lambda home: Home.open(home.path / "missing"), "not a polarity home"),
        (lambda home: Home.create(home.path / "new", {"labels.polarty": 5}), "Did you mean labels.polarity"),
        (lambda home: home.terms(), "no dictionary yet"),
        (lambda home: home.sentiment(), "no news yet"),
        (lambda home: home.dictionary(as_of="June"), "not a month"),
        (lambda home: home.evaluate(lexicons="words.csv"), "as lists"),
        (lambda home: home.build(method="best"), "not a method"),
        (lambda home: home.add_prices(pd.DataFrame({"ticker": ["A"], "volume": [5]})), "date"),
    ],
)
def test_a_mistake_is_a_sentence(home, mistake, problem):
    with pytest.raises(PolarityError, match=problem):
        mistake(Home.open(home.path))


@pytest.mark.parametrize(
    "texts",
    [
        TEXTS,
        pd.Series(TEXTS),
        pl.Series(TEXTS),
        {"id": [1, 2, 3], "title": TEXTS},
        pd.DataFrame({"anything": TEXTS}),
        pd.DataFrame({"id": [1, 2, 3], "headline": TEXTS}),
        pl.DataFrame({"id": [1, 2, 3], "text": TEXTS}),
    ],
)
def test_texts_are_scored_in_any_container(texts):
    rows = score(texts, WORDS)
    assert list(rows.score) == pytest.approx([WORDS.score(text or "") for text in TEXTS])
    assert rows.label[1] == "no evidence"


def test_scores_keep_the_index():
    news = pd.DataFrame({"id": [1, 2, 3], "story": TEXTS}, index=[30, 20, 10])
    assert news.join(score(news, WORDS, column="story")).score.idxmin() == 10


def test_the_transformer_is_a_step_of_a_pipeline():
    news, labels = pd.DataFrame({"title": TEXTS[::2] * 5, "size": 1.0}), [1, 0] * 5
    features = make_column_transformer((DictionaryTransformer(WORDS), "title"), remainder="passthrough")
    pipeline = make_pipeline(features, LogisticRegression()).set_output(transform="pandas")
    fitted = pickle.loads(pickle.dumps(clone(pipeline).fit(news, labels)))
    assert list(fitted.predict(news)) == labels
    assert list(fitted[0].transform(news))[:2] == [
        "dictionarytransformer__score",
        "dictionarytransformer__terms",
    ]


def test_the_transformer_starts_from_the_starter():
    ((value, terms),) = DictionaryTransformer().fit_transform(["Profit fell"])
    assert value == pytest.approx(Dictionary.starter().score("Profit fell"))
    assert terms > 0


def test_messages_are_shown_unless_the_program_handles_logging(home):
    script = """
import logging, sys, pandas, polarity_assets
for ticker in ("AAPL", "MSFT"):
    polarity_assets.Home.open(sys.argv[1]).add_stocks(pandas.DataFrame({"ticker": [ticker]}))
    logging.basicConfig()
"""
    result = subprocess.run(
        [sys.executable, "-c", script, home.path], capture_output=True, text=True, check=True
    )
    assert ("AAPL" in result.stderr, "MSFT" in result.stderr, result.stdout) == (True, False, "")


@pytest.mark.slow
def test_the_example_notebook_runs_in_a_kernel(tmp_path):
    import nbclient
    import nbformat

    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / "from-dataframes.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=600)
    shown = [
        kind for cell in notebook.cells for each in cell.get("outputs", []) for kind in each.get("data", {})
    ]
    assert shown.count("image/png") == 2
    assert "text/html" in shown
    assert "Warning" not in str(notebook.cells)
