"""Large made-up corpora, whose vocabulary keeps growing as a real one does (Zipf's and Heaps' laws)."""

from datetime import date
from pathlib import Path

import exchange_calendars
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow import csv

from polarity_assets.sources.made_up_market import EVENTS
from polarity_assets.text.stop_words import STOP_WORDS

LAST_DAY = date(2025, 6, 18)
_TITLE_WORDS, _BODY_WORDS = 8, 32
_ITEMS_AT_ONCE = 200_000
_VOCABULARY = 2_000_000
_FUNCTION_WORDS = ["the", "to", "of", "in", "a", "and", "on", "for", "its", "that", "with", "as", "by", "it"]


def write_corpus(folder: Path, items: int, stocks: int, years: int) -> None:
    """stocks.csv, prices.parquet and news.parquet, and the day after them as next-*.parquet."""
    folder.mkdir(parents=True)
    random = np.random.default_rng(items)
    start = LAST_DAY.replace(year=LAST_DAY.year - years)
    days = exchange_calendars.get_calendar("XNYS", start=start, end=LAST_DAY).sessions.to_numpy("M8[D]")
    tickers = pa.array([f"S{number}" for number in range(stocks)])
    names = pc.utf8_capitalize(_spell(np.arange(stocks) + 10 * _VOCABULARY))
    csv.write_csv(pa.table({"ticker": tickers, "name": names}), folder / "stocks.csv")

    words = pa.concat_arrays([pa.array(_FUNCTION_WORDS), _english(), _spell(np.arange(_VOCABULARY))])
    # Chosen to give about 40,000 distinct words in 80,000 items, as real headlines have.
    odds = np.cumsum(1 / (np.arange(len(words)) + 8) ** 1.6)
    event_words, effects = pa.array(list(EVENTS)), np.array([effect for effect, _ in EVENTS.values()])
    returns = random.normal(0, 0.012, (stocks, len(days))) + random.normal(0, 0.008, len(days))

    def sentences(count: int, length: int) -> pa.Array:
        chosen = words.take(np.searchsorted(odds, random.random(count * length) * odds[-1]))
        return pc.binary_join(pa.ListArray.from_arrays(np.arange(count + 1) * length, chosen), " ")

    def news_of(day: np.ndarray) -> pa.Table:
        stock = (stocks * random.random(len(day)) ** 2).astype(int)
        event = random.integers(len(effects), size=len(day))
        np.add.at(returns, (stock, day), effects[event] / 10)
        title = [names.take(stock), event_words.take(event), sentences(len(day), _TITLE_WORDS)]
        return pa.table(
            {
                "ticker": tickers.take(stock),
                "date": days[day],
                "title": pc.binary_join_element_wise(*title, " "),
                "body": sentences(len(day), _BODY_WORDS),
            }
        )

    last = len(days) - 1
    next_news = news_of(np.full(items // last, last))
    pq.write_table(next_news, folder / "next-news.parquet")
    with pq.ParquetWriter(folder / "news.parquet", next_news.schema) as writer:
        for first in range(0, items, _ITEMS_AT_ONCE):
            writer.write_table(news_of(np.arange(first, min(first + _ITEMS_AT_ONCE, items)) * last // items))

    closes = (100 * np.exp(np.cumsum(returns, axis=1))).ravel()
    stock, day = np.divmod(np.arange(closes.size), len(days))
    prices = pa.table({"ticker": tickers.take(stock), "date": days[day], "close": closes})
    pq.write_table(prices.filter(day < last), folder / "prices.parquet")
    pq.write_table(prices.filter(day == last), folder / "next-prices.parquet")


def _english() -> pa.Array:
    """Real words for the commonest ranks, so that the text is analysed as English is."""
    from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec
    from lemminflect.config import lemma_lu_fn

    forms = {form for form in LemmaLUCodec.load(lemma_lu_fn) if form.isalpha() and form.islower()}
    return pa.array(np.random.default_rng(0).permutation(sorted(forms - STOP_WORDS)))


def _spell(numbers: np.ndarray) -> pa.Array:
    syllables = pa.array([consonant + vowel for consonant in "bcdfghjklmnprstvwxyz" for vowel in "aeiou"])
    return pc.binary_join_element_wise(*(syllables.take(numbers // 100**n % 100) for n in range(4)), "")
