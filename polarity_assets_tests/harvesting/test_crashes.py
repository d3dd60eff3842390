"""Real processes that are killed, run out of disk, or meet each other."""

import random
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from datetime import date, datetime

import duckdb
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from polarity_assets.home_folder import HomeFolder
from polarity_assets.ingest.creation import create_home
from polarity_assets.sources.made_up_market import made_up_market
from polarity_assets.warehouse.connections import writing
from polarity_assets_tests.harvesting.markets import serve_made_up
from polarity_assets_tests.harvesting.processes import finished, start
from polarity_assets_tests.harvesting.stand_in import StandIn
from polarity_assets_tests.harvesting.stored import dictionary, inputs, results
from polarity_assets_tests.orchestration.runs import recorded

pytestmark = pytest.mark.slow
KILLS = {"import": 12, "harvest": 16, "build": 22}


@dataclass
class Stage:
    """One command, with the home that it starts from and the one that it leaves when nothing goes wrong."""

    arguments: tuple
    before: HomeFolder
    after: HomeFolder
    seconds: float


def copy_of(home, folder):
    return HomeFolder(shutil.copytree(home.path, folder))


@pytest.fixture(scope="module")
def stages(tmp_path_factory, polarity):
    """A home with a dictionary of June. It imports more news, harvests up to October and builds."""
    folder = tmp_path_factory.mktemp("stages")
    market = made_up_market(12, date(2023, 1, 1), date(2023, 9, 30))
    older = market.news.filter(pc.field("published_on") < date(2023, 6, 1))
    pq.write_table(
        older.select(["ticker", "published_on", "title"]).rename_columns({"published_on": "date"}),
        folder / "older.parquet",
    )
    with StandIn() as server:
        stocks = serve_made_up(server, market)
        home = create_home(
            folder / "first", server.settings(stocks=stocks, stock_feeds=["yahoo"], history=[])
        )
        server.now = datetime(2023, 7, 1)
        polarity("harvest", "--home", home.path)
        polarity("build", "--home", home.path)
        server.now = datetime(2023, 10, 1)
        stages = {}
        for arguments in (("import", "news", folder / "older.parquet"), ("harvest",), ("build",)):
            before, home = home, copy_of(home, folder / f"after {arguments[0]}")
            process = start(*arguments, "--home", home.path)
            started = time.monotonic()
            finished(process)
            stages[arguments[0]] = Stage(arguments, before, home, time.monotonic() - started)
            assert state(home) != state(before)
        yield stages


def state(home):
    return inputs(home) | results(home) | {"recorded": recorded(home)}


def assert_nothing_is_lost(stage, home, polarity):
    assert dictionary(home) in (dictionary(stage.before), dictionary(stage.after))
    assert set(inputs(home)["news"]) >= set(inputs(stage.before)["news"])
    polarity(*stage.arguments, "--home", home.path)
    found, expected = state(home), state(stage.after)
    assert [name for name in expected if found[name] != expected[name]] == []


@pytest.mark.parametrize(
    ("command", "point"), [(name, n) for name, kills in KILLS.items() for n in range(kills)]
)
def test_kill_9(command, point, stages, tmp_path, polarity):
    stage = stages[command]
    share = (point + random.Random(f"{command} {point}").random()) / KILLS[command]
    while True:
        delay = share * stage.seconds
        home = copy_of(stage.before, tmp_path / f"killed after {delay}")
        with start(*stage.arguments, "--home", home.path) as process:
            started = time.monotonic()
            try:
                process.wait(delay)
            except subprocess.TimeoutExpired:
                process.kill()
                break
            assert process.returncode == 0, process.stderr.read()
        stage.seconds = time.monotonic() - started  # It ran faster than before, and escaped.
    assert_nothing_is_lost(stage, home, polarity)


@pytest.mark.parametrize("made", ["", "history", "history/runs.db", "history/event_log.db", "schedules"])
def test_kill_9_while_a_first_build_sets_dagster_up(made, stages, tmp_path, polarity):
    stage = stages["build"]
    home = copy_of(stage.before, tmp_path / "home")
    shutil.rmtree(home.dagster_folder)
    with start("build", "--home", home.path) as process:
        while not (home.dagster_folder / made).exists() and process.poll() is None:
            time.sleep(0.001)
        time.sleep(0.01)
        process.kill()
    assert_nothing_is_lost(stage, home, polarity)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on the size of a process's files")
@pytest.mark.parametrize("command", KILLS)
@pytest.mark.parametrize("largest_file", [5_000, 1_000_000])
def test_a_full_disk(command, largest_file, stages, tmp_path, polarity):
    stage = stages[command]
    home = copy_of(stage.before, tmp_path / "home")
    process = start(*stage.arguments, "--home", home.path, largest_file=largest_file)
    _, messages = process.communicate(timeout=600)
    # A small write can fit in DuckDB's log, and is then safe although the store could not grow.
    assert process.returncode == 1 or (largest_file > 5_000 and command != "build"), messages
    assert "Traceback" not in messages
    assert process.returncode == 0 or "space" in messages
    assert_nothing_is_lost(stage, home, polarity)


def test_writers_queue(stages, tmp_path, polarity):
    home = copy_of(stages["import"].before, tmp_path / "home")
    with writing(home):
        writers = [start(*stages[name].arguments, "--home", home.path) for name in ("import", "harvest")]
        for writer in writers:
            assert any("Waiting for another command" in line for line in writer.stderr)
    for writer in writers:
        finished(writer)
    assert inputs(home) == inputs(stages["harvest"].after)


def test_two_builds_at_once_end_as_one_does(stages, tmp_path):
    home = copy_of(stages["build"].before, tmp_path / "home")
    for build in [start("build", "--home", home.path) for _ in range(2)]:
        finished(build)
    assert state(home) == state(stages["build"].after)


def test_readers_do_not_wait_for_a_writer(stages, tmp_path):
    home = copy_of(stages["build"].before, tmp_path / "home")
    term = dictionary(home)[0][1]
    with writing(home):
        for arguments in (["terms"], ["score", f"Shares {term}"], ["explain", term], ["status"]):
            finished(start(*arguments, "--home", home.path))


def test_readers_see_a_whole_dictionary_throughout_a_build_and_do_not_block_it(stages, tmp_path, polarity):
    stage = stages["build"]
    home = copy_of(stage.before, tmp_path / "home")

    def terms(home):
        return polarity("terms", "--format", "json", "--home", home.path).stdout

    whole = {terms(stage.before), terms(stage.after)}
    count = "SELECT count(*) FROM news"
    with duckdb.connect(home.published_file, read_only=True) as own:
        news_before = own.execute(count).fetchall()
        seen = {terms(home)}
        build = start("build", "--home", home.path)
        while build.poll() is None:
            seen.add(terms(home))
        finished(build)
        assert own.execute(count).fetchall() == news_before
    assert seen | {terms(home)} == whole
    assert len(whole) == 2


def test_the_settings_and_the_published_file_are_a_whole_backup(stages, tmp_path, polarity):
    original = stages["build"].after
    for file in (original.settings_file, original.published_file):
        shutil.copy(file, tmp_path)
    polarity("build", "--home", tmp_path)
    assert state(HomeFolder(tmp_path)) == state(original)
