"""Learns the starter dictionary from the two Reuters corpora, and writes it into the package."""

import csv
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks.homes import built, corpus_home
from benchmarks.measure import data_path
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.importing import import_files
from polarity_assets.scoring.dictionary import Dictionary
from polarity_assets.scoring.starter import RECORD_FILE, TERMS_FILE
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.text.cleaning import DATELINE
from polarity_assets.warehouse.sql import single_row

SOURCES = [
    "Reuters titles and leads, 2016 to 2019 (github.com/antujn/Event-Driven-Stock-Prediction-using-NLP)",
    "Reuters articles, 2018 to 2021 (github.com/gohsyi/tslda)",
]
# The two corpora adjust their closes differently, so the articles' stocks get tickers of their own.
_ARTICLE_FILES = {
    "stocks": "SELECT ticker || '-ARTICLES' AS ticker, name FROM read_csv($stocks)",
    "prices": "SELECT * REPLACE (ticker || '-ARTICLES' AS ticker) FROM read_parquet($prices)",
    # An article is left out if it holds the lead of a title of the same stock and days.
    "news": """
        WITH leads AS (
            SELECT ticker, date, letters(regexp_replace(body, $dateline, ''))[:50] AS lead
            FROM read_parquet($titles)
        )
        SELECT * EXCLUDE (opening) REPLACE (ticker || '-ARTICLES' AS ticker)
        FROM (SELECT *, letters(body[:1500]) AS opening FROM read_parquet($news)) AS articles
        ANTI JOIN leads
            ON articles.ticker = leads.ticker AND abs(articles.date - leads.date) <= 1
            AND len(lead) >= 25 AND contains(opening, lead)
        -- A few articles are dated years after the corpus was made.
        WHERE articles.date <= (SELECT max(date) FROM read_parquet($prices))""",
}


def add_articles(home: HomeFolder) -> None:
    values = {
        "stocks": str(data_path("reuters-articles", "stocks.csv")),
        "prices": str(data_path("reuters-articles", "prices.parquet")),
        "news": str(data_path("reuters-articles", "news.parquet")),
        "titles": str(data_path("reuters-headlines", "news.parquet")),
        "dateline": DATELINE,
    }
    with TemporaryDirectory() as folder, duckdb.connect() as con:
        con.execute("CREATE MACRO letters(text) AS regexp_replace(lower(text), '[^a-z]+', '', 'g')")
        for kind, query in _ARTICLE_FILES.items():
            file = Path(folder, f"{kind}.parquet")
            used = {name: value for name, value in values.items() if f"${name}" in query}
            con.sql(query, params=used).write_parquet(str(file))
            import_files(home, kind, [file], ReadOptions())


def main() -> None:
    with corpus_home("reuters-headlines") as home:
        add_articles(home)
        with built(home) as build:
            items, last_date = single_row(
                build.con.execute(
                    """SELECT count(*) FILTER (reason IS NULL), greatest(max(end_on), max(published_on))
                    FROM weighted_news INNER JOIN news USING (ticker, item_id)"""
                )
            )
        columns = Dictionary.load(home.path).columns
    with TERMS_FILE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        for row in zip(*columns.values(), strict=True):
            writer.writerow(f"{value:.4g}" if isinstance(value, float) else value for value in row)
    record = {"sources": SOURCES, "last_date": last_date.isoformat(), "items": items}
    RECORD_FILE.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {len(columns['term']):,} terms, learned from {items:,} news items up to {last_date}.")


if __name__ == "__main__":
    main()
