"""Teaches the starter's context scorer from the Reuters corpora, and writes its heads into the package."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from benchmarks.measure import data_path
from polarity_assets import Dictionary
from polarity_assets.scoring.starter import starter_months
from polarity_assets.scoring.supervised.encoder import QUICK_ENCODER, encode_hypotheses
from polarity_assets.scoring.supervised.headlines import Headlines
from polarity_assets.scoring.supervised.passages import passages_of
from polarity_assets.scoring.supervised.starter import HEADS_FILE, PROBE
from polarity_assets.scoring.supervised.teaching import taught_head
from polarity_assets.text.companies import company_names

# The corpus, the rows and the column that teach, and how many of them.
LESSONS = (
    ("reuters-archive", "source == 'Reuters'", "title", 6000),
    ("reuters-archive", "source != 'Reuters'", "title", 2500),
    ("reuters-headlines", "title != ''", "title", 3000),
    ("reuters-headlines", "body != ''", "body", 1500),
    ("reuters-articles", "body != ''", "body", 2000),
)


def teaching_news() -> pd.DataFrame:
    """A fixed sample of passages: `text`, `company` and `month`."""
    parts = []
    for corpus, rows, column, count in LESSONS:
        news = pd.read_parquet(data_path(corpus, "news.parquet")).dropna(subset=column).query(rows)
        stocks = pd.read_csv(data_path(corpus, "stocks.csv"), keep_default_na=False)
        news = news.sample(count, random_state=0).merge(stocks[["ticker", "name"]], on="ticker")
        passages = pd.DataFrame(
            {
                "text": news[column].map(passages_of),
                "company": [company_names(row.name, ticker=row.ticker) for row in news.itertuples()],
                "month": news["date"].astype(str).str[:7],
            }
        )
        # One passage of each item.
        parts.append(passages.explode("text").dropna().groupby(level=0).sample(1, random_state=0))
    return pd.concat(parts, ignore_index=True).drop_duplicates(["text", "company"], ignore_index=True)


def main() -> None:
    """Each starter dictionary teaches a head, on the news up to its own month."""
    news = teaching_news().sort_values("month", kind="stable")
    states: dict[str, np.ndarray] = {}

    def encode_once(texts: list[str]) -> np.ndarray:
        new = sorted(set(texts) - states.keys())
        states.update(zip(new, encode_hypotheses(QUICK_ENCODER, new) if new else [], strict=True))
        return np.array([states[text] for text in texts])

    rows = []
    for month in starter_months():
        known = Headlines.of(news[news["month"] <= month])
        head, agreement = taught_head(known, Dictionary.starter(as_of=month), encode_once, None)
        rows.append({"month": month, "rows": len(known.texts), "agreement": agreement, **asdict(head)})
        print(f"{month}: {len(known.texts):,} passages, cosine {agreement[0]:.3f}", flush=True)
    arrays = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    np.savez(HEADS_FILE, probe=encode_hypotheses(QUICK_ENCODER, [PROBE])[0], allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
