import numpy as np
import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.scoring.supervised import encoder
from polarity_assets.scoring.supervised.estimator import HeadlineScorer
from polarity_assets.scoring.supervised.model_file import load_model

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def forget_loaded_models():
    yield
    encoder._load.cache_clear()


@pytest.fixture
def model_folder(small_model, tmp_path):
    from transformers import AutoModel, AutoTokenizer

    for kind in (AutoModel, AutoTokenizer):
        kind.from_pretrained(small_model).save_pretrained(tmp_path / "encoder")
    return tmp_path / "encoder"


def test_a_real_encoder_trains_and_scores_a_row_alike_in_any_company(small_model, made_headlines, tmp_path):
    HeadlineScorer(encoder=small_model, dictionary="none").fit(*made_headlines(50)).save(tmp_path / "model")
    model = load_model(tmp_path / "model")
    rows, labels = made_headlines(20, seed=1)
    scores = model.predict([*rows, ("é 株 " * 200, "")])[:-1]
    assert model.summary.encoder == small_model
    assert (np.sign(scores) == np.sign(labels)).mean() > 0.9
    assert model.predict(rows[:1])[0] == pytest.approx(scores[0], abs=1e-3)


def test_word_vectors_come_from_a_model_by_name(small_model):
    good = ["rise", "gain", "climb", "surge", "jump", "increase"]
    bad = ["fall", "drop", "decline", "plunge", "slump", "sink"]
    scorer = HeadlineScorer("wem", vectors=small_model).fit(good + bad, [1] * 6 + [-1] * 6)
    gains, falls = scorer.predict(["gains", "falling"])
    assert gains > 0 > falls


def test_a_folder_is_found_from_anywhere_and_other_weights_in_it_are_noticed(
    model_folder, made_headlines, monkeypatch
):
    from transformers import AutoConfig, AutoModel

    saved = model_folder.with_name("model")
    with monkeypatch.context() as moved:
        moved.chdir(model_folder.parent)
        HeadlineScorer(encoder="encoder", dictionary="none").fit(*made_headlines(20)).save(saved)
    encoder._load.cache_clear()
    assert load_model(saved).summary.encoder == str(model_folder.resolve())

    encoder._load.cache_clear()
    AutoModel.from_config(AutoConfig.from_pretrained(model_folder)).save_pretrained(model_folder)
    with pytest.raises(PolarityError, match="no longer scores as it did"):
        load_model(saved)


def test_pickled_weights_are_refused(model_folder):
    import torch
    from safetensors.torch import load_file

    torch.save(load_file(model_folder / "model.safetensors"), model_folder / "pytorch_model.bin")
    (model_folder / "model.safetensors").unlink()
    with pytest.raises(PolarityError, match="Could not load the pretrained model"):
        encoder.encode_words(str(model_folder), ["up"])


@pytest.mark.usefixtures("small_model")
def test_dropping_far_positions_changes_nothing(monkeypatch):
    texts = ["Acme gains", "Acme said that " + "sales fell, " * 50]
    quick = [encoder.encode_hypotheses(encoder.QUICK_ENCODER, [text])[0] for text in texts]
    encoder._load.cache_clear()
    monkeypatch.setattr(encoder, "_drop_far_positions", lambda *_: None)
    np.testing.assert_allclose(quick, encoder.encode_hypotheses(encoder.QUICK_ENCODER, texts), atol=0.02)


@pytest.mark.usefixtures("without_extra")
@pytest.mark.parametrize("options", [{"encoder": "some/model", "dictionary": "none"}, {"features": "wem"}])
def test_what_needs_the_extra_says_so(options, made_headlines):
    with pytest.raises(PolarityError, match=r'pip install "\.\[encoder\]"'):
        HeadlineScorer(**options).fit(*made_headlines(20))
