"""Puts a whole market on the stand-in server."""

from datetime import datetime, time

from polarity_assets_tests.harvesting.stand_in import Story


def serve_made_up(server, market):
    for item in market.news.to_pylist():
        at = item["published_at"] or datetime.combine(item["published_on"], time(12))
        server.stories[item["ticker"]].append(Story(at.replace(microsecond=0), item["title"]))
    for stories in server.stories.values():
        stories.sort()
    for bar in market.prices.to_pylist():
        server.closes[bar["ticker"]][bar["date"]] = bar["close"]
    return [{"ticker": stock["ticker"], "name": stock["name"]} for stock in market.stocks.to_pylist()]
