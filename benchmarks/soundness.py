"""The methods on other news: with little of it, with weak news, and with the wrong prices."""

from collections import Counter

import pyarrow as pa

from benchmarks.homes import built, corpus_home
from benchmarks.measure import skippable
from benchmarks.quality import on_labels, on_news, peers, print_figures
from polarity_assets import Dictionary
from polarity_assets.home_folder import HomeFolder
from polarity_assets.queries.evaluation.folds import held_out_news, plan_folds
from polarity_assets.warehouse.connections import writing

_SHUFFLE_TICKERS = """
    UPDATE prices SET ticker = next_ticker
    FROM (
        SELECT ticker, coalesce(lead(ticker) OVER shuffled, first(ticker) OVER shuffled) AS next_ticker
        FROM (SELECT DISTINCT ticker FROM prices WHERE ticker NOT LIKE '^%')
        WINDOW shuffled AS (ORDER BY hash(ticker))
    ) AS swaps
    WHERE prices.ticker = swaps.ticker"""
_KEEP_FEW_OF_2018 = """
    DELETE FROM news WHERE rowid NOT IN (
        SELECT rowid FROM news WHERE year(published_on) = 2018 ORDER BY item_id, ticker LIMIT 2600
    )"""


def learned(name: str, home: HomeFolder, change: str = "", method: str = "reaction") -> None:
    if change:
        with writing(home) as con:
            con.execute(change)
    with built(home, method):
        dictionary = Dictionary.load(home.path)
    print_figures(name, on_labels(dictionary.score_and_count))
    print(f"  terms by support: {dict(Counter(dictionary.columns['support_label']))}")


@skippable("soundness")
def main() -> None:
    with corpus_home("reuters-headlines", prior="starter") as home:
        learned("reuters-headlines, with the starter", home)
        learned("2,600 of its items of 2018, with the starter", home, _KEEP_FEW_OF_2018)
    with corpus_home("reuters-headlines") as home:
        learned("reuters-headlines alone", home)
        learned("the same, by the paper's method", home, method="paper")
        learned("the same, each stock with another's prices", home, _SHUFFLE_TICKERS)
    with corpus_home("yahoo-2026", prior="starter") as home:
        learned("yahoo-2026, with the starter", home)
        with built(home) as build:
            news = pa.concat_tables(held_out_news(build.con, fold) for fold in plan_folds(build))
    for name, scorer in (peers() | {"the starter": Dictionary.starter().score_and_count}).items():
        print_figures(f"{name}, on {len(news):,} held-out items of yahoo-2026", on_news(scorer, news))


if __name__ == "__main__":
    main()
