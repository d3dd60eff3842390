"""The command and the asset."""

import json
import shutil

import pytest
from dagster import AssetKey

from polarity_assets.orchestration.definitions import polarity_definitions
from polarity_assets.scoring.supervised.model_file import load_model

pytestmark = pytest.mark.usefixtures("without_extra")
ASSET = AssetKey("headline_scorer")


def test_train_then_score(polarity, labelled_file, tmp_path):
    model = tmp_path / "model"
    trained = polarity("train", labelled_file, "--output", model, "--format", "json")
    [row] = json.loads(trained.stdout)
    assert row["rows"] == 90
    assert 0.8 < row["low"] < row["cosine"] < row["high"]
    assert "the dictionary's scores, and no encoder" in trained.stderr

    scored = json.loads(
        polarity("score", "--file", labelled_file, "--model", model, "--format", "json").stdout
    )
    assert [each["score"] > 0 for each in scored] == [each["sentiment"] == "positive" for each in scored]


def test_only_a_model_is_ever_replaced(polarity, labelled_file, tmp_path):
    before = labelled_file.read_bytes()
    assert "is not a model" in polarity("train", labelled_file, "--output", labelled_file, fails=True).stderr
    assert labelled_file.read_bytes() == before
    for features in ("bernoulli", "tfidf"):
        polarity("train", labelled_file, "--output", tmp_path / "model", "--features", features)
    assert load_model(tmp_path / "model").summary.features == "tfidf"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--features wem --kernel spectrum", "does not go with"),
        ("--features blend --kernel rbf", "kernels of its own"),
        ("--features tfidf --encoder some/model", "do not use --encoder"),
        ("--features wem --vectors absent.bin", "no file of word vectors"),
        ("--features wem --vectors home", "is not a home"),
    ],
)
def test_a_choice_that_cannot_work_is_refused(polarity, labelled_file, tmp_path, options, message):
    result = polarity("train", labelled_file, "--output", tmp_path / "model", *options.split(), fails=True)
    assert message in result.stderr
    assert not (tmp_path / "model").exists()


def test_a_built_home_lends_its_vectors_and_dictionary(polarity, built_home, labelled_file, tmp_path):
    train = ("train", labelled_file, "--output", tmp_path / "model", "--home", built_home.path)
    assert "GloVe vectors of the home" in polarity(*train, "--features", "fwem").stderr
    polarity(*train, "--dictionary", "home")
    terms = json.loads(polarity("terms", "--top", 5, "--format", "json", "--home", built_home.path).stdout)
    carried = load_model(tmp_path / "model").views[-1].columns
    polarities = dict(zip(carried["term"], carried["polarity"], strict=True))
    assert [polarities[row["term"]] for row in terms] == [row["polarity"] for row in terms]


def test_naming_a_labelled_file_adds_the_asset(home, labelled_file, vector_file):
    assert ASSET not in polarity_definitions(home.path, None).resolve_all_asset_keys()
    for file in (labelled_file, vector_file):
        shutil.move(file, home.path)
    home.settings_file.write_text(
        '[scorer]\nlabelled_file = "labelled.csv"\nfeatures = "wem"\nvectors = "vectors.txt"\n'
    )
    job = polarity_definitions(home.path, None).resolve_implicit_global_asset_job_def()
    result = job.execute_in_process(asset_selection=[ASSET])
    [made] = result.asset_materializations_for_node("headline_scorer")
    summary = load_model(home.path / "headline_scorer.model").summary
    assert (summary.features, summary.cosine) == ("wem", made.metadata["cosine"].value)


def test_the_context_scorer_is_an_asset_only_where_it_is_asked_for(home):
    key = AssetKey("context_scorer")
    assert key not in polarity_definitions(home.path, None).resolve_all_asset_keys()
    home.settings_file.write_text("[scorer]\ncontext_scorer = true\n")
    assert key in polarity_definitions(home.path, None).resolve_all_asset_keys()


def test_with_no_file_it_needs_a_built_home_and_the_extra(polarity, home, built_home, tmp_path):
    train = ("train", "--output", tmp_path / "model", "--home")
    assert "--model starter" in polarity(*train, home.path, fails=True).stderr
    assert 'pip install ".[encoder]"' in polarity(*train, built_home.path, fails=True).stderr
