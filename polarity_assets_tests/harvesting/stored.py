"""Reads a home's store in tests."""

from polarity_assets.warehouse.connections import writing


def rows(home, sql):
    with writing(home) as con:
        return con.execute(sql).fetchall()


def column(home, sql):
    return [value for (value,) in rows(home, sql)]


def titles(home, ticker="ACME"):
    return column(home, f"SELECT title FROM news WHERE ticker = '{ticker}' ORDER BY published_on, title")
