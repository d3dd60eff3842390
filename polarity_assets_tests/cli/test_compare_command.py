import json

from polarity_assets.scoring.comparison import shared_terms
from polarity_assets.scoring.dictionary import Dictionary


def test_only_opposite_signs_are_listed_each_with_a_headline(polarity, built_home, tmp_path):
    lexicon = tmp_path / "list.csv"
    lexicon.write_text("word,score\nFraud,1\nfrauds,3\napproval,1\nunheard,1\nfraud unheard,-9\n")
    result = polarity("compare", lexicon, "--home", built_home.path, "--format", "json")
    (row,) = json.loads(result.stdout)
    assert (row["term"], row["listed_as"], row["lexicon_score"]) == ("fraud", "fraud, frauds", 2)
    assert row["polarity"] < 0 and row["move"] < 0 and row["documents"] > 0
    assert "fraud" in row["headline"]
    assert "5 entries match 2 terms" in result.stderr


def test_a_sign_is_clear_only_if_its_interval_leaves_out_zero():
    columns = {"term": ["gain", "loss"], "polarity": [0.9, -0.2], "low": [-0.1, -0.3], "high": [1.0, -0.1]}
    dictionary = Dictionary(columns | {"support": [1.0, 1.0], "documents": [5, 90]})
    shared = shared_terms(dictionary, {"gained": -1, "losses": 1})
    assert [(each.term, each.disagrees, each.is_clear) for each in shared] == [
        ("gain", True, False),
        ("loss", True, True),
    ]


def test_with_no_home_the_starter_is_compared(polarity, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("POLARITY_HOME", raising=False)
    result = polarity("compare", "-", "--format", "json", input="term,score\nfell,1\n")
    assert [(row["term"], row["headline"]) for row in json.loads(result.stdout)] == [("fall", None)]
