import json
import re

import pytest
from pytest import approx

from polarity_assets.lineage import term_lineage
from polarity_assets.warehouse.connections import reading, writing
from polarity_assets_tests.given import given_news


def explain(polarity, home, *arguments):
    return json.loads(polarity("explain", *arguments, "--format", "json", "--home", home.path).stdout)


def printed_shares(text):
    return [float(share) for share in re.findall(r"^ *([+-]?\d\.\d+)  ", text, re.MULTILINE)]


def polarity_of(home, term, month="2023-12"):
    with reading(home) as con:
        return con.execute(
            "SELECT polarity FROM fuzzy_dictionary WHERE term = ? AND month = ?", [term, month]
        ).fetchall()[0][0]


def test_the_shares_of_every_term_sum_to_its_polarity(built_home):
    with reading(built_home) as con:
        rows = con.sql(
            """SELECT any_value(polarity), coalesce(sum(contribution), 0)
            FROM fuzzy_dictionary LEFT JOIN term_lineage USING (month, term) GROUP BY month, term"""
        ).fetchall()
    assert len(rows) > 20
    assert [total for _, total in rows] == approx([polarity for polarity, _ in rows], abs=1e-9)


def test_any_inflection_gives_the_same_shares_everywhere(polarity, built_home):
    shares = explain(polarity, built_home, "RECALLED", "--all")
    expected = approx(polarity_of(built_home, "recall"))
    assert sum(share["contribution"] for share in shares) == expected
    assert term_lineage("Recalls", built_home.path)["contribution"].tolist() == [
        s["contribution"] for s in shares
    ]
    for by in ("stock", "month", "source"):
        assert (
            sum(part["contribution"] for part in explain(polarity, built_home, "recall", "--by", by))
            == expected
        )
    assert len(explain(polarity, built_home, "recall", "--top", 2)) == 2


@pytest.mark.parametrize("rows", [(), ("--top", 2)])
def test_the_printed_rows_add_up_to_the_polarity(polarity, built_home, rows):
    *shares, total = printed_shares(polarity("explain", "recall", *rows, "--home", built_home.path).stdout)
    assert len(shares) > 2
    assert sum(shares) == approx(total, abs=0.001)
    assert total == approx(polarity_of(built_home, "recall"), abs=0.0001)


def test_a_cut_list_says_what_it_leaves_out(polarity, built_home):
    *_, rest = parts = explain(polarity, built_home, "recall", "--by", "stock", "--top", 1)
    assert re.fullmatch(r"\d+ more stocks?", rest["stock"])
    assert sum(part["contribution"] for part in parts) == approx(polarity_of(built_home, "recall"))
    result = polarity("explain", "recall", "--top", 1, "--format", "json", "--home", built_home.path)
    left_out = float(re.search(r"more rows?, with (\S+) in all", result.stderr)[1])
    shown = sum(share["contribution"] for share in json.loads(result.stdout))
    assert shown + left_out == approx(polarity_of(built_home, "recall"), abs=0.0001)


@pytest.mark.parametrize(
    ("term", "message"),
    [("recal", "Did you mean: recall"), ("the", "(stop|function) word"), ("zebra", "rare")],
)
def test_an_unknown_term_gets_its_reason(polarity, built_home, term, message):
    assert re.search(message, polarity("explain", term, "--home", built_home.path, fails=True).stderr)


def test_since_shows_later_news_and_the_earlier_polarity(polarity, market_home, build_home):
    build_home(market_home)
    shares = explain(polarity, market_home, "recall", "--since", "2023-09", "--all")
    assert shares
    assert min(share["end_on"] for share in shares) >= "2023-10-01"
    text = polarity("explain", "recall", "--since", "2023-09", "--home", market_home.path).stdout
    assert f"At the end of 2023-09 it was {polarity_of(market_home, 'recall', '2023-09'):+.3f}" in text
    assert printed_shares(text)[-1] == approx(sum(share["contribution"] for share in shares), abs=0.0001)
    then = explain(polarity, market_home, "recall", "--as-of", "2023-09", "--all")
    assert sum(share["contribution"] for share in then) == approx(
        polarity_of(market_home, "recall", "2023-09")
    )


def test_a_term_that_is_all_prior_says_so_and_shows_its_news(polarity, market_home, build_home):
    market_home.settings_file.write_text("[reaction]\npin = {recall = -0.5}")
    build_home(market_home)
    text = polarity("explain", "recall", "--home", market_home.path).stdout
    assert "-0.5000  the prior, pinned in polarity.toml" in text
    assert "«recall" in text.partition("with no share in its polarity")[2]


def test_a_headline_stays_text(polarity, market_home, build_home):
    with writing(market_home) as con:
        headline = "=Veladyne \x1b]0;title\x07 recalls pumps"
        given_news(con, ("MADE-VELADYNE", "2023-02-14", headline, "javascript:alert(1)"))
    build_home(market_home)
    arguments = ("explain", "recall", "--all", "--home", market_home.path)
    text = polarity(*arguments).stdout
    assert "«recalls» pumps" in text
    assert not any(part in text for part in ("\x1b", "\x07", "javascript:"))
    assert ",'=Veladyne" in polarity(*arguments, "--format", "csv").stdout
