import json
from functools import partial

import openpyxl
import pandas as pd
import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.exporting.files import writer_for
from polarity_assets.sources.files.lexicons import read_lexicon
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.warehouse.connections import reading

READERS = {
    "csv": partial(pd.read_csv, engine="pyarrow"),
    "parquet": pd.read_parquet,
    "json": partial(pd.read_json, precise_float=True),
    "xlsx": partial(pd.read_excel, keep_default_na=False),
}


@pytest.fixture(autouse=True)
def _outside_any_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("POLARITY_HOME", raising=False)


@pytest.mark.parametrize("extension", READERS)
def test_an_export_has_every_digit_and_scores_as_its_home_does(polarity, built_home, extension):
    file = f"terms.{extension}"
    polarity("export", file, "--home", built_home.path)
    with reading(built_home) as con:
        stored = con.execute("SELECT term, polarity, support, label FROM fuzzy_dictionary").fetchall()
    exported = READERS[extension](file)[["term", "polarity", "support", "label"]]
    assert sorted(exported.itertuples(index=False, name=None)) == sorted(stored)

    score = partial(polarity, "score", "--file", "-", "--format", "csv")
    texts = "\n".join(made_up_market().news["title"].to_pylist()[:300])
    assert (
        score("--dictionary", file, input=texts).stdout
        == score("--home", built_home.path, input=texts).stdout
    )


@pytest.mark.parametrize("extension", READERS)
def test_with_no_home_the_starter_is_exported(polarity, extension):
    assert "starter" in polarity("export", f"terms.{extension}").stderr
    starter = Dictionary.starter()
    terms = list(starter.columns["term"])
    assert list(Dictionary.load(f"terms.{extension}").score(terms)) == list(starter.score(terms))


def test_an_older_month_keeps_its_homes_five_labels(polarity, market_home, build_home):
    market_home.settings_file.write_text("[labels]\npolarity = 5\n")
    build_home(market_home)
    march = ("--as-of", "2023-03", "--home", market_home.path)
    polarity("export", "march.csv", *march)

    def scored(*arguments):
        return json.loads(polarity("score", "Acme beats estimates", "--format", "json", *arguments).stdout)

    assert scored("--dictionary", "march.csv") == scored(*march) != scored("--home", market_home.path)


def test_vader_reads_the_inflections_and_still_negates(polarity, built_home, tmp_path):
    polarity("export", "vader.txt", "--as", "vader", "--home", built_home.path)
    vader = SentimentIntensityAnalyzer(str(tmp_path / "vader.txt"))
    assert all(" " not in word and 0 < abs(valence) <= 4 for word, valence in vader.lexicon.items())
    assert vader.lexicon["approvals"] == vader.lexicon["approval"] > 0
    assert vader.polarity_scores("Frauds")["compound"] < 0 < vader.polarity_scores("not frauds")["compound"]


def test_the_master_dictionary_lists_only_words_that_take_a_side(polarity, built_home):
    polarity("export", "master.csv", "--as", "loughran-mcdonald", "--home", built_home.path)
    assert list(pd.read_csv("master.csv").columns[:3]) == ["Word", "Negative", "Positive"]
    words = read_lexicon("master.csv")
    assert (words["frauds"], words["approval"]) == (-1, 1)
    assert "meeting" not in words


def test_formulas_stay_text(tmp_path):
    columns = {"term": ["=1+1", "{=1+1}", "http://a.test"], "polarity": [-0.5, 0.0, 1.0]}
    for file in (tmp_path / "a.xlsx", tmp_path / "a.csv"):
        writer_for(file)(file, columns)
    cells = openpyxl.load_workbook("a.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [
        (t, "s", None) for t in columns["term"]
    ]
    assert (tmp_path / "a.csv").read_text().splitlines()[1] == "'=1+1,-0.5"


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["terms.pdf"], "End it in .csv"),
        (["terms.xlsx", "--as", "vader"], "only text"),
        (["terms.csv", "--home", "missing"], "not a polarity home"),
        (["polarity.toml", "--as", "vader"], "own files"),
    ],
)
def test_a_mistake_writes_nothing(polarity, tmp_path, arguments, problem):
    (tmp_path / "polarity.toml").touch()
    assert problem in polarity("export", *arguments, fails=True).stderr
    assert [(file.name, file.stat().st_size) for file in tmp_path.iterdir()] == [("polarity.toml", 0)]
