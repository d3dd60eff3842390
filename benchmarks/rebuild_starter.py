"""Learns the starter dictionaries from the three Reuters corpora, and writes them into the package."""

import csv
import gzip
import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.homes import built
from benchmarks.starter_corpus import SOURCES, starter_home
from polarity_assets.queries.evaluation.walking import month_dictionary
from polarity_assets.scoring.starter import RECORD_FILE, starter_file
from polarity_assets.steps.by_stock import closed_months
from polarity_assets.steps.context import Build

FIRST_YEAR = 2008


def write_starters(build: Build) -> None:
    """One as known at the end of each year, and one of all the news."""
    newest = closed_months(build)[-1]
    items = {}
    for month in [*(f"{year}-12" for year in range(FIRST_YEAR, int(newest[:4]))), newest]:
        columns = dict(month_dictionary(build, month).columns)
        del columns["last_month"]
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(columns)
        for row in zip(*columns.values(), strict=True):
            writer.writerow(f"{value + 0:.4g}" if isinstance(value, float) else value for value in row)
        starter_file(month).write_bytes(gzip.compress(text.getvalue().encode(), mtime=0))
        known = "SELECT count(*) FROM weighted_news WHERE reason IS NULL AND end_on <= ?"
        ((items[month],),) = build.con.execute(known, [build.as_of(month).cutoff]).fetchall()
        print(f"{month}: {len(columns['term']):,} terms from {items[month]:,} news items.")
    RECORD_FILE.write_text(
        json.dumps({"sources": SOURCES, "items": items}, indent=2) + "\n", encoding="utf-8"
    )


def main() -> None:
    with TemporaryDirectory() as folder, built(starter_home(Path(folder))) as build:
        write_starters(build)


if __name__ == "__main__":
    main()
