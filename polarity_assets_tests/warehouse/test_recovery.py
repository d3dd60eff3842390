"""Backups, damaged files and homes that cannot be written."""

import errno
import shutil
import subprocess
import sys

import duckdb
import pytest
from filelock import FileLock

from polarity_assets.errors import PolarityError
from polarity_assets.ingest.creation import create_home
from polarity_assets.warehouse.connections import latest_state, publish, reading, writing
from polarity_assets.warehouse.whole_files import log_of
from polarity_assets_tests.given import given_news

DAMAGES = {
    "not a database": lambda content: b"not a database",
    "cut short": lambda content: content[:20_000],
    "overwritten": lambda content: content[:13_000] + b"x" * (len(content) - 13_000),
}


def add(home, title, *, published=False):
    with writing(home) as con:
        given_news(con, ("A", "2024-06-03", title))
        if published:
            publish(con, home)


def titles(connect, home):
    with connect(home) as con:
        return {title for (title,) in con.sql("SELECT title FROM news").fetchall()}


@pytest.fixture
def backup(tmp_path):
    other = create_home(tmp_path / "other")
    add(other, "Saved", published=True)
    return other.published_file


def test_an_empty_store_adopts_a_backup(home, backup):
    assert titles(latest_state, home) == set()
    shutil.copy(backup, home.published_file)
    assert titles(latest_state, home) == {"Saved"}
    add(home, "New", published=True)
    assert titles(reading, home) == {"Saved", "New"}


def test_an_empty_store_adopts_a_released_backup(home, released_home):
    shutil.copy(released_home.published_file, home.published_file)
    saved = titles(reading, home)
    add(home, "New", published=True)
    assert titles(reading, home) == saved | {"New"}


def test_another_stores_file_is_never_published_over(home, backup, released_home):
    with writing(home) as con:
        given_news(con, ("A", "2024-06-03", "Mine"))
        shutil.copy(backup, home.published_file)
        with pytest.raises(PolarityError, match=r"did not come from.*working\.duckdb away"):
            publish(con, home)
    for file in (backup, released_home.published_file):
        shutil.copy(file, home.published_file)
        with pytest.raises(PolarityError, match="did not come from"):
            add(home, "More")
        assert home.published_file.read_bytes() == file.read_bytes()
    assert titles(latest_state, home) == {"Mine"}


def test_an_older_store_does_not_replace_a_later_publication(home, tmp_path):
    add(home, "First", published=True)
    shutil.copy(home.store_file, tmp_path / "older")
    add(home, "Second", published=True)
    shutil.copy(tmp_path / "older", home.store_file)
    with pytest.raises(PolarityError, match="did not come from"):
        add(home, "Third")


def test_the_stores_own_older_copy_is_replaced(home, tmp_path):
    add(home, "Removed", published=True)
    shutil.copy(home.published_file, tmp_path / "older")
    with writing(home) as con:
        con.execute("DELETE FROM news")
    add(home, "Kept", published=True)
    shutil.copy(tmp_path / "older", home.published_file)
    add(home, "New", published=True)
    assert titles(reading, home) == {"Kept", "New"}


def test_a_database_of_the_users_own_is_left_alone(home):
    with duckdb.connect(home.published_file) as con:
        con.execute("CREATE TABLE mine AS SELECT 1")
    with pytest.raises(PolarityError, match="polarity did not write"):
        add(home, "New")


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_store_gets_its_cause_and_a_way_back_that_works(home, damage):
    add(home, "Built", published=True)
    home.store_file.write_bytes(DAMAGES[damage](home.store_file.read_bytes()))
    for connect in (writing, latest_state):
        with pytest.raises(PolarityError, match=r"working\.duckdb is damaged.*move it away"):
            titles(connect, home)
    home.store_file.unlink()
    assert titles(writing, home) == {"Built"}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_published_file_is_kept_and_written_again(home, damage):
    add(home, "Built", published=True)
    home.published_file.write_bytes(damaged := DAMAGES[damage](home.published_file.read_bytes()))
    with pytest.raises(PolarityError, match=r"polarity\.duckdb is damaged.*`polarity build`"):
        titles(reading, home)
    add(home, "New", published=True)
    assert titles(reading, home) == {"Built", "New"}
    assert [file.read_bytes() for file in home.path.glob("polarity.damaged-*")] == [damaged]


def test_a_stray_log_does_not_reach_readers(home, backup):
    add(home, "Built", published=True)
    crash = (
        "import duckdb, os, sys; con = duckdb.connect(sys.argv[1]); con.sql('DELETE FROM news'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash, backup], check=True)
    shutil.copy(log_of(backup), log_of(home.published_file))
    assert titles(reading, home) == {"Built"}
    add(home, "New", published=True)
    assert not log_of(home.published_file).exists()


def test_a_connection_in_the_same_process_does_not_stop_readers(home):
    add(home, "Built", published=True)
    with duckdb.connect(home.published_file):
        assert titles(reading, home) == {"Built"}


def test_a_read_only_home_can_be_read_and_says_why_it_cannot_be_written(home, polarity, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    add(home, "Stored")
    # Permission bits would not stop root, as whom CI runs.
    monkeypatch.setattr(FileLock, "acquire", refuse)
    assert "news items" in polarity("status", "--home", home.path).output
    with pytest.raises(PolarityError, match="read-only"):
        add(home, "New")
