"""The default method on real news: its strongest terms, with little news, and with the wrong prices."""

from collections import Counter

from benchmarks.homes import built, corpus_home
from benchmarks.measure import skippable
from benchmarks.quality import on_labels, print_figures
from polarity_assets import Dictionary
from polarity_assets.home_folder import HomeFolder
from polarity_assets.warehouse.connections import writing

_SHUFFLE_TICKERS = """
    UPDATE prices SET ticker = next_ticker
    FROM (
        SELECT ticker, coalesce(lead(ticker) OVER shuffled, first(ticker) OVER shuffled) AS next_ticker
        FROM (SELECT DISTINCT ticker FROM prices WHERE ticker NOT LIKE '^%')
        WINDOW shuffled AS (ORDER BY hash(ticker))
    ) AS swaps
    WHERE prices.ticker = swaps.ticker"""
_KEEP_2000 = (
    "DELETE FROM news WHERE rowid NOT IN (SELECT rowid FROM news ORDER BY item_id, ticker LIMIT 2000)"
)


def learned(home: HomeFolder, change: str = "") -> Dictionary:
    if change:
        with writing(home) as con:
            con.execute(change)
    with built(home):
        return Dictionary.load(home.path)


def print_terms(name: str, dictionary: Dictionary) -> None:
    terms = dictionary.to_frame().sort_values(["polarity", "term"])["term"]
    print(f"{name}, 50 most negative: {', '.join(terms[:50])}")
    print(f"{name}, 50 most positive: {', '.join(terms[::-1][:50])}")
    print_support(name, dictionary)


def print_support(name: str, dictionary: Dictionary) -> None:
    print(f"{name}, terms by support: {dict(Counter(dictionary.columns['support_label']))}")


@skippable("soundness")
def main() -> None:
    print_figures("the starter", on_labels(Dictionary.starter().score_and_count))
    with corpus_home("yahoo-2026", prior="starter") as home:
        print_figures("with all of yahoo-2026", on_labels(learned(home).score_and_count))
        print_figures("with 2,000 of its items", on_labels(learned(home, _KEEP_2000).score_and_count))
    with corpus_home("reuters-articles") as home:
        dictionary = learned(home)
        print_figures("reuters-articles alone", on_labels(dictionary.score_and_count))
        print_terms("reuters-articles", dictionary)
    with corpus_home("reuters-headlines") as home:
        print_terms("reuters-headlines", learned(home))
        print_support("the same, each stock with another's prices", learned(home, _SHUFFLE_TICKERS))


if __name__ == "__main__":
    main()
