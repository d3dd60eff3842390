"""`Dictionary.score` beside vaderSentiment, on distinct headlines: all at once, and one at a time."""

from importlib import import_module
from multiprocessing import get_context

import duckdb
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.measure import Measured, data_path, hardware, print_row, skippable, time_call
from polarity_assets import Dictionary

_HEADLINES, _ONE_AT_A_TIME = 100_000, 10_000
_REPEATS = 3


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


def first_call(texts: list[str], libraries_are_loaded: bool) -> Measured:
    """For a new process, in which no word has been read yet."""
    if libraries_are_loaded:
        for name in ("pandas", "pyarrow.compute"):
            import_module(name)
    dictionary = Dictionary.starter()
    return time_call(lambda: dictionary.score(texts))


@skippable("Dictionary.score")
def main() -> None:
    texts, dictionary, vader = distinct_headlines(), Dictionary.starter(), SentimentIntensityAnalyzer()
    peer = time_call(lambda: [vader.polarity_scores(text) for text in texts], _REPEATS)
    work = f"Dictionary.score, {len(texts):,} headlines"
    for name, loaded in (("first call", True), ("first call, loading libraries", False)):
        with get_context("spawn").Pool(1, maxtasksperchild=1) as new_process:
            calls = [new_process.apply(first_call, (texts, loaded)) for _ in range(_REPEATS)]
        print_row(f"{work}, {name}", min(calls, key=lambda call: call.seconds), "vader", peer)
    print_row(f"{work}, later calls", time_call(lambda: dictionary.score(texts), _REPEATS), "vader", peer)

    some = texts[:_ONE_AT_A_TIME]
    ours = time_call(lambda: [dictionary.score(text) for text in some], _REPEATS)
    peer = time_call(lambda: [vader.polarity_scores(text) for text in some], _REPEATS)
    print_row(f"Dictionary.score, {len(some):,} headlines one by one", ours, "vader", peer)


if __name__ == "__main__":
    print(hardware())
    main()
