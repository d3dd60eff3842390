"""A source misbehaves: the harvest says so, saves the rest and erases nothing."""

import gzip
import itertools
import time
from datetime import datetime, timedelta

import pytest

from polarity_assets.ingest.harvest import harvest, poll_feeds
from polarity_assets.ingest.harvest_status import source_status
from polarity_assets.sources.fetched import utc_now
from polarity_assets.sources.web import FAILURES_BEFORE_GIVING_UP
from polarity_assets.warehouse.connections import writing
from polarity_assets_tests.harvesting.stand_in import Reply, StandIn, Story, rss
from polarity_assets_tests.harvesting.stored import column, rows, titles

FEED = rss(
    [Story(datetime(2024, 1, 11, 9), "Acmex opens a plant"), Story(datetime(2024, 1, 11, 8), "Acmex hires")]
)
NESTED = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BOMB = f'<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY e0 "ha">{NESTED}]><rss version="2.0">&e9;</rss>'
WIDE_BOMB = f'<!DOCTYPE rss [\n<!ENTITY e "{"a" * 100_000}">\n]>\n<rss version="2.0">{"&e;" * 100_000}</rss>'


def bomb_in(encoding):
    return BOMB.replace("?>", f' encoding="{encoding}"?>').encode(encoding)


def drip(server):
    while not server.closing.wait(0.05):
        yield b" "


def hang(server):
    server.closing.wait()
    return Reply()


FAULTS = {
    "429": (lambda _: Reply(status=429), "HTTP 429"),
    "500": (lambda _: Reply(status=500), "HTTP 500"),
    "404": (lambda _: Reply(status=404), "HTTP 404"),
    "a page": (lambda _: Reply(b"<html><body>Are you a robot?</body></html>"), "not an RSS or Atom feed"),
    "no body": (lambda _: Reply(b""), "not an RSS or Atom feed"),
    "cut in transit": (lambda _: Reply(FEED[:200], headers=(("Content-Length", len(FEED)),)), "cut short"),
    "cut at the source": (lambda _: Reply(FEED[: FEED.index(b"hires")]), "cut short"),
    "endless": (lambda _: Reply(itertools.chain([FEED[:60]], itertools.repeat(b"<item/>" * 9999))), "larger"),
    "gzip bomb": (
        lambda _: Reply(gzip.compress(b" " * 20_000_000), headers=(("Content-Encoding", "gzip"),)),
        "larger than 10 MB",
    ),
    "entity bomb": (lambda _: Reply(BOMB.encode()), "entities"),
    "entity bomb in UTF-16": (lambda _: Reply(bomb_in("utf-16")), "entities"),
    "entity bomb in EBCDIC": (lambda _: Reply(bomb_in("cp037")), "entities"),
    "wide entity bomb": (lambda _: Reply(WIDE_BOMB.encode()), "entities"),
    "redirect loop": (lambda _: Reply(status=302, headers=(("Location", "/wire"),)), "too many redirects"),
}


def wire(server, query=""):
    return [{"name": "wire", "url": f"{server.address}/wire{query}", "ticker": "ACME"}]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_feed_fails_alone_and_is_reported(fault, server, home_with, polarity):
    reply, reason = FAULTS[fault]
    server.scripted["/wire"] = reply
    home = home_with(feeds=wire(server), prices=False)

    result = polarity("harvest", "--home", home.path, fails=True)

    assert "feed wire (ACME)" in result.stderr and reason in result.stderr
    assert titles(home) == ["Acmex story 8", "Acmex story 9", "Acmex story 10"]
    with writing(home) as con:
        assert [(row[0], row[2]) for row in source_status(con)] == [("feed wire", 1), ("yahoo news", 0)]


@pytest.mark.parametrize("reply", [hang, lambda server: Reply(drip(server))], ids=["hang", "drip"])
def test_a_reply_that_never_ends_meets_the_deadline(reply, server, home_with):
    server.scripted["/wire"] = lambda _: reply(server)
    report = poll_feeds(home_with(feeds=wire(server), stock_feeds=[], requests__timeout_seconds=0.3))
    assert list(report.failures.values()) == ["no whole reply within 0.3 s"]


def test_a_redirect_to_a_file_is_not_followed(server, home_with, tmp_path):
    (tmp_path / "feed.xml").write_bytes(FEED)
    server.scripted["/wire"] = lambda _: Reply(
        status=302, headers=(("Location", (tmp_path / "feed.xml").as_uri()),)
    )
    home = home_with(feeds=wire(server), stock_feeds=[])
    assert "not http or https" in poll_feeds(home).failure_message()
    assert titles(home) == []


def test_a_file_cannot_be_named_as_a_feed(home_with, polarity, tmp_path):
    home = home_with()
    feeds = f'feeds = [{{name = "disk", url = "{(tmp_path / "feed.xml").as_uri()}"}}]'
    home.settings_file.write_text(
        home.settings_file.read_text("utf-8").replace("# feeds = []", feeds), "utf-8"
    )
    assert "sources.feeds.0.url" in polarity("harvest", "--home", home.path, fails=True).stderr


def test_a_redirect_on_the_web_is_followed(server, home_with):
    with StandIn() as other:
        other.scripted["/moved"] = lambda _: Reply(FEED)
        server.scripted["/wire"] = lambda _: Reply(
            status=301, headers=(("Location", f"{other.address}/moved"),)
        )
        assert poll_feeds(home_with(feeds=wire(server), stock_feeds=[])).news_added == 2


def test_a_retry_waits_as_long_as_the_host_asks(server, home_with):
    replies = iter([Reply(status=429, headers=(("Retry-After", 2),)), Reply(FEED)])
    server.scripted["/wire"] = lambda _: next(replies)
    report = poll_feeds(home_with(feeds=wire(server), stock_feeds=[], requests__retries=1))
    first, second = server.asked("/wire")
    assert second.at - first.at >= 2
    assert (report.news_added, report.failures) == (2, {})


def test_a_host_that_asks_for_an_hour_is_not_asked_again(server, home_with):
    server.scripted["/yahoo"] = lambda _: Reply(status=429, headers=(("Retry-After", 3600),))
    report = poll_feeds(home_with(requests__retries=3, requests__connections=1))
    assert len(server.requests) == 1
    assert len(report.failures) == 2


def test_a_host_that_keeps_failing_is_given_up(server, home_with):
    server.scripted["/yahoo"] = lambda _: Reply(status=503)
    report = poll_feeds(home_with(universe="eurostoxx50", stocks=[], requests__connections=1))
    assert len(server.requests) == FAILURES_BEFORE_GIVING_UP
    assert len(report.failures) == 50
    assert "and 37 more" in report.failure_message()


def test_requests_to_one_host_keep_its_pace(server, home_with):
    stocks = [{"ticker": f"S{number}"} for number in range(6)]
    home = home_with(stocks=stocks, requests__per_second=5)
    started = time.monotonic()
    poll_feeds(home)
    assert len(server.requests) == 6
    assert server.requests[-1].at - started >= 5 / 5


def test_a_failure_is_forgotten_once_the_source_recovers_or_is_dropped(server, home_with):
    server.scripted["/yahoo"] = lambda _: Reply(status=500)
    home = home_with(stocks=[{"ticker": "ACME"}, {"ticker": "GONE"}])
    assert len(harvest(home).failures) == 3
    server.scripted.clear()
    settings = home.settings_file.read_text("utf-8").replace("# exclude = []", 'exclude = ["gone"]')
    home.settings_file.write_text(settings, "utf-8")
    assert harvest(home).failures == {}
    assert rows(home, "SELECT DISTINCT ticker, error FROM source_state") == [("ACME", None)]


def test_an_unknown_symbol_leaves_the_other_prices_saved(home_with, polarity):
    home = home_with(stocks=[{"ticker": "ACME"}, {"ticker": "GONE"}])
    result = polarity("harvest", "--home", home.path, fails=True)
    assert "yahoo prices (GONE)" in result.stderr and "sources.exclude" in result.stderr
    assert rows(home, "SELECT ticker, count(*) FROM prices GROUP BY ALL") == [("ACME", 40)]


@pytest.mark.parametrize(
    "reply",
    [
        Reply(status=429),
        Reply(status=500),
        Reply(b"<html>Sorry</html>"),
        Reply(b"{}"),
        Reply(b'{"chart": {"res'),
    ],
    ids=["429", "500", "a page", "empty", "cut"],
)
def test_a_bad_price_reply_erases_nothing_and_is_not_remembered(reply, server, home_with):
    home = home_with(stock_feeds=[])
    harvest(home)
    before = rows(home, "FROM prices ORDER BY ALL")
    server.scripted["/v8/finance/chart/ACME"] = lambda _: reply

    report = harvest(home)

    assert list(report.failures) == [("yahoo prices", "ACME")]
    assert "unexpected" not in report.failure_message()
    assert rows(home, "FROM prices ORDER BY ALL") == before
    server.scripted.clear()
    assert harvest(home).failures == {}


def test_empty_replies_erase_nothing(server, home_with):
    home = home_with()
    harvest(home)
    before = rows(home, "FROM news ORDER BY ALL"), rows(home, "FROM prices ORDER BY ALL")
    server.stories.clear()
    server.closes["ACME"] = {}
    harvest(home)
    assert (rows(home, "FROM news ORDER BY ALL"), rows(home, "FROM prices ORDER BY ALL")) == before


def test_dates_in_the_future_are_left_out(server, home_with):
    server.stories["ACME"].append(Story(utc_now() + timedelta(hours=5), "Acmex will win"))
    server.closes["ACME"][utc_now().date() + timedelta(days=1)] = 1.0
    home = home_with()
    report = harvest(home)
    assert "Acmex will win" not in titles(home)
    assert "1 items left out" in report.notes["yahoo news", "ACME"]
    assert column(home, "SELECT max(date) FROM prices") == [utc_now().date() - timedelta(days=2)]


def test_a_key_in_a_feed_address_reaches_neither_the_messages_nor_the_store(server, home_with, polarity):
    home = home_with(feeds=wire(server, "?token=made-up-token"), prices=False)
    server.scripted["/wire"] = lambda _: Reply(FEED)
    output = polarity("harvest", "--home", home.path).output
    server.scripted["/wire"] = lambda _: Reply(status=500)
    output += polarity("harvest", "--home", home.path, fails=True).output
    assert server.asked("/wire")[0].query == {"token": "made-up-token"}
    assert "made-up-token" not in output
    assert b"made-up-token" not in home.store_file.read_bytes()
