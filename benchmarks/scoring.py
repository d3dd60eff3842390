"""`Dictionary.score` beside vaderSentiment, on distinct headlines: all at once, and one at a time."""

import duckdb
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.measure import data_path, hardware, print_row, skippable, time_call
from polarity_assets import Dictionary
from polarity_assets.text.lemmas import look_up
from polarity_assets.text.tokens import tokens_of

_HEADLINES, _ONE_AT_A_TIME = 100_000, 10_000


def distinct_headlines() -> list[str]:
    """The corpora have too few titles, so the first words of leads make up the number."""
    files = [str(data_path(corpus, "news.parquet")) for corpus in ("reuters-headlines", "yahoo-2026")]
    query = """
        WITH texts AS (
            SELECT title AS text, 0 AS rank FROM read_parquet($files, union_by_name = true)
            UNION ALL
            SELECT array_to_string(regexp_split_to_array(body, '\\s+')[:11], ' '), 1
            FROM read_parquet($files[1])
        )
        SELECT text FROM texts WHERE text <> '' GROUP BY text ORDER BY min(rank), hash(text) LIMIT $most"""
    return [text for (text,) in duckdb.execute(query, {"files": files, "most": _HEADLINES}).fetchall()]


@skippable("Dictionary.score")
def main() -> None:
    texts, dictionary, vader = distinct_headlines(), Dictionary.starter(), SentimentIntensityAnalyzer()
    peer = time_call(lambda: [vader.polarity_scores(text) for text in texts])
    dictionary.score(["", ""])
    tokens_of.cache_clear()
    look_up.cache_clear()
    work = f"Dictionary.score, {len(texts):,} headlines"
    print_row(f"{work}, first call", time_call(lambda: dictionary.score(texts)), "vader", peer, 10)
    print_row(f"{work}, words known", time_call(lambda: dictionary.score(texts), 3), "vader", peer, 10)

    some = texts[:_ONE_AT_A_TIME]
    ours = time_call(lambda: [dictionary.score(text) for text in some], 3)
    peer = time_call(lambda: [vader.polarity_scores(text) for text in some], 3)
    print_row(f"Dictionary.score, {len(some):,} headlines one by one", ours, "vader", peer, 2)


if __name__ == "__main__":
    print(hardware())
    main()
