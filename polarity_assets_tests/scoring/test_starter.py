import pytest
from scipy.stats import spearmanr

from polarity_assets import Dictionary
from polarity_assets.scoring.starter import RECORD_FILE, starter_before, starter_months
from polarity_assets.sources.files.labelled import read_labelled

BAD_NEWS = [
    "Acme files for bankruptcy",
    "Auditor finds fraud",
    "FDA rejects drug",
    "Acme suspends dividend",
    "EPS $1.10 vs $1.25 expected",
    "Unemployment jumps",
    "Defaults soar",
    "Inflation surges",
    "Complaints rise",
    "Acme to lay off workers",
    "Acme faces lawsuit",
    "Retailer faces falling sales",
    "Texas sues Acme",
    "Acme recalls cars",
    "Acme discloses data breach",
    "Pilots go on strike",
    "Police raid Acme",
    "Broker downgrades Acme",
    "Acme recalls cars over brake defect",
    "Acme announces reverse stock split",
    "Acme plans rights issue",
    "Acme is hacked",
]
GOOD_NEWS = [
    "EPS $1.40 vs $1.25 expected",
    "Acme swings to profit",
    "Acme cuts debt",
    "Acme emerges from bankruptcy",
    "Acme to go private",
    "Acme agrees to buyout",
    "FDA approves drug",
    "Acme gets takeover bid",
    "Acme shares hit 52-week high",
    "Acme declares special dividend",
]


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


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        *[(text, -1) for text in BAD_NEWS],
        *[(text, 1) for text in GOOD_NEWS],
        ("Acme to report second-quarter results on July 12", 0),
        ("Best Buy names a director to its board", 0),
        ("Acme appoints new general counsel", 0),
        ("The annual meeting will be held in Oslo", 0),
    ],
)
def test_plain_headlines_get_the_label_that_a_reader_would_give(starter, text, sign):
    label = starter.label(starter.score(text)).label
    assert label.endswith(("negative", "neutral", "positive")[sign + 1])


def test_events_are_terms_as_people_write_them(starter):
    terms = starter.to_frame().set_index("text")
    events = terms.loc[["complete response letter", "going concern", "profit warning", "public offering"]]
    assert (events.polarity < -0.25).all()
    assert (events.mean_move < -0.01).all()
    assert terms.documents.min() > 0
    assert not terms.index.str.contains(r" (?:above|below|weak|strong)$|^qtr |^time high$").any()
    assert list(terms.reports_move[["shares fall", "bankruptcy"]]) == [True, False]


def test_every_term_is_found_in_its_own_wording(starter):
    terms = starter.to_frame().query("polarity != 0")
    assert [text for text in terms.text if not starter.explain(text)] == []


def test_there_is_one_for_each_year_and_none_is_used_for_a_month_that_it_knows():
    assert starter_months() == [*(f"{year}-12" for year in range(2008, 2021)), "2021-02"]
    assert starter_before("2008-12") is None
    assert [starter_before(month).last_month for month in ("2018-12", "2019-01")] == ["2017-12", "2018-12"]
    assert sum(file.stat().st_size for file in RECORD_FILE.parent.glob("*.gz")) < 3_000_000


@pytest.mark.parametrize(
    ("name", "least"), [("semeval2017-train", 0.74), ("sentfin-even", 0.73), ("phrasebank-all-agree", 0.77)]
)
def test_it_agrees_with_peoples_labels(starter, shared_data, name, least):
    rows = read_labelled(str(shared_data / "labelled" / f"{name}.csv"))
    assert spearmanr(starter.score(rows.texts, rows.companies), rows.scores).statistic > least
