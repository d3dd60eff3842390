"""The store's size after a year of daily builds of the made-up market, beside its size after one build."""

from dataclasses import replace

import pyarrow.compute as pc

from benchmarks.command_runs import scratch_folder
from benchmarks.homes import built
from benchmarks.measure import hardware
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.demo import store_market
from polarity_assets.sources.made_up_market import made_up_market

_DAYS_BEFORE_THE_FIRST_BUILD = 5


def main() -> None:
    market = made_up_market()
    days = sorted(market.prices["date"].unique().to_pylist())
    with scratch_folder() as folder:
        for name, build_days in (("one build", days[-1:]), ("daily", days[_DAYS_BEFORE_THE_FIRST_BUILD:])):
            home, sizes = create_home(folder / name), []
            for day in build_days:
                news = market.news.filter(pc.field("published_on") <= day)
                prices = market.prices.filter(pc.field("date") <= day)
                store_market(home, replace(market, news=news, prices=prices))
                with built(home):
                    sizes.append(f"{home.published_file.stat().st_size / 1e6:.1f}")
            print(f"{name}: MB at about each quarter: {', '.join(sizes[::-61][::-1])}", flush=True)


if __name__ == "__main__":
    print(hardware())
    main()
