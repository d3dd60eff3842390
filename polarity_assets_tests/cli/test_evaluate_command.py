import json

import pandas as pd
import pytest

from polarity_assets.api.evaluation import evaluation_rows


@pytest.fixture
def evaluate(polarity, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("POLARITY_HOME", raising=False)

    def run(*arguments):
        rows = json.loads(polarity("evaluate", *arguments, "--format", "json").stdout)
        return {(row["scorer"], row["measure"], row["period"]): row for row in rows}

    return run


def test_lexicons_are_held_to_the_same_news_and_labels(evaluate, built_home, tmp_path):
    (tmp_path / "right.csv").write_text("term,score\nbeats,1\napproval,1\nfraud,-1\nmisses,-1\n")
    (tmp_path / "wrong.csv").write_text("term,score\nbeats,-1\napproval,-1\nfraud,1\nmisses,1\n")
    (tmp_path / "labels.csv").write_text("text,score\nAn approval,1\nThe fraud,-1\nAcme,0\n,1\n")
    lexicons = ("--lexicon", "right.csv", "--lexicon", "wrong.csv")
    rows = evaluate(*lexicons, "--labelled", "labels.csv", "--periods", "--home", built_home.path)

    own, right, wrong, together = (
        rows[name, "reaction", "all"]
        for name in ("dictionary", "right.csv", "wrong.csv", "lexicons together")
    )
    assert right["low"] > 0
    assert together["correlation"] == wrong["correlation"] == pytest.approx(-right["correlation"])
    periods = [row for key, row in rows.items() if key[:2] == ("right.csv", "reaction") and key[2] != "all"]
    assert own["items"] == right["items"] == sum(row["items"] for row in periods)
    for name in ("dictionary", "right.csv"):
        row = rows[name, "labels.csv", "all"]
        assert (row["items"], row["coverage"], row["correlation"]) == pytest.approx((3, 2 / 3, 1))


def test_with_no_home_there_is_only_the_starter_to_test(polarity, evaluate, tmp_path):
    assert "polarity build" in polarity("evaluate", fails=True).stderr
    (tmp_path / "labels.csv").write_text("text,label\nProfit rose,positive\nProfit fell,negative\n")
    assert evaluate("--labelled", "labels.csv")["starter", "labels.csv", "all"]["correlation"] == 1


def test_reading_options_reach_the_labels_and_the_word_lists(polarity, evaluate, tmp_path):
    (tmp_path / "labels.csv").write_text("said,code\nProfit rose,1\nProfit fell,0\nA meeting,2\n")
    (tmp_path / "list.csv").write_text("form,score\nrose,1\nfell,-1\n")
    files = ["--labelled", "labels.csv", "--lexicon", "list.csv"]
    options = ["--column", "said", "--column", "score=code", "--column", "term=form"]
    assert "--labels" in polarity("evaluate", *files, *options, fails=True).stderr
    rows = evaluate(*files, *options, "--labels", "0=negative,1=positive,2=neutral")
    assert rows["list.csv", "labels.csv", "all"]["correlation"] == pytest.approx(1)


@pytest.mark.parametrize("command", ["import news", "import prices", "score", "evaluate", "train", "compare"])
def test_every_command_that_reads_a_file_has_the_same_options(polarity, command):
    shown = polarity(*command.split(), "--help").output
    for option in ("column", "ticker", "date-format", "timezone", "decimal-mark", "sheet", "labels"):
        assert f"--{option} " in shown


def test_labels_and_word_lists_may_be_dataframes():
    labels = pd.DataFrame({"Headline": ["Profit rose", "Profit fell"], "Sentiment": ["positive", "negative"]})
    words = pd.DataFrame({"word": ["rose", "fell"], "score": [-1, 1]})
    header, rows, _ = evaluation_rows(None, {"mine": labels}, {"upside down": words})
    found = pd.DataFrame(rows, columns=header).set_index(["scorer", "measure"])["correlation"]
    assert found["upside down", "mine"] == pytest.approx(-1)


def test_a_model_gets_a_row_of_its_own(polarity, evaluate, tmp_path):
    rows = [f"Unit {n} {word},{score}\n" for n in range(20) for word, score in [("zips", 1), ("zaps", -1)]]
    (tmp_path / "labels.csv").write_text("text,score\n" + "".join(rows))
    polarity("train", "labels.csv", "--output", "m.npz", "--features", "tfidf", "--kernel", "linear")
    found = evaluate("--labelled", "labels.csv", "--model", "m.npz")
    assert found["m.npz", "labels.csv", "all"]["correlation"] > 0.8


@pytest.mark.parametrize(
    ("name", "alone", "with_henry"),
    [
        ("semeval2017-train", 0.479, 0.567),
        ("sentfin-even", 0.423, 0.594),
        ("phrasebank-all-agree", 0.257, 0.792),
    ],
)
def test_the_known_figures_of_the_word_lists_reproduce(evaluate, shared_data, name, alone, with_henry):
    rows = evaluate(
        *("--labelled", shared_data / "labelled" / f"{name}.csv"),
        *("--lexicon", shared_data / "lexicons" / "loughran-mcdonald.csv"),
        *("--lexicon", shared_data / "lexicons" / "henry.csv"),
    )
    found = [
        rows[each, f"{name}.csv", "all"]["correlation"]
        for each in ("loughran-mcdonald.csv", "lexicons together")
    ]
    assert found == pytest.approx([alone, with_henry], abs=0.0005)
