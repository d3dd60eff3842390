"""An event study as one would write it in pandas: plain_study.py FOLDER WORD."""

import sys

import numpy as np
import pandas as pd

folder, word = sys.argv[1:]
prices = pd.read_parquet(f"{folder}/prices.parquet", columns=["ticker", "date", "adj_close"])
closes = prices.pivot(index="date", columns="ticker", values="adj_close")
returns = closes / closes.shift() - 1
returns = returns.where(returns < 4)
abnormal = returns.sub(returns.median(axis=1), axis=0)

news = pd.read_parquet(f"{folder}/news.parquet", columns=["ticker", "date", "title"])
news = news[news.title.str.contains(rf"\b{word}", case=False) & news.ticker.isin(abnormal.columns)]
closing_times = (pd.to_datetime(abnormal.index) + pd.Timedelta(hours=16)).tz_localize("America/New_York")
sessions = closing_times.searchsorted(pd.to_datetime(news.date, utc=True), side="right")
events = pd.DataFrame({"stock": abnormal.columns.get_indexer(news.ticker), "session": sessions})
events = events[events.session.between(5, len(abnormal) - 11)].drop_duplicates()

days = np.arange(-5, 11)
rows, columns = events.session.to_numpy()[:, None] + days, events.stock.to_numpy()[:, None]
windows = pd.DataFrame(abnormal.to_numpy()[rows, columns], columns=days)
by_date = windows.fillna(0).cumsum(axis=1).groupby(events.session.to_numpy()).mean()
study = {"events": windows.count(), "abnormal_return": windows.mean(), "error": by_date.sem()}
print(pd.DataFrame(study).assign(cumulative=windows.mean().cumsum()).to_csv(index_label="day"))
