"""The three Reuters corpora in one home, with each story once."""

from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from benchmarks.measure import data_path
from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.importing import import_files
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.text.cleaning import DATELINE

SOURCES = [
    "Reuters titles, 2007 to 2016 without 2011 (github.com/mike0sv/Reuters-full-data-set)",
    "Reuters titles and leads, 2016 to 2019 (github.com/antujn/Event-Driven-Stock-Prediction-using-NLP)",
    "Reuters articles, 2018 to 2021 (github.com/gohsyi/tslda)",
]
# A story is left out of a corpus if an earlier corpus has it, so that no later file changes an earlier year.
_NEWS = {
    "archive": "FROM archive",
    "headlines": """
        FROM headlines ANTI JOIN archive
            ON headlines.ticker = archive.ticker AND letters(headlines.title) = letters(archive.title)
            AND abs(headlines.date - left(archive.date::VARCHAR, 10)::DATE) <= 1""",
    "articles": """
        WITH leads AS (
            SELECT ticker, date, letters(regexp_replace(body, getvariable('dateline'), ''))[:50] AS lead
            FROM headlines
        )
        SELECT * EXCLUDE (opening) FROM (SELECT *, letters(body[:1500]) AS opening FROM articles) AS articles
        ANTI JOIN leads
            ON articles.ticker = leads.ticker AND abs(articles.date - leads.date) <= 1
            AND len(lead) >= 25 AND contains(opening, lead)
        -- A few articles are dated years after the corpus was made.
        WHERE articles.date <= (SELECT max(date) FROM prices)""",
}


def starter_home(folder: Path) -> HomeFolder:
    """The corpora adjust their closes differently, so each one's stocks get tickers of their own."""
    home = create_home(folder, {"reaction.prior": "none"})
    with TemporaryDirectory() as scratch, duckdb.connect() as con:
        con.execute("CREATE MACRO letters(text) AS regexp_replace(lower(text), '[^a-z]+', '', 'g')")
        con.execute("SET VARIABLE dateline = ?", [DATELINE])
        for corpus, news in _NEWS.items():
            files = data_path(f"reuters-{corpus}")
            con.read_parquet(str(files / "news.parquet")).create_view(corpus)
            con.read_parquet(str(files / "prices.parquet")).create_view("prices")
            con.read_csv(str(files / "stocks.csv")).create_view("stocks")
            ticker = f"'{corpus.upper()}-' || ticker AS ticker"
            # Without the one corpus's index, the market is the median stock in every year.
            queries = {
                "stocks": f"SELECT {ticker}, name, 'XNYS' AS exchange FROM stocks WHERE ticker[1] <> '^'",
                "prices": f"SELECT * REPLACE ({ticker}) FROM prices WHERE ticker[1] <> '^'",
                "news": f"SELECT * REPLACE ({ticker}) FROM ({news})",
            }
            for kind, query in queries.items():
                file = Path(scratch, f"{kind}.parquet")
                con.sql(query).write_parquet(str(file))
                import_files(home, kind, [file], ReadOptions())
    return home
