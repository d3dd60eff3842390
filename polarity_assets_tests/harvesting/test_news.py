"""Polling feeds and fetching history."""

from datetime import date, datetime, timedelta

import pytest

from polarity_assets.ingest.harvest import harvest, harvest_partitions, poll_feeds
from polarity_assets.ingest.harvest_status import source_status
from polarity_assets.sources.fetched import utc_now
from polarity_assets.warehouse.connections import writing
from polarity_assets_tests.harvesting.stand_in import ALPACA_KEY, Reply, StandIn, Story, rss
from polarity_assets_tests.harvesting.stored import column, rows, titles

ONLY_ACME = {"stocks": [{"ticker": "ACME", "name": "Acmex Inc"}], "stock_feeds": [], "prices": False}
TODAY = utc_now().date()


def stories(first, count, every):
    return [
        Story(first + every * number, f"Acmex & co, story {first:%j} {number}") for number in range(count)
    ]


def days_ago(days):
    return utc_now().replace(hour=12, minute=0, second=0, microsecond=0) - timedelta(days=days)


def searches(server):
    return [request.query["q"] for request in server.asked("/google")]


def test_an_item_keeps_its_source_link_time_and_first_sighting(server, home_with):
    home = home_with()
    started = utc_now()
    poll_feeds(home)
    sql = "SELECT source, link, published_at, time_precision, first_seen FROM news ORDER BY 3, ticker"
    *facts, first_seen = rows(home, sql)[0]
    assert facts == ["Made-up Wire", "https://example.com/story", datetime(2024, 1, 8, 15), "time"]
    assert started <= first_seen <= utc_now()

    server.stories["ACME"].append(Story(datetime(2024, 1, 11), "Acmex again"))
    assert poll_feeds(home).news_added == 1
    assert rows(home, sql)[0][-1] == first_seen


def test_an_unchanged_feed_is_asked_conditionally(server, home_with):
    modified = "Wed, 10 Jan 2024 15:00:00 GMT"
    server.scripted["/wire"] = lambda request: (
        Reply(status=304)
        if request.headers.get("if-modified-since") == modified
        else Reply(rss([]), headers=(("Last-Modified", modified),))
    )
    home = home_with(feeds=[{"name": "wire", "url": f"{server.address}/wire"}])
    for _ in range(3):
        assert poll_feeds(home).failures == {}
    assert ["if-none-match" in request.headers for request in server.asked("/yahoo")] == [0, 0, 1, 1, 1, 1]
    assert ["if-modified-since" in request.headers for request in server.asked("/wire")] == [0, 1, 1]
    assert server.requests[0].headers["user-agent"].startswith("polarity/")


@pytest.mark.parametrize(("new_items", "gaps"), [(19, 0), (25, 1)])
def test_a_feed_that_overflowed_between_polls_reports_a_gap(new_items, gaps, server, home_with):
    home = home_with()
    poll_feeds(home)
    server.stories["ACME"] += stories(days_ago(3), new_items, timedelta(hours=1))
    assert len(poll_feeds(home).gaps) == gaps
    gap = ("yahoo news", "ACME", datetime(2024, 1, 10, 15), days_ago(3) + timedelta(hours=5))
    assert rows(home, "FROM news_gaps") == [gap] * gaps
    with writing(home) as con:
        assert [row[4] for row in source_status(con)] == [gaps]


def test_a_general_feed_is_shared_out_by_name(server, home_with):
    headlines = ["Acmex sues Boltix", "Boltix's plant closes", "Rain is expected"]
    server.scripted["/wire"] = lambda _: Reply(rss(Story(datetime(2024, 1, 5), title) for title in headlines))
    home = home_with(feeds=[{"name": "wire", "url": f"{server.address}/wire"}], stock_feeds=[])
    poll_feeds(home)
    assert (titles(home, "ACME"), titles(home, "BOLT")) == (headlines[:1], headlines[:2])


def test_full_windows_of_history_are_narrowed_until_nothing_is_missed(server, home_with):
    server.searchable["Acmex"] = stories(days_ago(60), 440, timedelta(hours=3))
    home = home_with(**ONLY_ACME, history=["google"])
    report = harvest(home, TODAY - timedelta(days=61))
    assert sorted(titles(home)) == sorted(story.title for story in server.searchable["Acmex"])
    assert column(home, "SELECT DISTINCT time_precision FROM news") == ["date"]
    assert report.gaps == {}


def test_one_day_that_is_still_full_is_a_gap(server, home_with):
    server.searchable["Acmex"] = stories(days_ago(10), 120, timedelta(minutes=1))
    home = home_with(**ONLY_ACME, history=["google"])
    harvest(home)
    assert len(titles(home)) == 100
    assert column(home, "SELECT starts_at::DATE FROM news_gaps") == [days_ago(10).date()]


def test_a_backfill_resumes_where_it_stopped_without_being_told_again(server, home_with):
    server.searchable["Acmex"] = stories(days_ago(200), 190, timedelta(days=1))
    server.scripted["/google"] = lambda _: Reply(status=500) if len(server.requests) > 4 else None
    home = home_with(**ONLY_ACME, history=["google"])
    assert harvest(home, TODAY - timedelta(days=200)).failures
    *answered, refused = searches(server)
    server.scripted.clear()
    server.requests.clear()

    assert not harvest(home).failures

    assert len(titles(home)) == 190
    assert refused in searches(server)
    assert not set(answered[2:]) & set(searches(server))


def test_days_switched_off_are_caught_up(server, home_with):
    home = home_with(**ONLY_ACME, history=["google"])
    harvest(home)
    rows(home, "DELETE FROM harvested_days")
    rows(
        home,
        f"INSERT INTO harvested_days VALUES ('google history', 'ACME', '2000-01-01', '{days_ago(9):%F}')",
    )
    server.searchable["Acmex"] = stories(days_ago(12), 10, timedelta(days=1))
    assert harvest(home).news_added == 6


def test_a_story_that_google_restamps_is_stored_once_and_others_companies_not_at_all(server, home_with):
    moment = utc_now() - timedelta(hours=30)
    server.searchable["Acmex"] = [
        Story(moment.replace(second=1), "Acmex wins"),
        Story(moment, "Markets close up"),
    ]
    home = home_with(**ONLY_ACME | {"stock_feeds": ["google"]}, history=["google"])
    harvest(home)
    assert rows(home, "SELECT title, time_precision FROM news") == [("Acmex wins", "time")]


def test_alpaca_is_paged_through_and_its_key_is_kept_out_of_sight(server, home_with, polarity, alpaca_key):
    server.stories["ACME"] = stories(days_ago(20), 130, timedelta(minutes=1))
    stocks = [{"ticker": "ACME"}, {"ticker": "ADS.DE"}]
    home = home_with(**ONLY_ACME | {"stocks": stocks}, history=["alpaca"])
    output = polarity("harvest", "--home", home.path).output
    assert sorted(titles(home)) == sorted(story.title for story in server.stories["ACME"])
    assert {request.query["symbols"] for request in server.requests} == {"ACME"}
    written = [output.encode(), *(file.read_bytes() for file in home.path.rglob("*") if file.is_file())]
    assert not any(secret.encode() in content for secret in ALPACA_KEY.values() for content in written)


def test_alpacas_key_does_not_follow_a_redirect(server, home_with, alpaca_key):
    with StandIn() as other:
        server.scripted["/alpaca"] = lambda _: Reply(
            status=302, headers=(("Location", f"{other.address}/alpaca"),)
        )
        assert "HTTP 302" in harvest(home_with(**ONLY_ACME, history=["alpaca"])).failure_message()
    assert other.requests == []


@pytest.mark.parametrize(("secret", "message"), [("", "there is no key"), ("wrong", "the key was refused")])
def test_a_missing_or_wrong_key_is_named(secret, message, home_with, alpaca_key, monkeypatch):
    monkeypatch.setenv("APCA_API_SECRET_KEY", secret)
    assert message in harvest(home_with(**ONLY_ACME, history=["alpaca"])).failure_message()


def test_a_partition_is_harvested_for_its_month_and_stock_only(server, home_with):
    server.searchable["Acmex"] = stories(datetime(2024, 1, 30, 12), 4, timedelta(days=1))
    home = home_with(history=["google"])
    assert harvest_partitions(home, "news", ["2024-02"], ["ACME"]).news_added == 2
    assert searches(server) == ['("Acmex") stock after:2024-02-01 before:2024-03-01']
    assert len(server.requests) == 1


def test_a_home_that_names_no_sources_is_harvested_only_when_told_to(server, home_with, polarity, tmp_path):
    home = home_with(stocks=[])
    assert "no stocks to harvest" in polarity("harvest", "--home", home.path, fails=True).stderr
    rows(home, "INSERT INTO stocks (ticker, aliases) VALUES ('ACME', [])")
    for kind in ("news", "prices"):
        harvest_partitions(home, kind, [f"{TODAY:%Y-%m}"], ["ACME"])
    assert server.requests == []
    polarity("harvest", "--home", home.path)
    assert len(titles(home)) == 3


@pytest.mark.parametrize("since", [TODAY + timedelta(days=3), date(1024, 1, 1)], ids=["future", "mistyped"])
def test_an_impossible_since_is_refused(since, server, home_with, polarity):
    assert "--since" in polarity("harvest", "--since", since, "--home", home_with().path, fails=True).stderr
    assert server.requests == []


def test_a_stock_taken_out_of_the_settings_is_no_longer_asked_for_and_keeps_its_news(server, home_with):
    home = home_with()
    poll_feeds(home)
    home.settings_file.write_text(home.settings_file.read_text("utf-8").replace('"BOLT"', '"NEW"'), "utf-8")
    server.requests.clear()
    poll_feeds(home)
    assert {request.query["s"] for request in server.requests} == {"ACME", "NEW"}
    assert len(titles(home, "BOLT")) == 3


def test_a_universe_keeps_what_the_user_stated(home_with):
    home = home_with(universe="eurostoxx50", stocks=[{"ticker": "sap.de", "name": "Mine"}], stock_feeds=[])
    rows(home, "INSERT INTO stocks (ticker, name, aliases) VALUES ('ADS.DE', 'Imported', [])")
    poll_feeds(home)
    names = dict(rows(home, "SELECT ticker, name FROM stocks"))
    assert (len(names), names["SAP.DE"], names["ADS.DE"], names["ENI.MI"]) == (50, "Mine", "Imported", "Eni")


def test_a_ticker_in_the_settings_may_be_spelled_as_another_vendor_does(server, home_with):
    stocks = [{"ticker": "BRK.B"}, {"ticker": "VOD LN Equity"}, {"ticker": "LSE:BP"}]
    poll_feeds(home_with(stocks=stocks, exclude=["bp.l"]))
    assert {request.query["s"] for request in server.requests} == {"BRK-B", "VOD.L"}


def test_a_banks_ratings_of_others_are_not_its_news(server, home_with):
    kept = ["Acmex profit falls", "Banks slide"]
    headlines = ["Acmex Maintains Sell on Boltix", *kept]
    server.stories["ACME"] = [Story(datetime(2024, 1, 5), title) for title in headlines]
    home = home_with()
    poll_feeds(home)
    assert titles(home) == kept


def test_an_article_that_was_edited_after_the_next_close_is_left_out(server, home_with, alpaca_key):
    edits = {
        "before the close": (datetime(2024, 1, 10, 15), datetime(2024, 1, 10, 20, 59)),
        "after the close": (datetime(2024, 1, 10, 20, 30), datetime(2024, 1, 10, 21, 10)),
        "over a long weekend": (datetime(2024, 1, 12, 22), datetime(2024, 1, 16, 15)),
        "written long ago": (datetime(2023, 5, 2, 14), datetime(2024, 1, 20, 9)),
    }
    server.stories["ACME"] = [Story(created, title) for title, (created, _) in edits.items()]
    server.edited = {title: updated for title, (_, updated) in edits.items()}
    home = home_with(**ONLY_ACME, history=["alpaca"])
    assert (
        "edited after the next close" in harvest_partitions(home, "news", ["2024-01"], ["ACME"]).warnings()[0]
    )
    assert titles(home) == ["before the close", "over a long weekend"]


def test_feeds_only_asks_for_no_prices_and_no_history(server, home_with, polarity):
    polarity("harvest", "--feeds-only", "--home", home_with(history=["google"]).path)
    assert {request.path for request in server.requests} == {"/yahoo"}


def test_the_build_follows_a_harvest_in_which_a_source_failed(server, home_with, polarity, monkeypatch):
    built = []
    monkeypatch.setattr("polarity_assets.orchestration.on_demand.build_if_stale", built.append)
    server.scripted["/yahoo"] = lambda _: Reply(status=500)
    home = home_with(prices=False)
    assert "HTTP 500" in polarity("harvest", "--build", "--home", home.path, fails=True).stderr
    assert [each.path for each in built] == [home.path]
