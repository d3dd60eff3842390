from datetime import date

import numpy as np
import pandas as pd
import pytest

from polarity_assets.queries.evaluation.folds import Fold, held_out_news, walk_forward
from polarity_assets.steps.listings import refresh_listings
from polarity_assets_tests.given import given_closes, given_news


def months(count, items):
    return {str(month): items for month in pd.period_range("2020-01", periods=count, freq="M")}


@pytest.mark.parametrize(
    ("items", "folds"),
    [
        (months(0, 0), []),
        (months(1, 9000), []),
        (months(5, 10), []),
        (months(2, 50_000), [("2020-01", "2020-02")]),
        ({"2003-05": 2, "2020-01": 300, "2020-02": 9000}, [("2020-01", "2020-02")]),
        (months(12, 200), [("2020-06", "2020-08"), ("2020-08", "2020-10"), ("2020-10", "2020-12")]),
        (months(34, 3000), [("2021-06", "2021-12"), ("2021-12", "2022-06"), ("2022-06", "2022-09")]),
    ],
)
def test_the_later_months_are_cut_into_a_few_folds(items, folds):
    assert walk_forward(items) == folds


def test_a_new_day_changes_no_fold_of_a_large_corpus():
    items = months(34, 3000)
    assert walk_forward(items | {"2022-10": 10}) == walk_forward(items)


def test_the_yardstick_is_the_abnormal_move_over_earlier_volatility(con):
    days = [f"{day:%Y-%m-%d}" for day in pd.bdate_range("2023-03-01", "2023-04-06")]
    changes = np.random.default_rng(0).normal(0, 0.02, (len(days), 5))
    closes = pd.DataFrame(100 * np.cumprod(1 + changes, axis=0), days, list("ABCDE"))
    for ticker in closes:
        given_closes(con, ticker, closes[ticker].to_dict())
    given_news(
        con,
        ("A", "2023-03-20", "Known to the dictionary"),
        ("A", "2023-03-22", "Held out"),
        ("B", "2023-03-29", "Its next days come after the period"),
        ("B", "2023-03-31", "Its window closes after the period"),
    )
    con.execute("INSERT INTO news SELECT * REPLACE (item_id // 2 AS item_id) FROM news")
    con.execute("INSERT INTO partitions SELECT DISTINCT 'news', month, ticker, 0, 0, 0 FROM news")
    refresh_listings(con)

    news = held_out_news(con, Fold("2023-03", date(2023, 3, 20), "2023-03")).sort_by("ticker").to_pylist()

    def measure(start, end):
        moves = closes.loc[end] / closes.loc[start] - 1
        return (moves["A"] - moves.median()) / closes["A"][:"2023-03-21"].pct_change().std()

    assert [item["text"] for item in news] == ["Held out", "Its next days come after the period"]
    assert news[0]["reaction"] == pytest.approx(measure("2023-03-21", "2023-03-23"))
    assert news[0]["next_days"] == pytest.approx(measure("2023-03-23", "2023-03-27"))
    assert news[0]["reaction"] != 0
    assert news[1]["next_days"] is None
