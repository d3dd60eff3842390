import pickle
import subprocess
import sys
from math import tanh
from random import Random

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polarity_assets import Dictionary
from polarity_assets.errors import PolarityError
from polarity_assets.scoring import many_texts
from polarity_assets.scoring.weights import Weights
from polarity_assets.text import compiling

TERMS = {"rise": 0.8, "fall": -0.8, "cost": -0.1, "target": 0.5, "fail": -0.2, "price target": 0.1}
SMALL = Dictionary(
    {
        "term": list(TERMS),
        "polarity": list(TERMS.values()),
        "direction": [1, -1, 0, 0, 0, 0],
        "slope": [0, 0, -0.5, 0.5, 0, 0],
    }
)
PIECES = """rises fell costs Target target fails Acme Zeta's not isn't and but after on the , . ; - 5% 2018
1,200.50, 123456. profit <b> &amp; U.S. Inc. L'Oréal https://a.b/rise price vs from to $5 -3% mn loss
beats ends swings expected up .5 ,000 per cent won t never 52-week (0.2) loses than""".split()  # noqa: SIM905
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
        assert score == pytest.approx(SMALL.score(text, company))
        assert score == pytest.approx(sum(each.share for each in shares))
        assert count == len(shares)


@pytest.mark.slow
def test_compiled_code_scores_as_plain_python_does(monkeypatch):
    random = Random(0)
    rows = [" ".join(random.choices([*PIECES, "\n\n"], k=random.randrange(16))) for _ in range(5000)]
    names = random.choices(["", "Acme Inc", "zeta"], k=len(rows))
    monkeypatch.setattr(compiling, "_WORTH_COMPILING", 0)
    monkeypatch.setattr(many_texts, "_BYTES_AT_ONCE", 50_000)
    assert list(SMALL.score(rows, names)) == pytest.approx(
        list(map(SMALL.score, rows, names, strict=True)), abs=1e-12
    )


def test_a_score_is_the_stretched_mean_of_its_terms_over_its_words_and_terms():
    weights = Weights()
    mean = (0.5 - 0.2) / (weights.neutral_words + 4 + 2)
    assert SMALL.score("big plans target failed") == pytest.approx(tanh(weights.stretch * mean))


def test_the_longest_phrase_replaces_its_words_also_with_two_words_inside():
    assert matched("price targets") == matched("price of the new bank target") == ["price target"]
    assert matched("price, target") == matched("price on target") == ["target"]


def test_a_dictionary_survives_pickling_into_another_process():
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).score('costs rise'))"
    SMALL.score(["rise", "fall"])
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(SMALL))
    assert float(printed) == SMALL.score("costs rise") < 0


def test_a_notebook_shows_terms_as_text():
    shown = Dictionary({"term": ["<b>up", "down"], "polarity": [0.5, -0.5]})._repr_html_()
    assert "Most positive: &lt;b&gt;up (+0.50)<br>Most negative: down (-0.50)" in shown


def test_negation_reverses_until_the_next_comma_and_weakens_a_term():
    assert -SMALL.score("sales rise") < SMALL.score("sales did not rise") < 0
    assert -SMALL.score("sales fall") > SMALL.score("sales did not fall") > 0
    assert SMALL.score("fails to rise") < SMALL.score("fails")
    assert SMALL.score("not today, sales rise") > 0


def test_the_companys_clause_decides():
    for text in ("Amazon rises while Zeta falls", "Amazon.com rises; Zeta falls"):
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
