import subprocess
import sys

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets import Dictionary
from polarity_assets.errors import PolarityError
from polarity_assets.scoring import many_texts

TERMS = {
    "rise": 0.8,
    "fall": -0.8,
    "cost": -0.1,
    "cost rise": -0.4,
    "rise cost": -0.3,
    "target": 0.5,
    "fail": -0.2,
}
SMALL = Dictionary({"term": list(TERMS), "polarity": list(TERMS.values()), "support": [0.5] * len(TERMS)})
PIECES = """rises fell costs Target target fails Acme Zeta's not isn't and but after on the , . ; - 5% 2018
1,200.50, 123456. profit <b> &amp; U.S. Inc. L'Oréal https://a.b/rise""".split()  # noqa: SIM905
texts = st.lists(st.sampled_from([*PIECES, "\n\n", "\u00a0", "\x1c"]) | st.text(max_size=3), max_size=14).map(
    " ".join
)
companies = st.sampled_from([None, "", "Acme Inc", "Target", "zeta", "L'Oreal SA"])


def matched(text, company=None):
    return [share.term for share in SMALL.explain(text, company)]


@given(st.lists(st.tuples(texts, companies), max_size=12))
def test_many_texts_score_as_each_does_and_shares_sum_to_the_score(rows):
    scores, counts = SMALL.score_and_count([text for text, _ in rows], [company for _, company in rows])
    for (text, company), score, count in zip(rows, scores, counts, strict=True):
        shares = SMALL.explain(text, company)
        assert -1 <= score <= 1
        assert score == pytest.approx(SMALL.score(text, company)) == sum(each.share for each in shares)
        assert count == len(shares)


def test_a_score_is_the_stretched_weighted_mean_of_two_tuples():
    from math import tanh

    from polarity_assets.fuzzy import weighted_mean
    from polarity_assets.scoring.weights import NEUTRAL_BASE, STRETCH, UNSUPPORTED

    weight = (1 + UNSUPPORTED) / 2
    mean = weighted_mean(
        [SMALL.label(0.8), SMALL.label(0.5), SMALL.label(0)], [weight, weight, NEUTRAL_BASE + 3]
    )
    assert SMALL.score("price target rises") == pytest.approx(tanh(STRETCH * mean.value))


def test_support_weighs_a_term():
    dictionary = Dictionary({"term": ["rise", "fall"], "polarity": [0.5, -0.5], "support": [0.9, 0.1]})
    assert dictionary.score("rises and falls") > 0


def test_a_phrase_replaces_its_words_and_the_closest_one_wins():
    assert matched("Costs of labour rose") == ["cost rise"]
    assert matched("Costs fell, sales rose") == ["cost", "fall", "rise"]
    assert matched("Cost overruns, rising costs") == ["cost", "rise cost"]
    assert matched("cost worries rising costs") == ["cost", "rise cost"]


def test_negation_reverses_and_weakens_until_the_next_comma():
    assert -SMALL.score("sales rise") < SMALL.score("sales did not rise") < 0
    assert SMALL.score("fails to rise") < SMALL.score("fails")
    assert SMALL.score("not today, sales rise") > 0


def test_the_companys_clause_decides():
    for text in ("Amazon rises while Zeta falls", "Amazon.com rises, Zeta falls"):
        assert SMALL.score(text, "Amazoncom Inc") > 0 > SMALL.score(text, "Zeta")
        assert SMALL.score(text, "Elsewhere plc") == SMALL.score(text, "") == SMALL.score(text)
    assert SMALL.score("GM rises; Zeta falls", "General Motors Co") > 0


def test_a_companys_name_is_no_term():
    assert matched("Target cuts its target", "Target Corp") == ["target"]


def test_no_known_term_is_no_evidence():
    scores, counts = SMALL.score_and_count(pd.Series(["", None, "nothing known", "rise"]))
    assert list(scores[:3]) == [0, 0, 0]
    assert list(counts) == [0, 0, 0, 1]
    assert len(SMALL.score([])) == 0


def test_the_size_of_a_batch_changes_nothing(monkeypatch):
    column = pa.chunked_array([["Acme rises; Zeta falls"] * 5, ["costs rise"] * 4])
    whole, about_acme = SMALL.score(column), SMALL.score(column, "Acme")
    monkeypatch.setattr(many_texts, "_FEW_BYTES", 0)
    monkeypatch.setattr(many_texts, "_BYTES_AT_ONCE", 50)
    assert list(SMALL.score(column)) == list(whole)
    assert list(SMALL.score(column, ["Acme"] * 9)) == list(about_acme)


def test_any_word_list_loads_onto_the_scale(tmp_path):
    (tmp_path / "list.csv").write_text("term,score\nLOSSES,-4\nnot good,-2\ngains,2\ngain,1\n")
    dictionary = Dictionary.load(tmp_path / "list.csv")
    assert [share[:2] for share in dictionary.explain("good loss, gains")] == [("loss", -1), ("gain", 0.25)]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Dictionary({"word": ["up"]}), "needs the columns"),
        (lambda: Dictionary({"term": ["up"], "polarity": [float("nan")]}), "from -1 to 1"),
        (lambda: SMALL.score(["up", "down"], ["Acme"]), "2 texts and 1 companies"),
        (lambda: SMALL.score(["up", 3]), "sequence of strings"),
        (lambda: Dictionary.load("no such file.csv"), "no such file.csv"),
    ],
)
def test_a_mistake_is_explained(mistake, message):
    with pytest.raises(PolarityError, match=message):
        mistake()


def test_scoring_one_text_loads_nothing_heavy():
    script = """import sys; from polarity_assets import Dictionary; Dictionary.starter().score("up")
print({"dagster", "numba", "numpy", "pyarrow", "duckdb"} & {*sys.modules})"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_what_follows_but_counts_for_more_and_a_circumstance_for_less():
    assert SMALL.score("sales rise but profit falls") < 0 < SMALL.score("profit falls but sales rise")
    assert SMALL.score("profit falls on rising sales") < 0 < SMALL.score("profit rises on falling sales")
