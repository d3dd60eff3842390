"""Builds, each until the command ends, and the UI's "Materialize all".

`python -m benchmarks.building` takes the cases to run as arguments: small, headlines, day, archive and all.
With POLARITY_PEER set to another version's command, each build is timed beside that version's.
"""

import os
import shlex
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
from curl_cffi import CurlError, post

from benchmarks.command_runs import FILES, scratch_folder, total
from benchmarks.made_corpus import write_corpus
from benchmarks.measure import POLARITY, Measured, data_path, hardware, print_row, skippable, time_process
from polarity_assets.ingest.creation import create_home
from polarity_assets.ingest.demo import store_market
from polarity_assets.sources.made_up_market import made_up_market

_ASSETS = "{assetNodes {isMaterializable assetKey {path}}}"
_LAUNCH = """mutation($assets: [AssetKeyInput!]) {
    launchPartitionBackfill(backfillParams: {assetSelection: $assets, allPartitions: true}) {__typename}}"""
_BACKFILLS = "{partitionBackfillsOrError {... on PartitionBackfills {results {status runs {id}}}}}"


def side_by_side(work: str, folder: Path, untimed: list[list[Any]], timed: list[list[Any]]) -> None:
    def measure(program: list[str], home: Path) -> Measured:
        runs = [
            time_process([*program, *command, "--home", home]) for command in [["init"], *untimed, *timed]
        ]
        return total(runs[-len(timed) :])

    peer = shlex.split(os.environ.get("POLARITY_PEER", ""))
    theirs = measure(peer, folder / "theirs") if peer else None
    print_row(work, measure(POLARITY, folder / "ours"), "other version", theirs)


def imports(data: Path) -> list[list[Any]]:
    return [["import", kind, data / name] for kind, name in FILES.items()]


def small(folder: Path) -> None:
    market = made_up_market(50, date(2018, 1, 1), date(2019, 3, 31))
    market.stocks.to_pandas()[["ticker", "name", "exchange"]].to_csv(folder / FILES["stocks"], index=False)
    pq.write_table(market.prices.select(["ticker", "date", "close"]), folder / FILES["prices"])
    news = market.news.select(["ticker", "published_on", "title"])
    pq.write_table(news.rename_columns({"published_on": "date"}), folder / FILES["news"])
    side_by_side("50 stocks over 15 months: build", folder, imports(folder), [["build"]])


def headlines(folder: Path) -> None:
    commands = [*imports(data_path("reuters-headlines")), ["build"]]
    side_by_side("reuters-headlines: import and build", folder, [], commands)


def day(folder: Path) -> None:
    write_corpus(data := folder / "data", 800_000, 500, 3)
    next_day = [["import", kind, data / f"next-{kind}.parquet"] for kind in ("news", "prices")]
    side_by_side("800,000 items: a new day", folder, [*imports(data), ["build"], *next_day], [["build"]])


def archive(folder: Path) -> None:
    # Earlier versions refuse the six infinite prices.
    source = data_path("reuters-archive")
    prices = pq.read_table(source / FILES["prices"]).to_pandas()
    prices[prices["adj_close"] != float("inf")].to_parquet(folder / "prices.parquet", index=False)
    commands = [
        [*each[:2], folder / "prices.parquet"] if each[1] == "prices" else each for each in imports(source)
    ]
    side_by_side("reuters-archive: build", folder, commands, [["build"]])


def materialize_all(folder: Path) -> None:
    home = create_home(folder / "home")
    store_market(home, made_up_market(10, date(2023, 1, 1), date(2023, 6, 30)))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def ask(query: str, **variables: Any) -> dict[str, Any]:
        time.sleep(0.5)
        with suppress(CurlError):
            request = {"query": query, "variables": variables}
            return post(f"http://127.0.0.1:{port}/graphql", json=request).json()["data"]
        return {}

    with subprocess.Popen([*POLARITY, "ui", f"--port={port}", f"--home={home.path}"]) as ui:
        try:
            while not (nodes := ask(_ASSETS).get("assetNodes")) and ui.poll() is None:
                pass
            ask(_LAUNCH, assets=[node["assetKey"] for node in nodes or () if node["isMaterializable"]])
            start, backfill = time.perf_counter(), {"status": "REQUESTED", "runs": []}
            while backfill["status"] == "REQUESTED":
                (backfill,) = ask(_BACKFILLS)["partitionBackfillsOrError"]["results"]
            work = f"Materialize all: {len(backfill['runs'])} runs, {backfill['status']}"
            print_row(work, Measured(time.perf_counter() - start))
        finally:
            ui.terminate()


CASES: dict[str, Callable[[Path], None]] = {
    "small": small,
    "headlines": headlines,
    "day": day,
    "archive": archive,
    "all": materialize_all,
}


def main(cases: tuple[str, ...] = ("small", "headlines", "all")) -> None:
    for case in cases:
        with skippable(case), scratch_folder() as folder:
            CASES[case](folder)


if __name__ == "__main__":
    print(hardware())
    main(tuple(sys.argv[1:]) or tuple(CASES))
