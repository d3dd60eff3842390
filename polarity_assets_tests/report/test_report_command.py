import base64
import gzip
import json
import re
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from polarity_assets.ingest.importing import import_files
from polarity_assets.report import write_report
from polarity_assets.report.limits import LIMITS
from polarity_assets.sources.files.options import ReadOptions
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets.wording import signed


def read_report(path):
    page = BeautifulSoup(path.read_text("utf-8"), "lxml")
    return page, json.loads(gzip.decompress(base64.b64decode(page.find(id="packed-data").string)))


def total(page, selector):
    return sum(int(cell.text.replace(",", "")) for cell in page.select(selector))


def numbers(page, selector):
    return [float(cell.text.replace("−", "-")) for cell in page.select(selector)]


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
    shown = dict(zip(terms["term"], terms["polarity"], strict=True))
    assert shown == {term: float(f"{polarity:.3f}") for term, polarity in polarities.items()}
    totals = dict(zip(terms["term"], map(float, terms["total"]), strict=True))
    assert totals == pytest.approx(polarities, abs=0.0001)
    assert numbers(page, "#top-positive td.up") == sorted(shown.values(), reverse=True)[:10]
    assert numbers(page, "#top-negative td.down") == sorted(shown.values())[:10]
    text = " ".join(page.main.get_text().split())
    assert not re.search(r"`|\b1 items|−0\.000\b|[a-z]\.[A-Z]", text)
    assert write_report(built_home, tmp_path / "again.html").read_bytes() == output.read_bytes()


@pytest.mark.slow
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
    dates = re.findall(r"\d{4}-\d\d-\d\d", " ".join(data["news"]["detail"] + data["moves"]["end_on"]))
    assert "2023-06" < max(dates) <= "2023-06-30"


@pytest.mark.slow
def test_history_and_changes_are_each_months_own_polarity(polarity, market_home, build_home):
    build_home(market_home)
    page, data = read_report(write_report(market_home))
    terms = polarity("terms", "--as-of", "2023-11", "--format", "json", "--home", market_home.path).stdout
    november = {row["term"]: round(row["polarity"], 3) for row in json.loads(terms)}
    at = data["terms"]["term"].index("recall")
    assert data["months"] == ["2023-11", "2023-12"]
    assert [value / 1000 for value in data["terms"]["history"][at]] == [
        november["recall"],
        data["terms"]["polarity"][at],
    ]
    assert "since November 2023" in page.select_one("#changes h2").text
    changed = [unquote(link["href"].removeprefix("#term=")) for link in page.select("#changes table a")]
    was = [cell.text.replace("−", "-") for cell in page.select("#changes td.flat")]
    assert changed
    assert was == [signed(november[term]) for term in changed]


def test_a_stock_that_has_no_room_can_be_asked_for(polarity, built_home, tmp_path, monkeypatch):
    monkeypatch.setattr("polarity_assets.report.prices.LIMITS", LIMITS._replace(closes=600))
    output = tmp_path / "report.html"
    with reading(built_home) as con:
        tickers = [
            row[0] for row in con.sql("SELECT ticker FROM news GROUP BY 1 ORDER BY -count(*), 1").fetchall()
        ]
    arguments = ("report", "--output", output, "--home", built_home.path, "--stock")
    polarity(*arguments, tickers[-1].lower())
    page, data = read_report(output)
    assert data["stocks"]["ticker"] == [*tickers[:2], tickers[-1]]
    assert "polarity report --stock" in page.find(id="prices").text
    assert "NOSUCH cannot be charted" in polarity(*arguments, "NOSUCH", fails=True).stderr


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
