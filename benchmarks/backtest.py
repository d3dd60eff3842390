"""Event studies and the point-in-time signal on reuters-archive.

python -m benchmarks.backtest [--home BUILT_ARCHIVE] [--signal]
"""

import argparse
import io
import sys
from pathlib import Path

import pandas as pd

from benchmarks.command_runs import copy_of, import_corpus, run, scratch_folder
from benchmarks.measure import CHECKOUT, data_path, hardware, print_row, skippable, time_process
from polarity_assets.home_folder import HomeFolder

_SERIES = ("score", "--by", "stock,day", "--format", "csv")


def time_studies(home: HomeFolder, data: Path) -> None:
    script = CHECKOUT / "benchmarks" / "peer_scripts" / "plain_study.py"
    for word in ("recall", "dividend"):
        ours = min(run(home, "study", word, "--format", "csv") for _ in range(3))
        plain = min(time_process([sys.executable, script, data, word]) for _ in range(2))
        print_row(f"study {word}", ours, "pandas", plain)
        for name, measured in (("ours", ours), ("pandas", plain)):
            day = pd.read_csv(io.StringIO(measured.result), index_col="day").loc[0]
            print(f"  {name}: {day.events:,.0f} events, {day.abnormal_return:+.2%} on day 0")


def time_signal(home: HomeFolder, data: Path, folder: Path) -> None:
    print_row("signal, the first time", run(home, *_SERIES))
    print_row("signal, with nothing new", run(home, *_SERIES))
    print_row(
        "study --by score",
        studied := run(home, "study", "--by", "score", "--since", "2014", "--format", "csv"),
    )
    print(pd.read_csv(io.StringIO(studied.result)).query("day in (0, 1)").to_string(index=False))
    news = pd.read_parquet(data / "news.parquet")
    day = news[news.date.dt.date == news.date.dt.date.max()]
    day.assign(date=day.date + pd.Timedelta(days=7)).to_parquet(folder / "new day.parquet")
    run(home, "import", "news", folder / "new day.parquet")
    print_row("a new day: build, with the signal", run(home, "build"))
    print_row("a new day: the series", run(home, *_SERIES))


@skippable("backtest")
def main(built: Path | None = None, with_signal: bool = False) -> None:
    data = data_path("reuters-archive")
    with scratch_folder() as folder:
        if built:
            home = copy_of(HomeFolder.open(built), folder / "home")
        else:
            import_corpus(home := HomeFolder(folder / "home"), data)
            run(home, "build")
        time_studies(home, data)
        if with_signal:
            time_signal(home, data, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="a built home of the archive, which is copied")
    parser.add_argument("--signal", action="store_true", help="also the whole history's signal: minutes")
    arguments = parser.parse_args()
    print(hardware())
    main(arguments.home, arguments.signal)
