import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets.errors import PolarityError
from polarity_assets.text.analysers import make_analyser

DEFAULT = ["NOUN", "PROPN", "VERB", "ADJ"]


def analyse(texts, parts=DEFAULT, stop_words=()):
    texts = pa.array(texts, pa.string()) if isinstance(texts, list) else texts
    result = make_analyser("fast", parts, stop_words).analyse(texts)
    assert result.type == pa.list_(pa.string())
    return result.to_pylist()


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("Profits rose sharply, and the shares fell.", "profit rise share fall"),
        ("UPDATE 2-Nvidia’s third-quarter loss: $1.5bn, 12%", "update nvidia third quarter loss"),
        ("They won't say; it's O'Reilly's", "say o'reilly"),
        ("U.S. and U.S stocks, AT&T, S&P500, Q3", "u.s. u.s. stock at&t s&p q3"),
        ("U.S.-China talks, U.S.Steel, J.P.Morgan", "u.s. china talk u.s. steel j.p. morgan"),
        ("Source (bit.ly/2oTAMpx) https://example.com/gains ir@example.com", "source"),
        ("Nestle\u0301\u00a0proﬁts", "nestlé profit"),
        (" \n ", ""),
        (None, ""),
    ],
)
def test_kept_lemmas(text, lemmas):
    assert analyse([text]) == [lemmas.split()]


@pytest.mark.parametrize("case", [str.title, str.upper, str.lower])
def test_case_does_not_turn_words_into_names(case):
    headline = case("Nvidia beats estimates as sales surge")
    assert analyse([headline], ["NOUN", "VERB", "ADJ"]) == [["beat", "estimate", "sale", "surge"]]


def test_parts_of_speech_select_words():
    text = ["Nvidia grew sharply on strong revenue"]
    kept = {part: analyse(text, [part])[0] for part in ("PROPN", "VERB", "ADV", "ADJ", "NOUN")}
    assert kept == {
        "PROPN": ["nvidia"],
        "VERB": ["grow"],
        "ADV": ["sharply"],
        "ADJ": ["strong"],
        "NOUN": ["revenue"],
    }


def test_an_extra_stop_word_matches_form_or_lemma_in_any_case():
    assert analyse(["Reuters said shares share gains"], stop_words=["REUTERS", "say", "shares"]) == [
        ["share", "gain"]
    ]


@given(
    st.lists(st.none() | st.text() | st.lists(st.sampled_from(["Rose", "up", "Acme's", ""])).map(" ".join))
)
def test_a_result_does_not_depend_on_the_batch_or_its_layout(texts):
    alone = [analyse([text])[0] for text in texts]
    array = pa.array(texts, pa.large_string())
    assert analyse(texts) == alone
    assert analyse(array[1:]) == alone[1:]
    assert analyse(pa.chunked_array([array[:2], array[2:]])) == alone


def test_an_unknown_analyser_is_refused():
    with pytest.raises(PolarityError, match='"fast" or "stanza"'):
        make_analyser("slow", DEFAULT, [])
