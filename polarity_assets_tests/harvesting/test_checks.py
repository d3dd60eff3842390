"""Given these rows, each check and harvest model gives those."""

from datetime import date, datetime

import pytest

from polarity_assets.orchestration.checks import CHECKS, Check
from polarity_assets.warehouse.sql import run_model

NOW = datetime(2024, 3, 20)


def offending(con, name, **parameters):
    return run_model(con, f"checks/{name}", now=NOW, **parameters).fetchall()


def add_prices(con, closes):
    for day, close in closes.items():
        con.execute(
            "INSERT INTO prices (month, ticker, date, close, adj_close, is_adjusted) "
            "VALUES ('2024-03', 'A', $1, $2, $2, true)",
            [date(2024, 3, day), close],
        )


def set_dictionary(con, polarities):
    con.execute("CREATE OR REPLACE TABLE fuzzy_dictionary (month VARCHAR, term VARCHAR, polarity DOUBLE)")
    con.executemany("INSERT INTO fuzzy_dictionary VALUES ('2024-03', ?, ?)", list(polarities.items()))


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: f"{check.asset}-{check.name}")
def test_an_empty_store_passes(check, con):
    assert check.outcome(con)["passed"]


def test_a_repeated_key_fails_and_is_shown(con):
    add_prices(con, {4: 10, 5: 10})
    add_prices(con, {5: 11})
    outcome = Check("prices", "keys_are_unique").outcome(con)
    assert not outcome["passed"]
    shown = [record.data for record in outcome["metadata"]["first_rows"].records]
    assert shown == [{"ticker": "A", "date": "2024-03-05", "copies": "2"}]


def test_a_months_keys_are_checked_until_they_pass_and_again_when_it_changes(con):
    def repeated_after(change):
        con.execute(change)
        outcome = Check("guiding_polarity", "keys_are_unique").outcome(con)
        return outcome["metadata"]["offending_rows"].value

    add = "INSERT INTO guiding_polarity (month, term, polarity, scale) VALUES ('{}', '{}', 1, 1);".format
    assert repeated_after(add("2024-01", "up") + add("2024-01", "down") + add("2024-02", "up")) == 0
    assert repeated_after(add("2024-02", "up")) == repeated_after(add("2024-03", "up")) == 1
    remade = "INSERT INTO partitions VALUES ('guiding_polarity', '2024-01', '', 1, 1, 2);"
    assert repeated_after(remade + "UPDATE guiding_polarity SET term = 'up'") == 2


def test_three_missing_sessions_are_a_gap_and_two_are_not(con):
    con.execute("INSERT INTO listings VALUES ('A', NULL, [], 'XNYS', false)")
    con.execute("""INSERT INTO sessions SELECT 'XNYS', DATE '2024-03-01' + n::INTEGER, n, now(), now()
                   FROM range(20) AS days(n)""")
    add_prices(con, {1: 10, 4: 10, 8: 10})
    assert offending(con, "prices_have_no_gaps") == [("A", date(2024, 3, 4), date(2024, 3, 8), 3)]


def test_a_halving_is_a_jump_and_a_bad_day_is_not(con):
    add_prices(con, {4: 100, 5: 70, 6: 35})
    assert offending(con, "prices_do_not_jump") == [("A", date(2024, 3, 6), 70, 35)]


def test_failing_neglected_and_quiet_sources_are_stale(con):
    con.execute("""INSERT INTO source_state VALUES
        ('yahoo news', 'FINE', '2024-03-20', '2024-03-20', NULL, NULL, '{"newest": "2024-03-19T10:00:00"}'),
        ('yahoo news', 'A', '2024-03-20', NULL, 'HTTP 500', NULL, NULL),
        ('yahoo news', 'B', '2024-03-10', '2024-03-10', NULL, NULL, '{"newest": null}'),
        ('yahoo prices', 'C', '2024-03-20', '2024-03-20', NULL, NULL, '{"newest": "2024-02-01"}')""")
    found = {asset: offending(con, "sources_are_fresh", asset=asset) for asset in ("news", "prices")}
    assert [row[1::2] for row in found["news"]] == [("A", "HTTP 500"), ("B", "not asked for two days")]
    assert [row[1::2] for row in found["prices"]] == [("C", "nothing new for two weeks")]


def test_only_a_recent_overflow_fails(con):
    con.execute("""INSERT INTO news_gaps VALUES
        ('yahoo news', 'NEW', '2024-03-17', '2024-03-18'),
        ('yahoo news', 'OLD', '2024-01-01', '2024-01-02')""")
    assert [row[1] for row in offending(con, "feeds_did_not_overflow")] == ["NEW"]


def test_news_may_wait_for_prices_but_not_for_long(con):
    con.execute("""INSERT INTO weighted_news (month, ticker, item_id, end_on, reason) VALUES
        ('2024-03', 'USED', 1, '2024-03-01', NULL),
        ('2024-03', 'FRESH', 2, '2024-03-21', 'waiting for its window to close'),
        ('2024-02', 'DELISTED', 3, '2024-02-05', 'waiting for its window to close'),
        ('2024-03', 'NONE', 4, '2024-03-21', 'stock has no prices')""")
    assert [row[0] for row in offending(con, "news_has_prices")] == ["DELISTED", "NONE"]


def test_a_dictionary_may_move_a_little_overnight(con):
    before = {f"term{number}": 0.5 for number in range(10)}
    set_dictionary(con, before)
    con.execute("INSERT INTO previous_terms SELECT term, polarity FROM fuzzy_dictionary")
    slightly = before | {"term0": -0.5, "term1": 0.9, "term2": 0.4}
    set_dictionary(con, slightly)
    assert offending(con, "strongest_terms_held_steady_overnight") == []
    del slightly["term3"]
    set_dictionary(con, slightly)
    moved = [("term0", 0.5, -0.5), ("term1", 0.5, 0.9), ("term3", 0.5, None)]
    assert offending(con, "strongest_terms_held_steady_overnight") == moved


def test_prices_start_before_a_stocks_news_and_an_index_before_all_news(con):
    con.execute("INSERT INTO stocks (ticker, aliases) VALUES ('A', []), ('B', []), ('^X', [])")
    con.execute("CREATE OR REPLACE TABLE news AS SELECT 'A' AS ticker, DATE '2024-01-20' AS published_on")
    first_days = run_model(con, "harvest/first_days_of_prices", since=date(2024, 3, 15), warm_up_days=10)
    assert dict(first_days.fetchall()) == {
        "A": date(2024, 1, 10),
        "B": date(2024, 3, 5),
        "^X": date(2024, 1, 10),
    }
