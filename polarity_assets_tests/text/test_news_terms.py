import pyarrow as pa
import pytest

from polarity_assets.text import marks
from polarity_assets.text.news_terms import analyse_news
from polarity_assets.text.tokens import term_spelling


def analysed(*items):
    return analyse_news(*map(pa.array, zip(*items, strict=True))).to_pylist()


def terms(title, body="", company="Acme Corp"):
    (row,) = analysed((title, body, company))
    return dict(zip(row["terms"], row["weights"], strict=True))


@pytest.mark.parametrize(
    ("text", "term"),
    [("Losses Narrowed", "loss narrow"), ("rise in costs", "rise cost"), ("FELL", "fall"), ("the 5%", "")],
)
def test_a_term_is_spelled_by_its_lemmas(text, term):
    assert term_spelling(text) == term


def test_a_phrase_stays_inside_its_part_of_the_sentence():
    found = terms("UPDATE 1-Acme Profit Rises On Cost Cuts - Reuters")
    assert found == dict.fromkeys(["cost", "cost cut", "cut", "profit", "profit rise", "rise"], 1)


def test_names_and_negated_words_are_no_terms():
    found = terms("Target sues over deal with Apple, does not win", company="Target Corp")
    assert [term for term in found if " " not in term] == ["deal", "over", "sue"]


def test_the_title_counts_most_and_far_sentences_only_if_they_name_the_company():
    found = terms("Acme wins", "It gains. It grows. Rivals slump. Acme soars.")
    assert found == pytest.approx({"win": 1, "gain": 0.7, "grow": 0.7, "soar": 0.2})


def test_a_story_that_does_not_lead_with_the_company_counts_less_unless_it_has_no_name():
    assert terms("Rivals") == pytest.approx({"rival": 0.2})
    assert terms("Rivals", company="") == {"rival": 1}


def test_marks_say_how_each_word_is_used():
    (row,) = analysed(("Sales rose 5% on a wider range", "", ""))
    assert row["words"] == ["sale", "rise", "wide", "range"]
    assert row["marks"] == [
        marks.STARTS_PHRASE | marks.STARTS_SENTENCE,
        marks.BEFORE_FIGURE,
        marks.STARTS_PHRASE | marks.COMPARATIVE | marks.AFTER_ARTICLE,
        0,
    ]


def test_an_item_is_analysed_the_same_in_any_company():
    items = [("Acme is not", "", "Acme"), ("", "", ""), ("5 up", "Costs fall", "Zeta"), ("?", "<b>", "Up")]
    assert analysed(*items) == [analysed(item)[0] for item in items]
