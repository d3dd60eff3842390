import subprocess
import sys

import pytest
from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec
from lemminflect.config import lemma_lu_fn

from polarity_assets.text.lemmas import lemma, look_up, possible_forms


@pytest.mark.parametrize(
    "pair",
    """rose:rise fell:fall won:win Beats:beat LOSSES:loss higher:high worse:bad cutting:cut earnings:earnings
    news:news number:number rating:rating Fed:fed outperforms:outperform buybacks:buyback gainers:gainer
    cryptocurrencies:cryptocurrency Siemens:siemens Boeing:boeing Reuters:reuters""".split(),  # noqa: SIM905
)
def test_lemmas(pair):
    word, expected = pair.split(":")
    assert lemma(word) == expected


@pytest.mark.parametrize(
    ("word", "parts"),
    [("Estimates", {"NOUN", "VERB"}), ("sharply", {"ADV"}), ("Nvidia", {"PROPN"}), ("headwinds", {"NOUN"})],
)
def test_parts_of_speech(word, parts):
    assert look_up(word).parts_of_speech == parts


@pytest.mark.parametrize("word", ["", "rose,verb", "rose,", "\U0010ffff", "日本"])
def test_odd_input_is_its_own_lemma(word):
    assert look_up(word) == (word, {"PROPN"})


def test_a_look_up_loads_no_heavy_library():
    code = "import sys; from polarity_assets.text.lemmas import lemma; lemma('rose'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"lemminflect", "spacy", "numba", "numpy", "pyarrow"} & set(loaded)


def test_the_possible_forms_of_a_lemma_are_all_that_have_it():
    listed = sorted(LemmaLUCodec.load(lemma_lu_fn))[::7]
    shapes = ("{}", "{}s", "{}ies", "{}er", "{}ers", "{}backs", "re{}", "under{}", "un{}s")
    words = [shape.format(form.lower()) for form in listed for shape in shapes]
    for some in (words[start::4] for start in range(4)):
        assert set(some) - possible_forms(set(map(lemma, some))) == set()
    assert "fell" in possible_forms({"fall"}) - possible_forms({"rise"})
