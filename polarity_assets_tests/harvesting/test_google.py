"""Google News gives less than it has, or something else than it was asked for."""

from datetime import datetime, timedelta

import pytest

from polarity_assets.ingest.harvest import harvest, harvest_partitions, poll_feeds
from polarity_assets.sources import history
from polarity_assets.sources.fetched import Days, utc_now
from polarity_assets_tests.harvesting.stand_in import Reply, rss
from polarity_assets_tests.harvesting.stored import rows, titles
from polarity_assets_tests.harvesting.test_news import ONLY_ACME, TODAY, days_ago, searches, stories

SINCE = TODAY - timedelta(days=70)


@pytest.fixture
def home(home_with):
    return home_with(**ONLY_ACME, history=["google"])


def test_empty_months_are_noted_and_asked_for_again(server, home):
    assert "came back empty" in harvest(home, SINCE).warnings()[0]
    server.searchable["Acmex"] = stories(days_ago(69), 20, timedelta(days=3))
    assert harvest(home).news_added == 20


def test_months_that_stay_empty_are_asked_for_less_often_until_since_is_given(server, home):
    harvest(home, SINCE)
    for _ in range(history.PROMPT_TRIES - 1):
        harvest(home)
    server.searchable["Acmex"] = stories(days_ago(69), 5, timedelta(days=1))
    assert harvest(home).news_added == 0
    assert harvest(home, SINCE).news_added == 5


@pytest.mark.parametrize(("tries", "wait"), [(2, 0), (3, 1), (4, 2), (8, 32)])
def test_the_wait_doubles(tries, wait):
    def is_due(days):
        retries = history.Retries({"unfinished": {"2024-01": [tries, str(TODAY - timedelta(days=days))]}})
        return retries.is_due(Days(datetime(2024, 1, 1).date(), datetime(2024, 1, 31).date()))

    assert next(days for days in range(99) if is_due(days)) == wait


def test_since_asks_again_for_empty_days_that_were_marked_as_done(server, home):
    rows(home, f"INSERT INTO harvested_days VALUES ('google history', 'ACME', '{SINCE}', '{TODAY}')")
    server.searchable["Acmex"] = stories(days_ago(69), 5, timedelta(days=1))
    assert harvest(home, SINCE).news_added == 5


def test_a_search_that_levels_off_is_narrowed(server, home):
    server.search_limit = 47
    server.searchable["Acmex"] = stories(datetime(2024, 1, 1, 9), 80, timedelta(hours=9))
    assert harvest_partitions(home, "news", ["2024-01"], ["ACME"]).news_added == 80


def test_a_half_with_less_than_its_whole_showed_is_not_done(server, home):
    server.searchable["Acmex"] = all_of_them = stories(datetime(2024, 1, 1, 9), 120, timedelta(hours=6))
    server.scripted["/google"] = lambda request: (
        Reply(rss(all_of_them[:2])) if "01-01 before:2024-01-17" in request.query["q"] else None
    )
    harvest_partitions(home, "news", ["2024-01"], ["ACME"])
    assert rows(home, "SELECT day(first_day), day(last_day) FROM harvested_days") == [(17, 31)]


def test_a_reply_from_other_days_finishes_nothing_and_is_not_narrowed(server, home):
    server.ignores_dates = True
    server.searchable["Acmex"] = stories(utc_now() - timedelta(days=20), 150, timedelta(hours=1))
    report = harvest_partitions(home, "news", ["2024-01"], ["ACME"])
    assert "not from the days asked for" in report.failure_message()
    assert (len(searches(server)), titles(home), rows(home, "FROM harvested_days")) == (1, [], [])


def test_a_query_is_short_and_has_no_alias_that_is_an_ordinary_word(server, home_with):
    aliases = ["Total", "Acme Petroleum", *(f"Acmex Subsidiary Number {number}" for number in range(20))]
    stocks = [{"ticker": "ACME", "name": "Acmex SE", "aliases": aliases}]
    harvest_partitions(home_with(stocks=stocks, history=["google"]), "news", ["2024-01"], ["ACME"])
    (query,) = searches(server)
    assert query.startswith('("Acmex" OR "Acme Petroleum" OR ') and len(query) < 160


def test_a_503_is_explained(server, home_with):
    server.scripted["/google"] = lambda _: Reply(status=503)
    home = home_with(**ONLY_ACME | {"stock_feeds": ["google"]}, history=["google"])
    for report in (poll_feeds(home), harvest_partitions(home, "news", ["2024-01"], ["ACME"])):
        assert "HTTP 503. Google News turns away" in report.failure_message()
