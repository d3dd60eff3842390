"""Harvesting feeds and prices from a loopback server that takes 100 ms a reply, as whole processes.

The plain script keeps no pace, so the pace per host is lifted for ours too. Against the real services
the pace, sources.requests.per_second, sets the time instead.
"""

import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from benchmarks.measure import POLARITY, hardware, print_row, time_process
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.harvest import WARM_UP_DAYS
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets_tests.harvesting.markets import serve_made_up
from polarity_assets_tests.harvesting.stand_in import StandIn

SINCE = date(2023, 1, 1)
DELAY_SECONDS = 0.1


def measure(stock_count: int) -> None:
    with StandIn() as server, tempfile.TemporaryDirectory() as folder:
        server.delay = DELAY_SECONDS
        stocks = serve_made_up(server, made_up_market(stock_count))
        home = create_home(
            Path(folder, "home"), server.settings(stocks=stocks, stock_feeds=["yahoo"], history=[])
        )
        ours = [*POLARITY, "harvest", "--since", str(SINCE), "--home", home.path]
        first_price = str(SINCE - timedelta(days=WARM_UP_DAYS))
        plain = [sys.executable, "-m", "benchmarks.plain_harvest", server.address, folder, first_price]
        plain += [stock["ticker"] for stock in stocks]
        for work in ("first harvest", "harvest again"):
            print_row(
                f"{work}, {stock_count} stocks", time_process(ours), "plain script", time_process(plain)
            )


def main() -> None:
    for stock_count in (10, 100):
        measure(stock_count)


if __name__ == "__main__":
    print(hardware())
    main()
