import os
import shutil
import sys
from subprocess import PIPE, Popen

import pytest

from polarity_assets.errors import PolarityError
from polarity_assets.warehouse.connections import (
    StoreBusyError,
    latest_state,
    publish,
    reading,
    transaction,
    writing,
)
from polarity_assets.warehouse.sql import single_value
from polarity_assets_tests.given import given_stock

POSIX = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and permission bits")


def stocks(con):
    return single_value(con.sql("SELECT count(*) FROM stocks"))


def test_readers_see_only_what_was_published_and_do_not_hold_it_up(home):
    with writing(home) as con:
        publish(con, home)
        given_stock(con, "A")
        with reading(home) as old, latest_state(home) as while_busy:
            publish(con, home)
            with reading(home) as new:
                assert (stocks(old), stocks(while_busy), stocks(new)) == (0, 0, 1)


def test_someones_own_writable_connection_stops_neither_readers_nor_publishing(home):
    with writing(home) as con:
        publish(con, home)
    hold = "import duckdb, sys; con = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with Popen([sys.executable, "-c", hold, home.published_file], stdin=PIPE, stdout=PIPE) as user:
        user.stdout.readline()
        with reading(home) as con:
            assert stocks(con) == 0
        with writing(home) as con:
            given_stock(con, "A")
            publish(con, home)
            with con.cursor() as cursor:
                assert stocks(cursor) == 1
        with reading(home) as con:
            assert stocks(con) == 1


def assert_writing_leaves_the_published_file_alone(home):
    with writing(home) as con:
        given_stock(con, "B")
        assert stocks(con) == 2
    with reading(home) as con:
        assert stocks(con) == 1


def no_space(*_):
    raise OSError("No space left on device")


def test_a_full_disk_leaves_the_published_file_and_the_store_whole(home, monkeypatch):
    with writing(home) as con:
        given_stock(con, "A")
        publish(con, home)
        given_stock(con, "B")
        with monkeypatch.context() as patch, pytest.raises(OSError, match="space"):
            patch.setattr(shutil, "copyfile", no_space)
            publish(con, home)
    assert_writing_leaves_the_published_file_alone(home)


def test_publishing_does_not_write_through_a_leftover_link(home):
    with writing(home) as con:
        given_stock(con, "A")
        os.link(home.store_file, home.path / ".polarity.duckdb.partial")
        publish(con, home)
    assert_writing_leaves_the_published_file_alone(home)


@POSIX
def test_a_store_that_is_kept_elsewhere_stays_there(home, tmp_path):
    with writing(home) as con:
        given_stock(con, "A")
    home.store_file.symlink_to(home.store_file.rename(tmp_path / "working.duckdb"))
    with writing(home) as con:
        publish(con, home)
    assert home.store_file.is_symlink()
    assert_writing_leaves_the_published_file_alone(home)


def test_there_is_one_writer_at_a_time(home):
    with writing(home), pytest.raises(StoreBusyError), writing(home, wait=False):
        pass


def test_a_failed_transaction_leaves_nothing(home):
    with writing(home) as con:
        with pytest.raises(KeyboardInterrupt), transaction(con):
            given_stock(con, "A")
            raise KeyboardInterrupt
        assert stocks(con) == 0


def test_a_newer_format_is_refused(home):
    with writing(home) as con:
        con.execute("UPDATE store_format SET version = 99")
    with pytest.raises(PolarityError, match=r"format version 99.*Upgrade"), writing(home):
        pass


def test_a_lost_store_starts_again_from_the_published_copy(home):
    with writing(home) as con:
        given_stock(con, "A")
        publish(con, home)
    home.store_file.unlink()
    with writing(home) as con:
        assert stocks(con) == 1
