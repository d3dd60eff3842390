import pyarrow as pa
import pytest

from polarity_assets.text import compiling
from polarity_assets.text.news_terms import analyse_news
from polarity_assets.text.tokens import term_spelling


def analysed(*items):
    titles, bodies, companies = zip(*items, strict=True)
    return analyse_news(pa.array(titles), pa.array(bodies), list(companies)).to_pylist()


def terms(title, body="", company="Acme Corp"):
    (row,) = analysed((title, body, company))
    return dict(zip(row["terms"], row["weights"], strict=True))


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Losses Narrowed", "loss narrow"),
        ("rise in costs", "rise cost"),
        ("FELL", "fall"),
        ("the 5%", ""),
        ("Swings to a Loss", "swing to loss"),
        ("Chapter 11", "chapter 11"),
        ("52-week lows", "week low"),
    ],
)
def test_a_term_is_spelled_by_its_lemmas(text, term):
    assert term_spelling(text) == term


def test_a_phrase_is_a_run_of_words_that_no_figure_or_comma_breaks():
    found = terms("UPDATE 1-Acme Swings To A Loss, Cuts 5% Stake - Reuters")
    assert found == dict.fromkeys(["cut", "loss", "stake", "swing", "swing to loss"], 1)
    assert max(len(term.split()) for term in terms("Acme wins big new long cold dark order")) == 5


def test_each_term_keeps_its_wording():
    (row,) = analysed(("Acme files for Chapter 11 at a 52-week low", "", "Acme"))
    wordings = dict(zip(row["terms"], row["wordings"], strict=True))
    assert wordings["file for chapter 11"] == "files for chapter 11"
    assert (wordings["week low"], wordings["low"]) == ("52-week low", None)


def test_a_brokers_rating_is_no_news_of_the_broker():
    assert terms("Zenith Bank Downgrades Acme to Sell", company="Zenith Bank") == {}
    assert "downgrade" in terms("Zenith Bank Downgrades Acme to Sell")


def test_names_and_negated_words_are_no_terms():
    found = terms("Target sues over deal with Apple, does not win", company="Target Corp")
    assert [term for term in found if " " not in term] == ["sue", "over", "deal"]


def test_the_title_counts_most_and_far_sentences_only_if_they_name_the_company():
    found = terms("Acme wins", "It gains. It grows. Rivals slump. Acme soars.")
    assert found == pytest.approx({"win": 1, "gain": 0.7, "grow": 0.7, "soar": 0.2})


def test_a_story_that_does_not_lead_with_the_company_counts_less_unless_it_has_no_name():
    assert terms("Rivals") == pytest.approx({"rival": 0.2})
    assert terms("Rivals", company="") == {"rival": 1}


@pytest.mark.slow
def test_compiled_code_analyses_as_plain_python_does(monkeypatch):
    items = [("Acme didn't win, as Best Buy Names a Chief", "Costs fell. Never been better!", "Acme")] * 2
    plain = analysed(*items)
    monkeypatch.setattr(compiling, "_WORTH_COMPILING", 0)
    assert analysed(*items) == plain


def test_an_item_is_analysed_the_same_in_any_company():
    items = [("Acme is not", "", "Acme"), ("", "", ""), ("5 up", "Costs fall", "Zeta"), ("?", "<b>", "Up")]
    assert analysed(*items) == [analysed(item)[0] for item in items]
