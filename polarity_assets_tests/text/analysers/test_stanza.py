"""The real stanza pipeline, on a tiny model that is trained here on made sentences."""

import json
import sys
from functools import partial
from itertools import product

import pyarrow as pa
import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.text.analysers import make_analyser

SUBJECTS = ["Profits/profit/NOUN", "Sales/sale/NOUN", "Acme/Acme/PROPN"]
VERBS = ["rose/rise/VERB", "fell/fall/VERB"]
ENDINGS = [
    "sharply/sharply/ADV",
    "on/on/ADP weak/weak/ADJ orders/order/NOUN",
    "on/on/ADP the/the/DET rose/rose/NOUN",
]
SENTENCES = [
    [word.split("/") for word in f"{' '.join(parts)} ././PUNCT".split()]
    for parts in product(SUBJECTS, VERBS, ENDINGS)
]


def text_of(sentence):
    return " ".join(form for form, _, _ in sentence)


def write_treebank(folder):
    with (folder / "made.conllu").open("w") as file:
        for sentence in SENTENCES:
            for at, (form, lemma, tag) in enumerate(sentence):
                print(
                    at + 1,
                    form,
                    lemma,
                    tag,
                    tag,
                    "_",
                    at,
                    "dep" if at else "root",
                    "_",
                    "_",
                    sep="\t",
                    file=file,
                )
            print(file=file)
    (folder / "made.txt").write_text("\n\n".join(map(text_of, SENTENCES)))
    # A digit for each character: 1 ends a word, and 2 a sentence.
    labels = ["0".join("0" * (len(form) - 1) + "1" for form, _, _ in each)[:-1] + "2" for each in SENTENCES]
    (folder / "made.labels").write_text("\n\n".join(labels))
    (folder / "mwt.json").write_text("[]")


@pytest.fixture(scope="module")
def stanza():
    return pytest.importorskip("stanza", reason="the stanza extra is not installed")


@pytest.fixture(scope="module")
def models(stanza, tmp_path_factory):
    import torch
    from stanza.models import lemmatizer, tagger, tokenizer

    folder = tmp_path_factory.mktemp("stanza")
    write_treebank(folder)
    treebank = "--train_file made.conllu --eval_file made.conllu"
    trainings = {
        "tokenize": (
            tokenizer,
            "--txt_file made.txt --label_file made.labels --dev_txt_file made.txt --dev_label_file "
            "made.labels --lang en --mwt_json_file mwt.json --steps 60 --lr0 0.02 --hidden_dim 16 "
            "--emb_dim 8 --batch_size 8 --max_seqlen 50 --dropout 0 --unit_dropout 0 --feat_unit_dropout "
            "0",
        ),
        "pos": (
            tagger,
            f"{treebank} --lang en --no_pretrain --no_char --max_steps 80 --eval_interval 80 --lr 0.02 "
            "--hidden_dim 16 --deep_biaff_hidden_dim 16 --composite_deep_biaff_hidden_dim 8 "
            "--word_emb_dim 16 --tag_emb_dim 4 --num_layers 1 --word_cutoff 1 --dropout 0 --word_dropout "
            "0 --augment_nopunct 0",
        ),
        "lemma": (lemmatizer, f"{treebank} --dict_only"),
    }
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name, (module, options) in trainings.items():
            module.main(f"{options} --shorthand en_made --save_dir en/{name} --save_name made.pt".split())
    english = {name: {"made": {}} for name in trainings}
    english["packages"] = {"default": dict.fromkeys(trainings, "made")}
    (folder / "resources.json").write_text(json.dumps({"en": english}))
    yield folder
    torch.set_num_threads(threads)


@pytest.fixture
def use_models(stanza, monkeypatch):
    """stanza reads STANZA_RESOURCES_DIR only when it is imported, so the folder is passed instead."""
    return lambda folder: monkeypatch.setattr(stanza, "Pipeline", partial(stanza.Pipeline, dir=str(folder)))


def test_words_are_read_in_context(models, use_models):
    use_models(models)
    texts = pa.array(["Profits rose on the rose .", None, "", "Acme fell sharply ."])
    assert make_analyser("stanza", ["NOUN", "PROPN", "VERB", "ADJ"], []).analyse(texts).to_pylist() == [
        ["profit", "rise", "rose"],
        [],
        [],
        ["acme", "fall"],
    ]


def test_parts_of_speech_and_stop_words_are_applied(models, use_models):
    use_models(models)
    texts = pa.array(["Sales fell on weak orders ."])
    assert make_analyser("stanza", ["NOUN", "ADJ"], ["Order"]).analyse(texts).to_pylist() == [
        ["sale", "weak"]
    ]


@pytest.mark.parametrize(
    "resources", [None, {"en": {"tokenize": {"x": {}}, "packages": {"default": {"tokenize": "x"}}}}]
)
def test_a_missing_model_gives_the_command_that_fetches_it(use_models, tmp_path, resources):
    if resources:
        (tmp_path / "resources.json").write_text(json.dumps(resources))
    use_models(tmp_path)
    with pytest.raises(PolarityError, match=r"stanza\.download\('en'"):
        make_analyser("stanza", ["NOUN"], [])


def test_a_missing_extra_gives_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(PolarityError, match=r'pip install "\.\[stanza\]"'):
        make_analyser("stanza", ["NOUN"], [])
