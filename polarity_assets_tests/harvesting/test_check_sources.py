"""polarity status --check-sources"""

import json
from datetime import timedelta

from polarity_assets.ingest.harvest import poll_feeds
from polarity_assets.ingest.harvest_status import check_sources
from polarity_assets_tests.harvesting.stand_in import ALPACA_KEY, Reply, Story
from polarity_assets_tests.harvesting.stored import rows
from polarity_assets_tests.harvesting.test_news import days_ago, stories

EVERY_SOURCE = {"stock_feeds": ["yahoo", "google"], "history": ["google", "alpaca"], "requests__retries": 3}


def checks_of(home):
    return {check.source: check for check in check_sources(home)}


def test_each_source_is_asked_once_and_nothing_is_stored(server, home_with, alpaca_key):
    server.searchable["Acmex"] = server.stories["ACME"] = stories(days_ago(16), 370, timedelta(hours=1))
    home = home_with(**EVERY_SOURCE)
    checks = checks_of(home)
    assert [check.works for check in checks.values()] == [True] * 5
    assert [len(server.asked(path)) for path in ("/yahoo", "/google", "/alpaca", "/v8")] == [1, 2, 1, 1]
    assert checks["yahoo news"].reply.endswith("<rss>; 20 entries: title 20, date 20, time 20, link 20")
    assert "JSON {chart{result, error}}; 16 entries" in checks["yahoo prices"].reply
    assert rows(home, "SELECT ticker FROM news UNION SELECT ticker FROM prices") == []


def test_no_items_is_not_called_working(home_with, alpaca_key):
    checks = checks_of(home_with(**EVERY_SOURCE, prices=False))
    empty = [source for source, check in checks.items() if not check.works and "no items" in check.result]
    assert empty == ["alpaca history", "google history", "google news"]


def test_the_busiest_stock_is_the_one_tried(server, home_with):
    server.stories["BOLT"].append(Story(days_ago(1), "Boltix hires"))
    home = home_with()
    poll_feeds(home)
    assert {check.ticker for check in check_sources(home)} == {"BOLT"}


def test_a_reply_of_another_shape_is_outlined(server, home_with, alpaca_key):
    undated = b"<rss version='2.0'><channel><item><title>Acmex hires</title></item></channel></rss>"
    renamed = {"news": [{"created_at": "2024-01-02T10:00:00Z", "title": "Acmex hires"}]}
    page = Reply(b"<html>Sorry</html>", 503, (("Content-Type", "text/html; charset=utf-8"),))
    server.scripted["/yahoo"] = lambda _: Reply(undated)
    server.scripted["/google"] = lambda _: page
    server.scripted["/alpaca"] = lambda _: Reply(json.dumps(renamed).encode())
    server.scripted["/v8/finance/chart/ACME"] = lambda _: Reply(b'{"finance": {"error": "Gone"}}')
    checks = checks_of(home_with(**EVERY_SOURCE))
    assert not any(check.works for check in checks.values())
    assert checks["yahoo news"].result == "most entries have no date and no time and no link"
    assert checks["google news"].reply == "HTTP 503, text/html, 18 bytes, <html>"
    assert "headline is missing" in checks["alpaca history"].result
    assert checks["yahoo prices"].reply.endswith("JSON {finance{error}}")
    assert len(server.asked("/google")) == 2


def test_the_output_holds_no_secret_even_if_a_source_repeats_it(server, home_with, polarity, alpaca_key):
    def echo(request):
        return Reply(json.dumps({"sent": request.headers, "query": request.query}).encode(), 400)

    server.scripted.update({"/wire": echo, "/alpaca": echo})
    feeds = [{"name": "wire", "url": f"{server.address}/wire?token=made-up-token"}]
    home = home_with(feeds=feeds, history=["alpaca"], prices=False)
    output = polarity("status", "--check-sources", "--home", home.path, fails=True).output
    assert "HTTP 400" in output and "yfinance 1." in output
    assert not any(secret in output for secret in ("made-up-token", "127.0.0.1", *ALPACA_KEY.values()))
