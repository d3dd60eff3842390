import csv
import io
import json
import subprocess
import sys

import pytest

from polarity_assets.orchestration.local.instance import open_instance
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets_tests.given import given_news


def as_json(polarity, *arguments):
    return json.loads(polarity(*arguments, "--format", "json").stdout)


@pytest.mark.slow
def test_the_demo_says_that_it_is_made_up_and_a_second_build_does_no_work(polarity, home):
    result = polarity("demo", "--home", home.path)
    assert "made up" in result.stderr
    assert "fraud" in result.stdout
    assert "Nothing has changed" in polarity("build", "--home", home.path).stderr
    with open_instance(home) as instance:
        assert instance.get_runs_count() == 2


def test_a_build_that_fails_is_a_failed_run(polarity, home):
    assert "no news yet" in polarity("build", "--home", home.path, fails=True).stderr
    with open_instance(home) as instance:
        assert instance.get_runs(limit=1)[0].is_failure


def test_the_demo_keeps_out_of_a_real_home(polarity, home):
    with writing(home) as con:
        given_news(con, ("NKE", "2018-03-12", "Real news"))
    assert "holds real data" in polarity("demo", "--home", home.path, fails=True).stderr


def test_terms_are_the_strongest_first_at_full_precision(polarity, built_home):
    rows = as_json(polarity, "terms", "--home", built_home.path)
    assert list(rows[0]) == [
        "term",
        "polarity",
        "label",
        "translation",
        "support_label",
        "origin",
        "documents",
        "text",
        "mean_move",
    ]
    assert rows == sorted(rows, key=lambda row: (-abs(row["polarity"]), row["term"]))
    top = csv.DictReader(
        io.StringIO(polarity("terms", "--top", 3, "--format", "csv", "--home", built_home.path).stdout)
    )
    assert [float(row["polarity"]) for row in top] == [row["polarity"] for row in rows[:3]]


@pytest.mark.slow
def test_flags_change_what_is_read_but_not_the_settings(polarity, market_home):
    home, settings = ("--home", market_home.path), market_home.settings_file.read_bytes()
    polarity("build", "--method", "paper", "--until", "2023-06-30", *home)
    june = as_json(polarity, "terms", *home)
    polarity("build", "--method", "paper", *home)
    december = as_json(polarity, "terms", *home)
    with writing(market_home) as con:
        given_news(con, ("MADE-VELADYNE", "2023-02-14", "Fraud that is stored but not built"))
    assert as_json(polarity, "terms", "--as-of", "2023-06", *home) == june != december
    assert as_json(polarity, "terms", *home) == december
    assert market_home.settings_file.read_bytes() == settings
    assert "from 2023-01 to 2023-12" in polarity("terms", "--as-of", "2024-01", *home, fails=True).stderr


@pytest.mark.slow
def test_every_month_can_be_made_at_once(polarity, market_home, build_home):
    build_home(market_home, "paper")
    arguments = ("build", "--method", "paper", "--every-month", "--home", market_home.path)
    polarity(*arguments)
    with reading(market_home) as con:
        assert con.sql("SELECT count(DISTINCT month) FROM fuzzy_dictionary").fetchall() == [(12,)]
    assert "Nothing has changed" in polarity(*arguments).stderr


def test_status_accounts_for_every_item(polarity, market_home, build_home):
    build_home(market_home, "paper")
    with writing(market_home) as con:
        given_news(con, ("UNPRICED", "2023-02-14", "News"))
    rows = as_json(polarity, "status", "--home", market_home.path)
    (stored,) = (row["count"] for row in rows if row["item"] == "news items")
    outcomes = {row["item"]: row["count"] for row in rows if row["section"] == "news"}
    assert sum(outcomes.values()) == stored
    assert outcomes["not built yet"] == 1
    assert outcomes["waiting for its window to close"] > 0
    assert any("`polarity build` to update" in (row["detail"] or "") for row in rows)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["terms"], "Run `polarity build`"),
        (["init"], "already a polarity home"),
        (["build"], "polarity import"),
    ],
)
def test_errors_name_the_next_step(polarity, home, arguments, advice):
    assert advice in polarity(*arguments, "--home", home.path, fails=True).stderr


def test_the_home_can_come_from_the_environment(polarity, tmp_path, monkeypatch):
    monkeypatch.setenv("POLARITY_HOME", str(tmp_path / "named"))
    assert "polarity init" in polarity("status", fails=True).stderr
    polarity("init", "--universe", "eurostoxx50")
    assert {"section": "stored", "item": "stocks", "count": 50, "detail": None} in as_json(polarity, "status")


@pytest.mark.parametrize("arguments", [["--help"], ["terms"], ["explain", "frauds"]])
def test_quick_commands_load_no_heavy_library(built_home, arguments):
    script = (
        "import sys; from polarity_assets.cli.main import main; main(sys.argv[1:], standalone_mode=False); "
        "sys.exit(' '.join({'dagster', 'numba', 'pandas', 'sklearn'} & set(sys.modules)) or 0)"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, *arguments], cwd=built_home.path, capture_output=True
    )
    assert result.returncode == 0, result.stderr
