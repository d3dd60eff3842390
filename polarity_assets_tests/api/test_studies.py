import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from polarity_assets import Home, PolarityError
from polarity_assets.home_folder import HomeFolder
from polarity_assets.queries.study import term_studies
from polarity_assets.sources.made_up_market import EVENTS
from polarity_assets.warehouse.connections import reading

COLUMNS = ["day", "events", "abnormal_return", "cumulative", "low", "high"]


@pytest.mark.parametrize("term", ["recall", "fraud", "approval", "buyback", "office"])
def test_the_planted_moves_are_recovered(built_home, term):
    study = Home.open(built_home.path).study(term).set_index("day")
    assert list(study.index) == list(range(-5, 11))
    assert study.abnormal_return.loc[0:1].sum() == pytest.approx(EVENTS[term][0], abs=0.012)
    assert study.abnormal_return.drop([0, 1]).abs().max() < 0.01
    assert study.low.loc[1] < EVENTS[term][0] < study.high.loc[1]


def test_the_command_and_python_give_the_same_rows(signal_home, printed):
    study = signal_home.study("Recalls")
    assert list(study) == COLUMNS
    assert_frame_equal(printed("study", "recall"), study)


def test_a_study_agrees_with_plain_pandas(signal_home, market):
    returns = signal_home.closes().pct_change()
    abnormal = pd.DataFrame({s: returns[s] - returns.drop(columns=s).median(axis=1) for s in returns})
    news = market.news[market.news.title.str.contains("recall")]
    times = pd.to_datetime(news.date, utc=True, format="ISO8601")
    closes = (returns.index + pd.Timedelta(hours=16)).tz_localize("America/New_York")
    events = set(zip(news.ticker, closes.searchsorted(times, "right"), strict=True))
    windows = [abnormal[s].reset_index(drop=True).reindex(range(at - 5, at + 11)).values for s, at in events]
    study = signal_home.study("recall")
    assert list(study.events) == list(np.isfinite(windows).sum(axis=0))
    assert list(study.abnormal_return) == pytest.approx(np.nanmean(windows, axis=0), abs=1e-6)


def test_periods_stocks_and_sectors_share_out_the_events(signal_home, market):
    def events(**choice):
        return signal_home.study("meeting", **choice).events[5]

    energy = market.stocks.query("Sector == 'Energy'").ticker
    assert events(until="2023-02") + events(since="2023-03-01") == events(since="2023") == events()
    assert events(sector="energy") + events(sector="Retail") == events()
    assert events(stocks=list(energy.str.lower())) == events(sector="Energy") > events(stocks=energy[0])


def test_a_cutoff_hides_later_prices(signal_home):
    with reading(HomeFolder(signal_home.path)) as con:
        studies = term_studies(con, ["meeting", "no such term"], pd.Timestamp("2023-01-10").date())
    assert list(studies) == ["meeting"]
    assert studies["meeting"].events[5] > 0 == studies["meeting"].events[-1]


def test_bands_of_the_score_show_the_reaction(signal_home, printed):
    study = signal_home.study(by="score")
    assert_frame_equal(printed("study", "--by", "score"), study)
    assert list(study) == ["band", *COLUMNS]
    moves = study.query("day == 1").set_index("band")
    assert moves.cumulative.iloc[0] < -0.02 < 0.02 < moves.cumulative.iloc[-1]
    days = signal_home.sentiment().query("day <= '2023-04-28'")
    assert study.query("day == 0").events.sum() == len(days)
    narrowed = signal_home.study("fraud", by="score").query("day == 0").events.sum()
    assert narrowed == pytest.approx(signal_home.study("fraud").events[5], abs=2)


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.svg", b"<?xml")])
def test_the_chart_is_drawn_in_the_terminal_and_as_a_picture(polarity, signal_home, tmp_path, name, start):
    result = polarity("study", "fraud", "--chart", tmp_path / name, "--home", signal_home.path)
    last = result.stdout.splitlines()[-1]
    assert last.index("%") < last.index("-o-") < last.index("|")
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({}, "Name a term"),
        ({"term": "zebra"}, "no news that holds 'zebra'"),
        ({"term": "fraud", "since": "2024"}, "in that period"),
        ({"term": "fraud", "until": "2023-13"}, "not a date"),
        ({"term": "fraud", "stocks": ["AAPL"]}, "no stock AAPL"),
        ({"term": "fraud", "sector": "Mining"}, "Choose among: Energy, Retail"),
    ],
)
def test_a_mistake_is_a_sentence(signal_home, arguments, problem):
    with pytest.raises(PolarityError, match=problem):
        signal_home.study(**arguments)
