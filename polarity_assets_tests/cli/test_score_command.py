import csv
import io
import json
import subprocess
import sys
from functools import partial

import pandas as pd
import pytest

from polarity_assets.scoring.dictionary import Dictionary


@pytest.fixture(autouse=True)
def _outside_any_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("POLARITY_HOME", raising=False)


@pytest.fixture
def score(polarity, tmp_path):
    """The rows that a small dictionary gives."""
    file = tmp_path / "words.csv"
    file.write_text("term,polarity,support\nbeat,0.8,1\nfraud,-0.9,0.5\n")

    def run(*arguments, input=None):
        return json.loads(
            polarity("score", *arguments, "--dictionary", file, "--format", "json", input=input).stdout
        )

    return run


def test_a_text_gets_a_score_and_a_label_or_says_that_there_was_no_evidence(score):
    good, bad, unknown, empty = score("Acme beats", "Fraud at Acme", "Acme", "")
    assert list(good) == ["text", "score", "label", "translation"]
    assert -1 <= bad["score"] < 0 < good["score"] <= 1
    assert (good["label"].split()[-1], bad["label"].split()[-1]) == ("positive", "negative")
    assert [(row["score"], row["label"]) for row in (unknown, empty)] == [(0, "no evidence")] * 2


def test_a_file_scores_as_its_texts_do(score):
    texts = ["Acme beats", "", "No fraud", "Fraud, but Acme beats", "nothing"]
    assert score("--file", "-", input="\n".join(texts)) == list(map(pytest.approx, score(*texts)))


@pytest.mark.parametrize("output_format", ["csv", "json"])
def test_every_row_and_cell_is_kept_in_order(polarity, tmp_path, output_format):
    rows = [[f"{n:05}", f'Profit "rose",\nby {n}' if n % 3 else "", "x", "y", "z"] for n in range(12_000)]
    with (tmp_path / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", "story", "Score", "label", "input_label"], *rows])
    printed = polarity("score", "--file", "in.csv", "--column", "story", "--format", output_format).stdout
    read = json.loads(printed) if output_format == "json" else list(csv.DictReader(io.StringIO(printed)))
    assert list(read[0])[2:7] == ["input_Score", "input_label", "input_input_label", "score", "label"]
    assert [list(row.values())[:5] for row in read] == rows
    assert [row["label"] == "no evidence" for row in read[:3]] == [True, False, False]


@pytest.mark.parametrize("output_format", ["csv", "json", "table"])
def test_parquet_columns_of_any_type_are_printed(polarity, output_format):
    cells = {
        "text": "Profit rose",
        "at": pd.Timestamp("2020-01-02"),
        "tags": ["a"],
        "raw": b"\xff",
        "n": None,
    }
    pd.DataFrame([cells]).to_parquet("in.parquet")
    assert "2020-01-02" in polarity("score", "--file", "in.parquet", "--format", output_format).stdout


def test_a_company_gets_its_own_clause(score):
    text = "Acme beats, while Zenith faces fraud"
    table = f'company,text\nAcme Inc,"{text}"\nZenith,"{text}"\n,"{text}"\n'
    acme, zenith, whole = (row["score"] for row in score("--file", "-", input=table))
    assert zenith < 0 < acme
    assert whole == pytest.approx(score(text)[0]["score"])
    assert score(text, "--company", "Zenith")[0]["score"] == pytest.approx(zenith)
    assert [row["score"] for row in score("--file", "-", "--company", "Acme", input=table)] == [acme] * 3


def test_bytes_that_are_not_text_are_no_obstacle(score):
    assert score("caf\udce9 beats")[0]["text"] == "caf? beats"
    assert score("--file", "-", "--company", "\udcff", input="Acme beats")[0]["score"] > 0


def test_the_shares_sum_to_the_score(score):
    *shares, nothing = score(
        "--file", "-", "--explain", input="id,text\n1,Acme beats. Then came fraud\n2,Acme\n"
    )
    assert {(row["id"], row["term"]) for row in shares} == {("1", "beat"), ("1", "fraud")}
    assert sum(row["share"] for row in shares) == pytest.approx(shares[0]["score"])
    assert (nothing["id"], nothing["label"], nothing["term"]) == ("2", "no evidence", None)


def test_a_trained_model_scores_texts_and_files(polarity, tmp_path):
    rows = [f"Unit {n} {verb},{label}" for n in range(10) for verb, label in (("soars", 1), ("sinks", -1))]
    (tmp_path / "labels.csv").write_text("\n".join(["text,score", *rows]))
    polarity("train", "labels.csv", "--output", "a.model", "--features", "tfidf")
    score = partial(polarity, "score", "--model", "a.model", "--format", "json")
    printed = score("Acme soars", "", "Acme sinks").stdout
    good, blank, bad = json.loads(printed)
    assert bad["score"] < 0 < good["score"]
    assert blank["label"] == "no evidence"
    assert score("--file", "-", input="Acme soars\n\nAcme sinks\n").stdout == printed


def test_the_starter_stands_in_and_says_so(polarity, home):
    for arguments in ([], ["--home", home.path]):
        result = polarity("score", "Profit fell", "--format", "json", *arguments)
        assert json.loads(result.stdout)[0]["score"] == Dictionary.starter().score("Profit fell") < 0
        assert "starter" in result.stderr


def test_a_series_needs_no_build(polarity, market_home):
    result = polarity("score", "--by", "week", "--home", market_home.path, "--format", "csv")
    assert next(csv.DictReader(io.StringIO(result.stdout)))["week"] == "2023-01-02"
    assert "starter" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ([], "Give one of"),
        (["text", "--file", "a.csv"], "Give one of"),
        (["text", "--column", "a"], "--file"),
        (["text", "--home", "missing"], "not a polarity home"),
        (["text", "--as-of", "1990-01"], "starter"),
        (["text", "--dictionary", "missing.csv"], "missing.csv"),
        (["text", "--model", "missing.model"], "missing.model"),
        (["text", "--model", "m", "--as-of", "2020-01"], "either --model FILE or --as-of"),
        (["--file", "missing.csv"], "no file missing.csv"),
        (["--by", "stock,day"], "not a polarity home"),
    ],
)
def test_a_mistake_is_a_sentence(polarity, arguments, problem):
    result = polarity("score", *arguments, fails=True)
    assert problem in result.stderr
    assert result.stdout == ""


def test_one_text_loads_no_heavy_library(built_home):
    script = """
import sys
from polarity_assets.cli.main import main
for home in ([], ["--home", sys.argv[1]]):
    main(["score", "Acme beats", *home], standalone_mode=False)
print("loaded:", *{"pyarrow", "pandas", "numba", "dagster", "pydantic"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", script, built_home.path], text=True)
    assert printed.splitlines()[-1] == "loaded:"
