import base64
import gzip
import json

import pytest
from bs4 import BeautifulSoup

from polarity_assets.ingest.importing import import_files
from polarity_assets.report import write_report
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.warehouse.connections import reading, writing


def read_report(path):
    page = BeautifulSoup(path.read_text("utf-8"), "lxml")
    return page, json.loads(gzip.decompress(base64.b64decode(page.find(id="packed-data").string)))


def total(page, selector):
    return sum(int(cell.text.replace(",", "")) for cell in page.select(selector))


def test_the_page_agrees_with_the_store(polarity, built_home, tmp_path):
    output = tmp_path / "mail me.html"
    assert polarity("report", "--output", output, "--home", built_home.path).stdout == f"{output}\n"
    page, data = read_report(output)
    with reading(built_home) as con:
        polarities = dict(con.execute("SELECT term, polarity FROM fuzzy_dictionary").fetchall())
        [(news, binned)] = con.execute(
            "SELECT count(*), count(*) FILTER (reason IS NULL AND bin <> 0) FROM weighted_news"
        ).fetchall()
    assert total(page, "#news-per-stock td:nth-of-type(2)") == news
    assert total(page, "#news-per-bin td") == binned
    assert total(page, "#label-counts td") == len(polarities)
    terms = data["terms"]
    totals = {
        term: prior + data["history_unit"] * sum(history)
        for term, prior, history in zip(terms["term"], terms["prior"], terms["history"], strict=True)
        if prior is not None
    }
    assert totals == pytest.approx(polarities, abs=0.001)
    assert write_report(built_home, tmp_path / "again.html").read_bytes() == output.read_bytes()


def test_an_older_month_of_real_data(polarity, market_home, build_home):
    with writing(market_home) as con:
        con.execute("UPDATE news SET source = 'A Wire'")
    build_home(market_home, "paper")
    polarity("report", "--as-of", "2023-06", "--home", market_home.path)
    page, data = read_report(market_home.path / "report.html")
    assert page.title.text == "Polarity dictionary, 2023-06"
    assert not page.find(role="note")
    assert "latest build, 2023-12" in page.find(id="evaluation").text
    assert data["months"][-1] == "2023-06"
    assert "2023-06" < max(data["headlines"]["date"] + data["moves"]["end_on"]) <= "2023-06-30"


@pytest.mark.parametrize(
    ("output", "advice"),
    [
        ("polarity.toml", ".html"),
        ("no such folder/report.html", "no folder"),
        ("report.html", "polarity build"),
    ],
)
def test_a_report_that_cannot_be_written_changes_nothing(polarity, home, output, advice):
    before = {file: file.read_bytes() for file in home.path.iterdir() if file.is_file()}
    assert (
        advice in polarity("report", "--output", home.path / output, "--home", home.path, fails=True).stderr
    )
    assert {file: file.read_bytes() for file in home.path.iterdir() if file.is_file()} == before


@pytest.mark.slow
@pytest.mark.parametrize("method", ["reaction", "paper"])
def test_eighty_thousand_headlines_can_be_mailed(shared_data, home, build_home, method):
    for kind, name in (("stocks", "stocks.csv"), ("prices", "prices.parquet"), ("news", "news.parquet")):
        import_files(home, kind, [str(shared_data / "reuters-headlines" / name)], ReadOptions())
    build_home(home, method)
    assert write_report(home).stat().st_size < 5_000_000
