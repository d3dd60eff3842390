import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.supervised import starter
from polarity_assets.scoring.supervised.estimator import HeadlineScorer
from polarity_assets.scoring.supervised.model import PROBES
from polarity_assets.scoring.supervised.model_file import FORMAT_VERSION, load_model, save_model

RELEASED = Path(__file__).with_name("released")
ROWS = [("Ford gains as Toyota recalls cars", "Toyota"), ("Toyota wins an order", "Toyota")]


@pytest.fixture(scope="module")
def scorer(made_headlines):
    return HeadlineScorer(encoder="none").fit(*made_headlines(20))


@pytest.fixture
def saved(scorer, tmp_path):
    scorer.save(tmp_path / "model")
    return tmp_path / "model"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for each, content in members.items():
            archive.writestr(each, change(content) if each == name else content)


def test_a_model_records_its_format_and_is_always_the_same_bytes(saved, tmp_path):
    document = json.loads(zipfile.Path(saved, "model.json").read_text())
    assert (document["format"], document["encoder"]) == (3, "")
    save_model(load_model(saved), tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == saved.read_bytes()


def test_a_model_does_not_read_the_starter_again(scorer, saved, monkeypatch):
    expected = scorer.predict(["Ford shares plunge"])
    monkeypatch.delattr(Dictionary, "starter")
    assert load_model(saved).predict(["Ford shares plunge"]) == expected


def test_a_newer_format_says_to_upgrade(saved):
    rewrite(saved, "model.json", lambda _: json.dumps({"format": 4}))
    with pytest.raises(PolarityError, match=r"newer than .* Upgrade"):
        load_model(saved)


def test_a_changed_byte_is_refused_or_harmless(scorer, saved):
    whole, expected = saved.read_bytes(), scorer.predict(["Ford wins order"])
    refusals = 0
    for at in [*np.linspace(0, len(whole) - 1, 25, dtype=int), *range(len(whole) - 70, len(whole), 3)]:
        saved.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            assert load_model(saved).predict(["Ford wins order"]) == expected
        except PolarityError as error:
            refusals += "is damaged" in str(error)
    assert refusals >= 20


@pytest.mark.parametrize("length", [0, 100, -10])
def test_a_cut_file_is_refused(saved, length):
    saved.write_bytes(saved.read_bytes()[:length])
    with pytest.raises(PolarityError, match="is damaged"):
        load_model(saved)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"Kernel"', b'"Path"', "is damaged"),
        (b'"length": 4', b'"length": 4000000000', "is damaged"),
        (b'"intercept": 0.0', b'"intercept": 0.5', "no longer scores as it did"),
        (b'"intercept": 0.0', b'"intercept": NaN', "no longer scores as it did"),
    ],
)
def test_an_edited_document_is_refused(saved, old, new, message):
    rewrite(saved, "model.json", lambda content: content.replace(old, new))
    with pytest.raises(PolarityError, match=message):
        load_model(saved)


def test_a_pickled_array_is_not_unpickled(saved, tmp_path):
    class MakesFile:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    pickled = io.BytesIO()
    np.save(pickled, np.array([MakesFile()]), allow_pickle=True)
    rewrite(saved, "0.npy", lambda _: pickled.getvalue())
    with pytest.raises(PolarityError, match="is damaged"):
        load_model(saved)
    assert not (tmp_path / "ran").exists()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(PolarityError, match="no model file at"):
        load_model(tmp_path / "absent")


def test_a_model_of_format_1_scores_as_it_did():
    model = load_model(RELEASED / "ngrams.model")
    assert model.predict(ROWS) == pytest.approx([-0.6961259359, 0.4856958972])
    assert model.last_month is None


def test_a_model_of_format_1_keeps_its_dictionary():
    model = load_model(RELEASED / "dictionary.model")
    assert model.dictionary.columns["term"] == ["win", "gain", "recall"]
    assert model.predict(ROWS) == pytest.approx([-0.667, 0.589], abs=0.15)


def test_the_format_changes_with_the_rules_by_which_a_dictionary_scores():
    dictionary = Dictionary({"term": ["gain", "recall", "rise"], "polarity": [0.8, -0.5, 0.6]})
    by_format = {3: [0.3267, -0.0821]}
    assert [dictionary.score(*probe) for probe in PROBES] == pytest.approx(
        by_format[FORMAT_VERSION], abs=1e-4
    )


def test_a_model_of_the_last_format_loads_though_its_scores_have_shifted(saved, caplog):
    def older(content):
        document = json.loads(content) | {"format": FORMAT_VERSION - 1}
        document["model"]["Model"]["probe_scores"][0] -= 0.1
        return json.dumps(document)

    rewrite(saved, "model.json", older)
    assert load_model(saved).dictionary is not None
    assert "scores have shifted" in caplog.text


@pytest.mark.usefixtures("without_extra")
def test_the_starter_says_how_to_install_the_extra():
    starter._model_of.cache_clear()
    with pytest.raises(PolarityError, match=r'pip install "\.\[encoder\]"'):
        load_model("starter")


def test_no_starter_model_is_older_than_the_first_starter():
    assert starter.starter_model_before("2008-12") is None
    with pytest.raises(PolarityError, match="No starter model is as old as 2008-11"):
        starter.starter_model("2008-11")
