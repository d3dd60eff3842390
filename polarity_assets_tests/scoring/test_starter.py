from datetime import date

import pytest
from scipy.stats import spearmanr

from polarity_assets import Dictionary
from polarity_assets.scoring.starter import starter_record
from polarity_assets.sources.files.labelled import read_labelled


@pytest.fixture(scope="module")
def starter():
    return Dictionary.starter()


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("Acme beats estimates", "Acme misses estimates"),
        ("Profit rises", "Profit falls"),
        ("Loss narrows", "Loss widens"),
        ("Costs fall", "Costs rise"),
        ("Lower expenses", "Higher expenses"),
        ("Sales did not fall", "Sales did not rise"),
        ("Acme raises its forecast", "Acme cuts its forecast"),
        ("Acme wins contract", "Acme faces probe"),
    ],
)
def test_it_tells_good_news_from_bad(starter, good, bad):
    assert starter.score(good) > 0 > starter.score(bad)


def test_it_records_where_it_came_from():
    record = starter_record()
    assert len(record.sources) == 2
    assert date(2021, 1, 1) < record.last_date < date(2021, 3, 1)


@pytest.mark.parametrize(("name", "word_lists"), [("semeval2017-train", 0.534), ("sentfin-even", 0.558)])
def test_it_beats_the_word_lists_on_headlines(starter, shared_data, name, word_lists):
    rows = read_labelled(str(shared_data / "labelled" / f"{name}.csv"))
    assert spearmanr(starter.score(rows.texts, rows.companies), rows.scores).statistic > word_lists + 0.08
