from datetime import date

import pandas as pd
import pytest

from polarity_assets.queries.evaluation.folds import Fold, held_out_news
from polarity_assets.steps.listings import refresh_listings
from polarity_assets_tests.given import given_closes, given_news


def test_splits_in_raw_closes_reach_neither_measure(con):
    days = [f"{day:%Y-%m-%d}" for day in pd.bdate_range("2023-02-21", "2023-03-31")]
    for ticker, splits in (("A", ()), ("B", ("2023-03-01", "2023-03-24"))):
        shares = [2 ** sum(day >= split for split in splits) for day in days]
        given_closes(con, ticker, {day: (100 + at % 3) / shares[at] for at, day in enumerate(days)}, raw=True)
        given_news(con, (ticker, "2023-03-22", "Held out"))
    con.execute("INSERT INTO partitions SELECT DISTINCT 'news', month, ticker, 0, 0, 0 FROM news")
    refresh_listings(con)
    fold = Fold("2023-03", date(2023, 3, 20), "2023-03")
    whole, split = held_out_news(con, fold).sort_by("ticker").to_pylist()
    assert split["reaction"] == pytest.approx(whole["reaction"], rel=0.1)
    assert whole["next_days"] and split["next_days"] is None
